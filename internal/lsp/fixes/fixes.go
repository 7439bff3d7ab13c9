package fixes

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/lsp/workspace"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Fix is one way to mend a finding.
type Fix struct {
	Title string
	Edits []edit.Edit
	// Preferred is set if it is very likely what was meant.
	Preferred bool
}

// For returns the ways to mend a finding in a script file.
func For(project *workspace.Analysis, finding workspace.Finding) []Fix {
	f := &fixer{project: project, file: project.File(finding.Pos.File), Finding: finding}
	switch {
	case f.file == nil || f.file.Text == "":
	case finding.Code == flow.CodeAmbiguous:
		f.bothMeanings()
	default:
		f.respell()
		f.declare()
	}
	return f.fixes
}

// A fixer gathers the fixes of one finding.
type fixer struct {
	workspace.Finding
	project *workspace.Analysis
	file    *script.File
	fixes   []Fix
}

// change offers plain changes to the finding's file.
func (f *fixer) change(title string, changes ...edit.Change) {
	if e, err := edit.New(f.file.File, changes...); err == nil {
		f.fixes = append(f.fixes, Fix{Title: title, Edits: []edit.Edit{e}})
	}
}

// rewrite offers an operation on a YAML file, unless that is refused.
func (f *fixer) rewrite(title string, file *source.File, operation func(*edit.Document) error) {
	document := edit.Open(file)
	if operation(document) == nil {
		f.fixes = append(f.fixes, Fix{Title: title, Edits: []edit.Edit{document.Edit()}})
	}
}

// setValue offers another value for the one at a position.
func (f *fixer) setValue(title string, pos flow.Pos, value edit.Value) {
	file := f.project.File(pos.File)
	if file == nil || len(file.Documents) == 0 {
		return
	}
	f.rewrite(title, file.File, func(d *edit.Document) error {
		at, _ := d.PathAt(pos) // Set refuses the empty path
		return d.Set(at, value)
	})
}

// suggestion matches a message's guess at what was meant, after the wrong name if that comes right before it.
var suggestion = regexp.MustCompile(`("(?:[^"\\]|\\.)*")?; did you mean ("(?:[^"\\]|\\.)*")\?`)

// respell offers the name that the message suggests.
func (f *fixer) respell() {
	match := suggestion.FindStringSubmatch(f.Message)
	if match == nil {
		return
	}
	wrong, meant := script.QuotedName(match[1]), script.QuotedName(match[2])
	span, found := f.find(cmp.Or(wrong, strings.Trim(f.file.Slice(f.Span), `'"`)))
	if !found {
		return
	}
	f.change(fmt.Sprintf("Change to %q", meant), edit.Change{Span: span, Text: meant})
	for i := range f.fixes {
		f.fixes[i].Preferred = true
	}
}

// find returns where a name stands, at or after the finding's position.
func (f *fixer) find(name string) (source.Span, bool) {
	finder := script.Finder{File: f.file}
	return finder.Find(f.Pos, name)
}

// use returns the use of a name that the finding is about, or nil.
func (f *fixer) use() *index.Use {
	span, found := f.find(script.QuotedName(f.Message))
	if !found {
		return nil
	}
	return f.project.Index.At(f.file.Name, span.End)
}
