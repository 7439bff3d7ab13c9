package stage

import (
	"io"
	"io/fs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Check returns what `stagecraft check` finds in a project, knowing also what the game has registered: its errors
// or, if it has none, warnings about what can never happen. It takes the arguments of Load, and changes nothing.
func (s *Base) Check(fsys fs.FS, root string, specs ...flow.Spec) flow.Diagnostics {
	project, problems := script.Read(fsys, root, specs...)
	return check.Project(project, problems, s.parts.Game)
}

// WriteDeclarations writes the registered actions, functions, state classes, properties and kinds of track as a script
// file. Kept in the project's folder, it lets `stagecraft check`, `test` and `schema` know them without the game.
func (s *Base) WriteDeclarations(w io.Writer) error {
	return s.parts.Game.Declarations().WriteDeclarations(w)
}
