package workspace

import (
	"slices"
	"strings"
	"sync"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// A snapshot is the files of a project at one moment.
type snapshot struct {
	// Files are its script files, in the order of their paths.
	Files    []*script.File
	problems flow.Diagnostics // of listing them
	disk     *tracker         // for its maps
	size     int              // of the Files, in bytes
}

func (s *snapshot) file(name string) *script.File {
	at, found := slices.BinarySearchFunc(s.Files, name, func(f *script.File, name string) int { return strings.Compare(f.Name, name) })
	if !found {
		return nil
	}
	return s.Files[at]
}

// Analysis is a project at one moment, checked. It never changes.
type Analysis struct {
	*snapshot
	Index *index.Index
	// Findings are those of `stagecraft check`.
	Findings flow.Diagnostics
	// Editable returns the project for renaming. It compiles it again, the first time.
	Editable func() *edit.Project

	paths      []string // of all its files, maps too
	neighbours func() *index.Neighbours
	texts      sync.Map // of a path to the *source.File of a map or a translation
}

// emptyAnalysis returns an analysis in which nothing is known.
func emptyAnalysis(s *snapshot) *Analysis {
	a := &Analysis{snapshot: s, Index: &index.Index{}}
	a.Editable = sync.OnceValue(func() *edit.Project { return edit.NewProject(s.disk, s.Files, compile.Game{}) })
	a.neighbours = sync.OnceValue(func() *index.Neighbours { return index.NewNeighbours(a.Index, s.Files) })
	return a
}

func analyze(s *snapshot) *Analysis {
	a := emptyAnalysis(s)
	specs, problems := script.Assemble(s.disk, s.Files)
	a.paths = specs.Files
	a.Index, a.Findings = check.WithIndex(specs, slices.Concat(s.problems, problems), compile.Game{})
	return a
}

// File returns one of the project's script files, or nil.
func (a *Analysis) File(name string) *script.File { return a.file(name) }

// Buffer returns the buffer that a file was read from, or nil if it was read from disk.
func (a *Analysis) Buffer(name string) *Buffer { return a.disk.files[name] }

// Text returns the text of any of the project's files, such as a map.
func (a *Analysis) Text(name string) *source.File {
	if file := a.file(name); file != nil && file.Text != "" {
		return file.File
	}
	text, known := a.texts.Load(name)
	if !known {
		text, _ = a.texts.LoadOrStore(name, script.OpenText(a.disk.files, name))
	}
	return text.(*source.File)
}

// Uses returns an index that has every name, also those in the expressions of steps that are switched off.
func (a *Analysis) Uses() *index.Index {
	mayHaveDisabled := slices.ContainsFunc(a.Files, func(f *script.File) bool {
		return strings.Contains(f.Text, "enabled:") || strings.Contains(f.Text, `enabled"`)
	})
	if mayHaveDisabled {
		return a.Editable().Index
	}
	return a.Index
}

func errorsOf(findings flow.Diagnostics) flow.Diagnostics {
	return slices.DeleteFunc(slices.Clone(findings), func(d flow.Diagnostic) bool { return d.Severity != flow.Error })
}

// neighbourhood returns the part of a later snapshot that one of its files needs in order to compile.
func (a *Analysis) neighbourhood(later *snapshot, file *script.File) *snapshot {
	part := &snapshot{Files: a.neighbours().Of(file, later.Files), disk: later.disk}
	for _, needed := range part.Files {
		part.size += len(needed.Text)
	}
	return part
}

// errorsOf compiles a neighbourhood, and returns the errors of the file that it is for.
func (s *snapshot) errorsOf(name string) flow.Diagnostics {
	specs, problems := script.Assemble(s.disk, s.Files)
	_, problems = compile.Load(specs, problems, &compile.Game{Absent: true})
	return slices.DeleteFunc(errorsOf(problems), func(d flow.Diagnostic) bool { return d.Pos.File != name || d.Code == flow.CodeTooLarge })
}
