package plugin

import (
	"errors"
	"io/fs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

var (
	errNotLoaded = errors.New("stagecraft: no project is loaded yet")
	errLoaded    = errors.New("stagecraft: a project is loaded already")
)

// Load reads the script file or the folder at root, with any specs from Go, and makes the declared entities.
// Scripts start in the first Update. The error is a flow.Diagnostics with every problem, and then nothing has changed.
func (s *Stage) Load(fsys fs.FS, root string, specs ...flow.Spec) error {
	project, problems := script.Read(fsys, root, specs...)
	linked, problems := compile.Load(project, problems, &s.parts.Game)
	if err := problems.Err(); err != nil {
		return err
	}
	for _, warning := range problems {
		s.engine.Report(warning)
	}
	return s.install(linked)
}

// Define is Load for a project that is all Go values.
func (s *Stage) Define(specs ...flow.Spec) error { return s.Load(nil, "", specs...) }

func (s *Stage) install(linked *compile.Linked) error {
	if s.parts.Linked != nil {
		return errLoaded
	}
	s.parts.Linked = linked
	s.engine.Reset(linked.Program)
	s.resubscribe()
	s.engine.Populate()
	return nil
}

// mustPrecedeLoad panics if it is too late to register something.
func (s *Stage) mustPrecedeLoad(what, name string, taken bool) {
	if s.parts.Linked != nil {
		panic("stagecraft: the " + what + " " + name + " must be registered before Load")
	}
	if taken || name == "" {
		panic("stagecraft: each " + what + " needs a name of its own, and \"" + name + "\" is not")
	}
}
