package edit_test

import (
	"os"
	"testing"

	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

func TestEveryKindOfNameIsRenamed(t *testing.T) {
	fsys := os.DirFS("../index/testdata")
	files, _ := script.ReadFiles(fsys, "names.yaml")
	p := edit.NewProject(fsys, files, compile.Game{})
	for _, use := range p.Index.Uses {
		if use.Access != symbol.Define || use.Kind == symbol.EventField {
			continue
		}
		result, err := p.Rename(use.Name, "Renamed")
		if err != nil {
			t.Error(err)
			continue
		}
		after := p.After(result)
		if len(after.Problems) > 0 || len(after.Index.Of(use.Name)) > 0 {
			t.Errorf("%v is left, or: %v", use.Name, after.Problems)
		}
		if undone := result.Inverse().Edits[0].Text(); undone != files[0].Text {
			t.Errorf("undoing %v gives\n%s", use.Name, undone)
		}
	}
}
