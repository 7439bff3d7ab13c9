package workspace

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
)

// After a slip in a word, a file's errors among its neighbours are those that it has in the whole project.
func TestAFileHasTheSameErrorsAmongItsNeighbours(t *testing.T) {
	random, word := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`\pL{3,}`)
	wrong, smaller := 0, 0
	for _, root := range []string{"../../../assets/council", "../testdata/inn", "testdata/spread"} {
		files, _ := script.ReadFiles(level.Disk{}, filepath.ToSlash(root))
		disk := &tracker{opened: map[string]stamp{}}
		before := analyze(&snapshot{Files: files, disk: disk})
		if before.Findings.Err() != nil {
			t.Fatal(before.Findings)
		}
		for i, file := range files {
			words := word.FindAllStringIndex(file.Text, -1)
			if len(words) == 0 {
				continue // a translation, which keeps no text
			}
			for round := range 5 {
				text := file.Text + "\n"
				if round > 0 {
					at := words[random.IntN(len(words))][0] + 1
					text = file.Text[:at] + "q" + file.Text[at:]
				}
				later := &snapshot{Files: slices.Clone(files), disk: disk}
				later.Files[i] = script.ReadFile(file.Name, []byte(text))
				nearby := before.neighbourhood(later, later.Files[i])
				got, want := places(nearby.errorsOf(file.Name)), places(later.errorsOf(file.Name))
				if !slices.Equal(got, want) {
					t.Errorf("%s has %v among its neighbours, and %v in the project", file.Name, nearby.errorsOf(file.Name), later.errorsOf(file.Name))
				}
				wrong += len(want)
				smaller += len(files) - len(nearby.Files)
			}
		}
	}
	if wrong == 0 || smaller == 0 {
		t.Errorf("%d errors were compared, and %d files left out", wrong, smaller)
	}
}

// places leaves out the messages, whose suggestions depend on the names at hand.
func places(found flow.Diagnostics) flow.Diagnostics {
	for i := range found {
		found[i].Message = ""
	}
	return found
}
