package edit

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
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

	fsys  fs.FS
	game  compile.Game
	specs *script.Project
}

// NewProject compiles files that have been read, with the maps in fsys. The zero Game will do if they declare what the
// game adds.
func NewProject(fsys fs.FS, files []*script.File, game compile.Game) *Project {
	specs, problems := script.Assemble(fsys, files)
	ix, problems := index.BuildForEditing(specs, problems, game)
	return &Project{Files: files, Index: ix, Problems: problems, fsys: fsys, game: game, specs: specs}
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

// add takes in one more edit. If its file has one already, it must start from the result of that.
func (r *Result) add(e Edit) {
	at, found := slices.BinarySearchFunc(r.Edits, e.File.Name, func(e Edit, name string) int { return strings.Compare(e.File.Name, name) })
	switch {
	case found:
		r.Edits[at] = r.Edits[at].Then(e)
	case len(e.Changes) > 0:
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
	files := slices.Clone(p.Files)
	for i, file := range files {
		if e := r.editOf(file); len(e.Changes) > 0 {
			files[i] = script.ReadFile(file.Name, e.Bytes())
		}
	}
	return NewProject(p.fsys, files, p.game)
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
