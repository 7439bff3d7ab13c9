package edit_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// In a file with a half-typed line, an edit or a rename is refused, or adds no mistake to the YAML and can be undone.
func TestHalfTypedFiles(t *testing.T) {
	made := 0
	for _, name := range []string{"testdata/odd.yaml", "testdata/spread.json", "../index/testdata/names.yaml"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for round := range *rounds * 8 {
			r, whole := rand.New(rand.NewPCG(uint64(round), 1)), source.NewFile(name, data)
			line := whole.Line(1 + r.IntN(whole.LineCount()))
			cut := whole.Offset(whole.Pos(line.Start + r.IntN(line.End-line.Start+1)))
			file := source.NewFile("a.yaml", []byte(whole.Text[:cut]+whole.Text[line.End:]))
			parsed := source.ParseYAML(file)
			var edits []edit.Edit
			if root := modelOf(parsed.Documents); len(root.all()) > len(root.children)+1 {
				d := edit.Open(file)
				if trial := randomTrial(r, root, file); trial != nil && trial.do(d) == nil {
					edits = append(edits, d.Edit())
				}
			}
			if p := open(files(file.Name, file.Text), "."); len(p.Index.Uses) > 0 {
				name := pick(r, p.Index.Uses).Name
				renamed, _ := p.Rename(name, "other")
				deleted, _ := p.Delete(name)
				edits = append(append(edits, renamed.Edits...), deleted.Edits...)
			}
			for _, e := range edits {
				made++
				if len(source.ParseYAML(e.Result()).Problems) > len(parsed.Problems) || e.Inverse().Text() != file.Text {
					t.Errorf("%s, round %d:\n%s", name, round, changedLines(e))
				}
			}
		}
	}
	if made < *rounds {
		t.Errorf("only %d edits were made", made)
	}
}
