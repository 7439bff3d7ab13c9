package stage

import (
	"maps"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// presenting is what the stage keeps for the game's view of sequences and dialogue.
type presenting struct {
	onLine     func(cinematics.Line)
	lastLine   uint64 // the ID of the line that onLine last got
	lastChange int    // the translator's count of changes at that time
	evaluation cinematics.Evaluation
}

// Answer answers the line that is up: it picks a choice, counted from 0, or dismisses a say whatever the number.
// The script goes on in the next tick. It reports whether there is a line that takes this answer.
func (s *Base) Answer(choice int) bool {
	return s.parts.Linked != nil && !s.Previewing() && s.parts.Linked.Dialogue.CanAnswer(s.engine, choice) &&
		s.passInput(core.Input{Op: dialogue.OpAnswer, Value: flow.Int(int64(choice))}) == nil
}

// OnLine plugs in a game's own dialogue system, which shows the line and calls Answer. Show is called at the end
// of an Update in which another line has come up, and with the zero Line when the last one has gone, however it did.
// After a change of language or a reload, it is called again with the line that is up, whose ID may be the same.
func (s *Base) OnLine(show func(cinematics.Line)) { s.onLine, s.lastLine = show, 0 }

// Headers returns the headers of a Yarn node, such as "tags", or nil if there is no such node. For a group they are
// those of its first node, and "Title.Subtitle" names another. A line has those of its own node.
func (s *Base) Headers(node string) map[string]string {
	if s.parts.Linked == nil {
		return nil
	}
	script := s.parts.Linked.Program.Scripts.Find(node)
	if script == nil {
		return nil
	}
	return maps.Clone(script.Headers)
}

// present calls the game's dialogue system and its kinds of track, after a tick.
func (s *Base) present() {
	switch {
	case s.original != nil: // that stage presents this one
	case s.preview != nil:
		s.preview.Call(s.presentFunc)
	default:
		s.presentShown()
	}
}

func (s *Base) presentShown() {
	shown := s.shownStage()
	shown.sequencer().ShowCues(&s.parts.Game.Sequencer)
	d := shown.parts.Linked.Dialogue
	if s.onLine == nil {
		return
	}
	id, change := d.LineID(shown.engine), s.translator().Changes()
	if id != s.lastLine || id != 0 && change != s.lastChange {
		s.lastLine, s.lastChange = id, change
		s.onLine(d.Line(shown.engine, nil))
	}
}
