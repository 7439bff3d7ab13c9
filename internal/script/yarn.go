package script

import (
	"path"
	"strings"

	"github.com/stagecraft/stagecraft/internal/yarn"
)

// YarnFile is a file of a project in the language of Yarn Spinner. Only the compiler can turn it into specs, since that
// takes the game's actions and functions. It also reports the file's mistakes, so that they all come in one run.
type YarnFile struct {
	Name, Text string

	parsed *yarn.File // nil in a project that was shrunk, or that came from a recording
}

// IsYarn reports whether a file of that name is read as Yarn.
func IsYarn(name string) bool { return strings.EqualFold(path.Ext(name), ".yarn") }

func readYarn(name string, src []byte) *File {
	parsed := yarn.Parse(name, src)
	return &File{File: parsed.File, specs: Project{Yarn: []YarnFile{{Name: name, Text: parsed.Text, parsed: parsed}}}}
}

// Syntax returns the file's syntax tree, which must not be changed.
func (f YarnFile) Syntax() *yarn.File {
	if f.parsed == nil {
		return yarn.Parse(f.Name, []byte(f.Text))
	}
	return f.parsed
}
