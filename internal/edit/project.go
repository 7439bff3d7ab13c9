package edit

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// Project is all the files of a game at one moment. It never changes: After gives the next one.
type Project struct {
	// Files are its script files.
	Files []*script.File
	// Index tells where its names are, also within steps that are switched off.
	Index *index.Index
	// Problems are all that reading and compiling found.
	Problems flow.Diagnostics

	fsys   fs.FS
	game   compile.Game
	specs  *script.Project
	fromGo []flow.Spec
	// catalogs has the text of each PO file that differs from the one in fsys. Files has the text of no PO file.
	catalogs   map[string]*source.File
	neighbours func() *index.Neighbours
}

// NewProject compiles files that have been read, with the maps in fsys. The zero Game will do if they declare what the
// game adds.
func NewProject(fsys fs.FS, files []*script.File, game compile.Game, fromGo ...flow.Spec) *Project {
	specs, problems := script.Assemble(fsys, files, fromGo...)
	ix, problems := index.BuildForEditing(specs, problems, game)
	neighbours := sync.OnceValue(func() *index.Neighbours { return index.NewNeighbours(ix, files) })
	return &Project{Files: files, Index: ix, Problems: problems, fsys: fsys, game: game, specs: specs, fromGo: fromGo, neighbours: neighbours}
}

// Result is what an operation does to a project.
type Result struct {
	// Edits has one edit for each file that changes, in the order of their paths.
	Edits []Edit
	Notes []Note
}

// Inverse returns the edits that undo these.
func (r Result) Inverse() Result {
	var inverse Result
	for _, e := range r.Edits {
		inverse.Edits = append(inverse.Edits, e.Inverse())
	}
	return inverse
}

// Then returns one result that does this one, and then another that was made for the project After it.
func (r Result) Then(next Result) Result {
	both := Result{Edits: slices.Clone(r.Edits), Notes: slices.Concat(r.Notes, next.Notes)}
	for _, e := range next.Edits {
		both.add(e)
	}
	return both
}

// add takes in one more edit. If its file has one already, it must start from the result of that.
func (r *Result) add(e Edit) {
	if len(e.Changes) == 0 {
		return
	}
	at, found := slices.BinarySearchFunc(r.Edits, e.File.Name, func(e Edit, name string) int { return strings.Compare(e.File.Name, name) })
	if found {
		r.Edits[at] = r.Edits[at].Then(e)
	} else {
		r.Edits = slices.Insert(r.Edits, at, e)
	}
}

// editOf returns the edit of one of the project's files, which may have no changes.
func (r *Result) editOf(file *script.File) Edit {
	for _, e := range r.Edits {
		if e.File.Name == file.Name {
			return e
		}
	}
	return Edit{File: file.File}
}

// After returns the project as it is once a result's edits are made. Only the files that change are read again.
func (p *Project) After(r Result) *Project {
	next := NewProject(p.fsys, p.filesAfter(r), p.game, p.fromGo...)
	next.catalogs = map[string]*source.File{}
	maps.Copy(next.catalogs, p.catalogs)
	for _, e := range r.Edits {
		if locale.IsCatalog(e.File.Name) {
			next.catalogs[e.File.Name] = e.Result()
		}
	}
	return next
}

func (p *Project) filesAfter(r Result) []*script.File {
	files := slices.Clone(p.Files)
	for _, e := range r.Edits {
		name := e.File.Name
		at := slices.IndexFunc(files, func(f *script.File) bool { return f.Name == name })
		if at < 0 {
			at, _ = slices.BinarySearchFunc(files, name, func(f *script.File, name string) int { return strings.Compare(f.Name, name) })
			files = slices.Insert(files, at, nil)
		}
		files[at] = script.ReadFile(name, e.Bytes())
	}
	return files
}

// text returns one of the project's files, or an empty one of that name.
func (p *Project) text(name string) *source.File {
	at := slices.IndexFunc(p.Files, func(f *script.File) bool { return f.Name == name })
	switch {
	case p.catalogs[name] != nil:
		return p.catalogs[name]
	case at < 0 || locale.IsCatalog(name):
		return script.OpenText(p.fsys, name)
	}
	return p.Files[at].File
}

// yarnFile returns the syntax of a Yarn file, or nil for any other.
func (p *Project) yarnFile(name string) *yarn.File {
	for _, file := range p.specs.Yarn {
		if file.Name == name {
			return file.Syntax()
		}
	}
	return nil
}
