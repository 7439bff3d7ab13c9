package stage

import (
	"cmp"
	"errors"

	"github.com/stagecraft/stagecraft/internal/core"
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

	setAside    bool   // see withoutPreview
	presentFunc func() // presentShown, kept since a method value is allocated

	original *Base // set in the copy
}

// Previewing reports whether the editor shows a preview of a sequence. The stage is then paused, and its frame,
// variables, tags, positions, machines, quests and levels read as they are in the preview. A game that acts on such
// reads, as by changing its scene, should not do so meanwhile.
func (s *Base) Previewing() bool { return s.copy != nil }

func (s *Base) setPreview(preview stageparts.Preview) {
	if preview == nil {
		defer func() { s.preview = nil }()
		s.present() // the keys of the game's tracks, and the line, end while they still cannot change the game
		return
	}
	s.preview, s.copy, s.presentFunc = preview, nil, s.presentShown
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

// shownOrOwn is shown, except for an entity that the preview has despawned. That is still in the world, so the game
// may ask what and where it is.
func (s Subject) shownOrOwn() Subject {
	if shown := s.shown(); shown.record() != nil {
		return shown
	}
	return s
}

// gameHost returns the host of the game's own world, which has the bodies of what a preview has made too.
func (s *Base) gameHost() *host.Host { return cmp.Or(s.original, s).host }

func (s *Base) calledByPreview() bool { return s.preview != nil && s.preview.Calling() }

// passInput passes one of the game's inputs to the engine, unless it comes from code that a preview has called.
func (s *Base) passInput(in core.Input) error {
	if s.calledByPreview() {
		return errCalledByPreview
	}
	return s.engine.Command(in)
}

// withdrawPreview puts the game's world back as it really is, until resumePreview.
func (s *Base) withdrawPreview() {
	if s.copy != nil && !s.host.Locked() {
		s.preview.Withdraw()
	}
}

func (s *Base) resumePreview() {
	if s.preview != nil && s.copy == nil && !s.setAside {
		s.preview.Resume()
	}
}

// withoutPreview runs work of the game's, or of its scripts, that may read or change the world. That must neither see
// the preview nor be undone with it.
func (s *Base) withoutPreview(work func()) {
	if s.copy == nil || s.calledByPreview() || s.host.Locked() {
		work()
		return
	}
	s.preview.Withdraw()
	s.setAside = true
	defer func() {
		s.setAside = false
		s.resumePreview()
	}()
	work()
}

// followPreview takes the place of the host's Follow, which would take the entities to be where the preview shows them.
func (s *Base) followPreview() {
	s.host.FindLost() // before the game uses their handles again
	s.host.HoldBodies()
}

func (s *Base) copyTo(to stageparts.Stage) error {
	switch {
	case s.preview != nil:
		return errors.New("stagecraft: another editor is showing a preview in this game")
	case s.busy():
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
		other.host.TakeActorShapes(s.host)
		return nil
	})
}
