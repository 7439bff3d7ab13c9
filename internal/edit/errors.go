package edit

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

// largeProject is the size of scripts, in bytes, from which it takes more than a frame or so to compile them all.
const largeProject = 30_000

// IsLarge reports whether the project is too large to be compiled whole at each key.
func (p *Project) IsLarge() bool {
	size := 0
	for _, file := range p.Files {
		size += len(file.Text)
	}
	return size >= largeProject
}

// ErrorsAfter returns all the errors that the files which a result edits would have, and those among them that are new.
// In a large project it compiles a single edited file with only the files that it needs.
func (p *Project) ErrorsAfter(r Result) (all, added flow.Diagnostics) {
	isElsewhere := func(name string) bool {
		return !slices.ContainsFunc(r.Edits, func(e Edit) bool { return e.File.Name == name })
	}
	files := p.filesAfter(r)
	if len(r.Edits) == 1 && p.IsLarge() {
		edited := slices.IndexFunc(files, func(file *script.File) bool { return !isElsewhere(file.Name) })
		files = p.neighbours().Of(files[edited], files)
	}
	game := p.game
	game.Absent = true
	specs, all := script.Assemble(p.fsys, files, p.fromGo...)
	_, all = compile.Load(specs, all, &game)
	all = slices.DeleteFunc(all, func(d flow.Diagnostic) bool { return d.Severity != flow.Error || isElsewhere(d.Pos.File) })
	return all, newErrors(p.Problems, all)
}

// NewErrors returns the errors of a later state of the project that this one does not have.
func (p *Project) NewErrors(later *Project) flow.Diagnostics {
	return newErrors(p.Problems, later.Problems)
}

func newErrors(old, errors flow.Diagnostics) flow.Diagnostics {
	type kind struct {
		file    string
		code    flow.Code
		message string
	}
	// An error whose message only has another name or line in it is still the same error.
	for _, kindOf := range []func(flow.Diagnostic) kind{
		func(d flow.Diagnostic) kind { return kind{d.Pos.File, d.Code, d.Message} },
		func(d flow.Diagnostic) kind { return kind{d.Pos.File, d.Code, ""} },
	} {
		without := func(list, others flow.Diagnostics) flow.Diagnostics {
			count := map[kind]int{}
			for _, other := range others {
				count[kindOf(other)]++
			}
			return slices.DeleteFunc(slices.Clone(list), func(d flow.Diagnostic) bool {
				count[kindOf(d)]--
				return d.Severity != flow.Error || count[kindOf(d)] >= 0
			})
		}
		errors, old = without(errors, old), without(old, errors)
	}
	return errors
}
