package dialogue

import (
	"cmp"
	"slices"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// bark compiles a say with a duration. Its thread waits for that long, so barks in a row follow each other.
func (d *Dialogue) bark(b *tree.Builder, s flow.Say) tree.Fragment {
	whole, l := d.newLine(b, WordsSpec{Kind: locale.Bark, Who: s.Who, Text: s.Text, Info: s.LineInfo, StepID: s.ID})
	seconds := b.Field(s.For, flow.TypeDuration, "say", "for").Float
	l.duration = tree.Keep(l.step, "for", flow.TypeDuration)
	l.step.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
		if !l.capture(e, t) {
			return flow.Failed
		}
		if d.IsEmpty(e, t, l.Words) {
			return flow.Done
		}
		e.Unlisten(t) // after an edit, a bark that shows begins again
		e.ListenAt(t, d.barking, 0)
		return l.sleep(e, t, seconds(e))
	}
	l.step.Restore = func(e *core.Engine, t *core.Thread) {
		e.ListenAt(t, d.barking, 0)
		if t.Due == 0 { // an edit has made a bark of a line that was up
			e.WakeLater(t)
		}
	}
	return whole
}

// sleep starts the timer of a bark or a timed choice.
func (l *line) sleep(e *core.Engine, t *core.Thread, seconds float64) flow.Status {
	if e.Faulted() {
		return flow.Failed
	}
	ticks := max(e.Program.Ticks(seconds), 1)
	*e.Slot(t, l.duration) = flow.Seconds(float64(ticks) / float64(e.Program.Settings.TickRate))
	return e.Sleep(t, ticks)
}

// times returns how long the timer of a bark or a timed choice was set for, and how much of that is left.
func (l *line) times(e *core.Engine, t *core.Thread) (whole, left time.Duration) {
	whole = asDuration(e.Slot(t, l.duration).Float())
	return whole, min(timeLeft(e, t), whole)
}

// AppendBarks appends the barks that show, oldest first. Those of frozen scripts are left out until they go on.
func (d *Dialogue) AppendBarks(shown []cinematics.Subtitle, e *core.Engine) []cinematics.Subtitle {
	d.barkers = d.barkers[:0]
	for t := range e.Listeners(d.barking) {
		if !e.Frozen(t) {
			d.barkers = append(d.barkers, t)
		}
	}
	slices.SortFunc(d.barkers, func(a, b *core.Thread) int { return cmp.Compare(a.Ticket, b.Ticket) })
	for _, t := range d.barkers {
		l := d.lines[t.Step]
		bark := d.Subtitle(e, t, l.Words)
		whole, left := l.times(e, t)
		bark.ID, bark.Bark, bark.Elapsed, bark.Left = digest.ID(lineID(t), uint64(e.Epoch)), true, whole-left, left
		shown = append(shown, bark)
	}
	return shown
}
