package script

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/source"
)

// maxSeparators bounds the values of a file, each of which costs far more memory than its few bytes.
const maxSeparators = 2_000_000

// File is one script file, read without any other. A tool that follows edits keeps its Files, reads again only the one
// that changed, and calls Assemble.
type File struct {
	*source.File
	// Tree is its syntax. The Problems are all that reading found, from the top of the file down.
	source.Tree

	specs      Project
	unreported flow.Diagnostics // found on broken lines; they still tell what was not read
	respelled  map[int]bool     // the lines on which a value starts whose text is not as it was written
}

// ReadFile reads a script file from its bytes, as far as it can be read.
func ReadFile(name string, data []byte) *File {
	if IsYarn(name) {
		return readYarn(name, data)
	}
	if locale.IsCatalog(name) {
		return &File{File: source.NewFile(name, nil), specs: Project{Catalogs: []*locale.Catalog{locale.ReadCatalog(name, data)}}}
	}
	r := newReader(name, data)
	for _, document := range r.documents() {
		r.specs.documents = append(r.specs.documents, document.Source)
		// Editors read $schema, and x- keys give anchors a place to stand.
		document.parts = slices.DeleteFunc(slices.Clone(document.parts), func(n node) bool {
			return n.Key == "$schema" || strings.HasPrefix(n.Key, "x-")
		})
		plans().project.read(r, &document, reflect.ValueOf(&r.specs).Elem())
	}
	return r.finish()
}

// A reader holds what is needed while one file is read.
type reader struct {
	*File
	found      flow.Diagnostics // apart from the errors of syntax
	inScenario bool
}

func newReader(name string, data []byte) *reader {
	separators := 0
	for _, mark := range []byte(":,-[{?") {
		separators += bytes.Count(data, []byte{mark})
	}
	if separators > maxSeparators {
		return &reader{File: unreadFile(flow.CodeTooLarge, flow.Pos{File: name, Line: 1, Column: 1}, fmt.Sprintf(
			"a script file may have %d values at most, counted by its colons, commas, dashes and brackets; split it into several", maxSeparators))}
	}
	text := source.NewFile(name, data)
	return &reader{File: &File{File: text, Tree: source.ParseYAML(text), respelled: map[int]bool{}}}
}

// unreadFile returns an empty file with the error that says why it was not read.
func unreadFile(code flow.Code, pos flow.Pos, message string) *File {
	problems := flow.Diagnostics{{Severity: flow.Error, Code: code, Pos: pos, Message: message}}
	return &File{File: source.NewFile(pos.File, nil), Tree: source.Tree{Problems: problems}}
}

// finish adds what the reader found to the errors of syntax, other than what only follows from those.
func (r *reader) finish() *File {
	damage := newDamage()
	damage.addBrokenLines(r.File)
	all := r.Problems
	for _, problem := range r.found {
		if damage.explainsByPlace(problem) {
			r.unreported = append(r.unreported, problem)
		} else {
			all = append(all, problem)
		}
	}
	slices.SortFunc(all, func(a, b flow.Diagnostic) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, strings.Compare(a.Message, b.Message))
	})
	r.Problems = slices.Compact(all) // several aliases may have led to one
	return r.File
}

func (r *reader) report(code flow.Code, pos flow.Pos, format string, args ...any) {
	r.found = append(r.found, flow.Diagnostic{Severity: flow.Error, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// mismatch reports that n is not what its place takes.
func (r *reader) mismatch(n *node, want string) {
	if !n.refused {
		r.report(flow.CodeTypeMismatch, n.Pos, "%s takes %s, not %s", n.place(), want, n.describe())
	}
}

// isGuessed reports whether a node starts on a line that has an error of syntax.
func (r *reader) isGuessed(n *node) bool {
	return slices.ContainsFunc(r.Broken, func(line source.Span) bool { return line.Contains(n.syntax.Start) })
}
