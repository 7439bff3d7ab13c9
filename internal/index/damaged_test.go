package index_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/internal/script"
)

// Whatever is typed into a file or deleted from it, each span lies in the file and each problem has a position.
func TestDamagedFilesAreIndexed(t *testing.T) {
	const tries = 25
	typed := []string{"", "\"", "'", "[", "]", "{", "}", ":", ": ", "- ", "\n", "\t", " #", "&a ", "*a", "!", "|", "? ", ",", "${", "\\", "é", "\u2028", "---\n"}
	random := rand.New(rand.NewPCG(3, 4))
	for _, path := range []string{"testdata/names.yaml", "../script/testdata/everything.yaml"} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for range tries {
			text := string(data)
			for range 1 + random.IntN(3) {
				at := random.IntN(len(text))
				text = text[:at] + typed[random.IntN(len(typed))] + text[min(at+random.IntN(8), len(text)):]
			}
			file := script.ReadFile("a.yaml", []byte(strings.ToValidUTF8(text, "")))
			ix, problems := build(file)
			for _, use := range ix.Uses {
				if use.Span.Start > use.Span.End || use.Span.End > len(file.Text) {
					t.Fatalf("%s has the span %v in:\n%s", describe(use), use.Span, text)
				}
			}
			for _, problem := range problems {
				if problem.Pos.File == "" || problem.Pos.Line > file.LineCount() {
					t.Fatalf("%v in:\n%s", problem, text)
				}
			}
			if len(file.Broken) > 0 && problems.Err() == nil {
				t.Fatalf("a line was repaired in silence:\n%s", text)
			}
		}
	}
}
