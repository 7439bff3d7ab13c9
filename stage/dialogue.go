package stage

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// presenting is what the stage keeps for the game's view of sequences and dialogue.
type presenting struct {
	onLine     func(cinematics.Line)
	lastLine   uint64
	evaluation cinematics.Evaluation
}

// Answer answers the line that is up: it picks a choice, counted from 0, or dismisses a say whatever the number.
// The script goes on in the next tick. It reports whether there is a line that takes this answer.
func (s *Base) Answer(choice int) bool {
	return s.parts.Linked != nil && s.parts.Linked.Dialogue().CanAnswer(s.engine, choice) &&
		s.engine.Command(core.Input{Op: dialogue.OpAnswer, Value: flow.Int(int64(choice))}) == nil
}

// OnLine plugs in a game's own dialogue system, which shows the line and calls Answer. Show is called at the end
// of an Update in which another line has come up, and with the zero Line when the last one has gone, however it did.
func (s *Base) OnLine(show func(cinematics.Line)) { s.onLine, s.lastLine = show, 0 }

// SetTranslator sets what translates each speaker, line, choice and subtitle, or for nil nothing. It gets the text as
// written, with each ${...} still in it, which it may move; what fills those is then translated too. An empty
// result keeps the text. Results are remembered, so call it again when the language changes.
func (s *Base) SetTranslator(translate func(text string) string) {
	s.parts.Game.Sequencer.Translator.SetTranslator(translate)
}

// Translated passes a text of the game's own, such as a prompt, through what SetTranslator has set.
func (s *Base) Translated(text string) string { return s.parts.Game.Sequencer.Translator.Translated(text) }

// present calls the game's dialogue system and its kinds of track, after a tick.
func (s *Base) present() {
	s.sequencer().ShowCues()
	d := s.parts.Linked.Dialogue()
	if s.onLine != nil && d.LineID(s.engine) != s.lastLine {
		line := d.Line(s.engine, nil)
		s.lastLine = line.ID
		s.onLine(line)
	}
}
