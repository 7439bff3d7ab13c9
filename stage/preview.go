package stage

import (
	"cmp"
	"errors"

	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

var errCalledByPreview = errors.New("stagecraft: code that the editor's preview calls cannot change the game")

// previewing ties a stage to the copy in which the editor previews a sequence. What the game reads in order to draw
// comes from the copy. What it changes goes to the stage, which is paused meanwhile.
type previewing struct {
	preview      stageparts.Preview
	copy         *Base // nil unless the preview shows
	lastOwnIndex int32 // an entity with a higher index exists only in the copy

	original *Base // set in the copy
}

// Previewing reports whether the editor shows a preview of a sequence. The stage is then paused, and its frame,
// variables, tags, positions, machines, quests and levels read as they are in the preview. A game that acts on such
// reads, as by changing its scene, should not do so meanwhile.
func (s *Base) Previewing() bool { return s.copy != nil }

func (s *Base) setPreview(preview stageparts.Preview) {
	s.preview, s.copy = preview, nil
	if preview == nil {
		return
	}
	if copied, last := preview.Shown(); copied != nil {
		s.copy, s.lastOwnIndex = copied.(Any).base(), last
	}
}

// shownStage returns the stage that the game is to draw.
func (s *Base) shownStage() *Base {
	if s.copy != nil {
		return s.copy
	}
	return s
}

func (s *Base) shownParts() *stageparts.Parts { return &s.shownStage().parts }

func (s Subject) shown() Subject {
	s.stage = s.stage.shownStage()
	return s
}

// gameHost returns the host of the game's own world, which has the bodies of what a preview has made too.
func (s *Base) gameHost() *host.Host { return cmp.Or(s.original, s).host }

func (s *Base) calledByPreview() bool { return s.preview != nil && s.preview.Calling() }

// withdrawPreview is for all that needs the world as it really is.
func (s *Base) withdrawPreview() {
	if s.copy != nil && !s.host.Locked() {
		s.preview.Withdraw()
	}
}

func (s *Base) copyTo(to stageparts.Stage) error {
	if s.busy() {
		return errors.New("stagecraft: a preview cannot begin during a tick, a query or a physics callback")
	}
	return s.atRest(func() error {
		var snapshot Snapshot
		if err := s.describe(&snapshot); err != nil {
			return err
		}
		other, image := to.(Any).base(), snapshot.image(&s.engine.State, &s.outlines, false)
		other.original, image.World.Externals = s, nil // it makes its own stand-ins for the game's entities
		save.Rename(image, other.parts.Linked, &other.outlines)
		other.migrateTo(image, other.parts.Linked, &s.engine.State, func() {}, nil)
		return nil
	})
}
