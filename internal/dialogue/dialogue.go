// Package dialogue runs the verbs say and ask, and turns the texts of scripts into what the player reads.
//
// A line is a thread that stands at a say or an ask and holds the input lock. Lines come up one at a time, the one
// that has waited longest first. The game answers with the input [OpAnswer].
package dialogue

import (
	"fmt"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// OpAnswer answers the line that is up. The input's Value is the choice, an int from 0.
const OpAnswer core.Op = "answer"

// Dialogue holds the lines of one program. All that it keeps beyond the engine's state is a cache.
type Dialogue struct {
	translator *Translator
	lines      map[int32]*line // by the index of their step
	speaking   core.Topic      // threads listen to it while their line waits for an answer

	speakers core.ThreadQueue // the same threads, oldest first
	cached   bool             // whether speakers has been filled
	epoch    uint32           // of the state from which it was filled
}

// New makes the dialogue of a program, and adds say and ask to a table of verbs.
func New(p *core.Program, table tree.Verbs, translator *Translator) *Dialogue {
	d := &Dialogue{translator: translator, lines: map[int32]*line{}, speaking: p.NewTopic()}
	p.Commands[OpAnswer] = d.answer
	tree.Register(table, "say", tree.Waits, d.say)
	tree.Register(table, "ask", tree.Waits, d.ask)
	return d
}

// Line returns the line that is up, with its choices in the room of an earlier list.
func (d *Dialogue) Line(e *core.Engine, room []string) cinematics.Line {
	shown, t := cinematics.Line{Choices: room[:0]}, d.speaker(e)
	if t == nil {
		return shown
	}
	l := d.lines[t.Step]
	shown.ID, shown.Who, shown.Text = d.LineID(e), d.translator.Show(e, t, &l.who.Text), d.translator.Show(e, t, &l.text.Text)
	for i := range l.options {
		if o := &l.options[i]; o.offered(e, t) {
			shown.Choices = append(shown.Choices, d.translator.Show(e, t, &o.Text))
		}
	}
	return shown
}

// LineID returns the ID of the line that is up, or 0.
func (d *Dialogue) LineID(e *core.Engine) uint64 {
	if t := d.speaker(e); t != nil {
		return digest.ID(t.Ticket, uint64(t.Step))
	}
	return 0
}

func (d *Dialogue) cacheIsCurrent(e *core.Engine) bool { return d.cached && d.epoch == e.Epoch }

// refresh fills the queue of speakers again after a restore or a reload has replaced the state.
func (d *Dialogue) refresh(e *core.Engine) {
	if !d.cacheIsCurrent(e) {
		d.cached, d.epoch = true, e.Epoch
		d.speakers.Clear()
		e.VisitListeners(d.speaking, d.noteSpeaker)
	}
}

func refusal(format string, args ...any) error {
	return flow.Diagnostics{{Severity: flow.Error, Code: flow.CodeBadValue, Message: fmt.Sprintf(format, args...)}}
}
