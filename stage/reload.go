package stage

import (
	"io/fs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// Reload takes the arguments of Load, and carries the running game over to the edited project, as a Save and a
// Restore with RestartAny would. Variables that still have their first values take the new ones, and
// the game's own data is left alone.
//
// The error is a flow.Diagnostics, and then the old project goes on. The files are read and checked at once;
// see BetweenTicks for when they take effect.
func (s *Base) Reload(fsys fs.FS, root string, specs ...flow.Spec) error {
	if err := s.check(); err != nil {
		return err
	}
	project, problems := script.Read(fsys, root, specs...)
	if err := s.reload(project, problems); err != nil {
		return err
	}
	s.parts.Origin = stageparts.Origin{FS: fsys, Root: root, Specs: specs}
	return nil
}

func (s *Base) reload(project *script.Project, problems flow.Diagnostics) error {
	linked, err := s.compile(project, problems)
	if err != nil {
		return err
	}
	return s.atRest(func() error { return s.moveTo(linked) })
}

func (s *Base) moveTo(linked *compile.Linked) error {
	var snapshot Snapshot
	if err := s.describe(&snapshot); err != nil {
		return err
	}
	image := snapshot.image(&s.engine.State, &s.outlines, true)
	save.Rename(image, linked, &s.outlines)
	s.migrateTo(image, linked, &s.engine.State, func() {}, []RestoreOption{RestartAny()})
	return nil
}
