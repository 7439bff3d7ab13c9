package stage

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

var (
	errNotLoaded = errors.New("stagecraft: no project is loaded yet")
	errLoaded    = errors.New("stagecraft: a project is loaded already; Reload replaces it")
)

// Load reads the script file or the folder at root, with any specs from Go, and makes the declared entities.
// Scripts start in the first Update. The error is a flow.Diagnostics with every problem, and then nothing has changed.
func (s *Base) Load(fsys fs.FS, root string, specs ...flow.Spec) error {
	project, problems := script.Read(fsys, root, specs...)
	if err := s.install(project, problems); err != nil {
		return err
	}
	s.parts.Origin = stageparts.Origin{FS: fsys, Root: root, Specs: specs}
	return nil
}

// compile reports the warnings of a project that has no errors.
func (s *Base) compile(project *script.Project, problems flow.Diagnostics) (*compile.Linked, error) {
	linked, problems := compile.Load(project, problems, &s.parts.Game)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	for _, warning := range append(problems, s.bodiless(linked.Program)...) {
		s.engine.Report(warning)
	}
	if !s.parts.Game.Absent && !s.parts.KeepsProject { // a headless world compiles its project again after each restore
		project.Shrink()
	}
	return linked, nil
}

// bodiless warns of the first body that the stage would make if it had a space.
func (s *Base) bodiless(program *core.Program) flow.Diagnostics {
	at := slices.IndexFunc(program.Templates, func(t *core.Template) bool { return t.Spec.Body != nil && !t.Spec.External })
	if at < 0 || s.host.MakesBodies() || s.ownCollisions {
		return nil
	}
	return flow.Diagnostics{{
		Severity: flow.Warning, Code: flow.CodeUnsupported, Pos: program.Templates[at].Spec.Source.At("body").Head(),
		Message: "the stage has no Options.Space or Options.Physics, so nothing gets a body or collides",
	}}
}

// Define is Load for a project that is all Go values.
func (s *Base) Define(specs ...flow.Spec) error { return s.Load(nil, "", specs...) }

func (s *Base) install(project *script.Project, problems flow.Diagnostics) error {
	if s.parts.Linked != nil {
		return errLoaded
	}
	linked, err := s.compile(project, problems)
	if err != nil {
		return err
	}
	s.useProject(linked)
	s.engine.Reset(linked.Program)
	s.resubscribe()
	s.engine.Populate()
	return nil
}

// useProject makes a compiled project the stage's, with its translations.
func (s *Base) useProject(linked *compile.Linked) {
	if linked != s.parts.Linked {
		s.translator().SetProject(linked.Language(), linked.Project.Catalogs)
	}
	s.parts.Linked = linked
}

// mustPrecedeLoad panics if it is too late to register something.
func (s *Base) mustPrecedeLoad(what, name string, taken bool) {
	if s.parts.Linked != nil {
		panic("stagecraft: the " + what + " " + name + " must be registered before Load")
	}
	if taken || name == "" {
		panic("stagecraft: each " + what + " needs a name of its own, and \"" + name + "\" is not")
	}
}
