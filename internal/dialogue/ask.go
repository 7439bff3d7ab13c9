package dialogue

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// question is a compiled ask.
type question struct {
	*line
	dialogue      *Dialogue
	optional      bool                       // it succeeds if no option can be picked
	timeout       func(*core.Engine) float64 // in seconds; nil if the player may take any time
	defaultOption *option
}

func (d *Dialogue) ask(b *tree.Builder, s flow.Ask) tree.Fragment {
	whole, l := d.newLine(b, WordsSpec{Kind: locale.Line, Who: s.Who, Text: s.Text, Info: s.LineInfo, StepID: s.ID})
	if len(s.Options) == 0 {
		b.Errorf(flow.CodeMissingKey, b.Place.Pos, "ask needs at least one option")
	}
	if s.Who == "" && s.Text == "" {
		l.lastLine = d.newLastLine(l.step)
	}
	q := &question{line: l, dialogue: d, optional: s.Optional}
	if s.Timeout != "" {
		q.timeout = b.Field(s.Timeout, flow.TypeDuration, "ask", "timeout").Float
		l.duration = tree.Keep(l.step, "timeout", flow.TypeDuration)
	}
	scopes := make([]expr.Scope, len(s.Options))
	l.options = make([]option, len(s.Options))
	for i, spec := range s.Options {
		inner := b.At(b.Place.Add("option", "", spec.Source.Start()))
		l.options[i] = d.compileOption(inner, l.step, spec)
		scopes[i] = inner.Scope
	}
	b.Merge(scopes)
	q.findDefault(b, s)
	l.step.Begin, l.step.Wake, l.step.Restore = q.begin, q.wake, q.restore
	l.step.Repair = q.repair
	return whole
}

func (q *question) findDefault(b *tree.Builder, s flow.Ask) {
	if s.Default == "" {
		return
	}
	pos := b.Source.At("ask", "default").Start()
	ids := make([]string, len(s.Options))
	for i, spec := range s.Options {
		ids[i] = spec.LineID
	}
	switch at := slices.Index(ids, s.Default); {
	case s.Timeout == "":
		b.Errorf(flow.CodeMissingKey, pos, "default is picked when the time is up, so this ask needs a timeout")
	case at < 0:
		b.Unknown(pos, "option with the id", s.Default, ids)
	default:
		q.defaultOption = &q.options[at]
	}
}

func (q *question) begin(e *core.Engine, t *core.Thread) flow.Status {
	for i := 0; i < len(q.options) && !e.Faulted(); i++ {
		q.options[i].offer(e, t)
	}
	switch {
	case e.Faulted():
		return flow.Failed
	case q.offered(e, t, 0) != nil:
	case q.optional:
		return flow.Done
	default:
		return e.Fail(t, q.step.Place, "none of its options is on offer")
	}
	if !q.capture(e, t) {
		return flow.Failed
	}
	if q.lastLine != nil {
		q.dialogue.keepQuestion(e, t, q.lastLine)
	}
	q.dialogue.speak(e, t, q.line)
	return q.startTimer(e, t)
}

// startTimer starts the clock of a timed choice. While its line waits behind others, it looks again in each tick.
func (q *question) startTimer(e *core.Engine, t *core.Thread) flow.Status {
	if q.timeout == nil {
		return flow.Waiting
	}
	if q.dialogue.waitingThread(e) != t {
		*e.Slot(t, q.duration) = flow.Value{}
		return e.Sleep(t, 1)
	}
	return q.sleep(e, t, q.timeout(e))
}

// wake is called after an answer, when the timer is due, and when an edit has left the line without options or a timer.
func (q *question) wake(e *core.Engine, t *core.Thread) flow.Status {
	switch {
	case q.isAnswered(e, t):
		return q.runChosen(e, t)
	case q.offered(e, t, 0) == nil:
		return q.begin(e, t)
	case !isSet(e, t, q.duration) || q.dialogue.waitingThread(e) != t:
		return q.startTimer(e, t)
	case q.defaultOption != nil && isSet(e, t, q.defaultOption.offered):
		q.choose(e, t, q.defaultOption)
		return q.runChosen(e, t)
	}
	q.dialogue.keepFloor(e, t)
	return e.Fail(t, q.step.Place, "the time is up")
}

func (q *question) runChosen(e *core.Engine, t *core.Thread) flow.Status {
	q.dialogue.keepFloor(e, t)
	e.Unlisten(t)
	e.Unlock(t)
	chosen := q.offered(e, t, 0)
	if chosen == nil {
		return e.Fail(t, q.step.Place, "the chosen option has been edited away")
	}
	if chosen.picked != nil {
		e.Store(t, chosen.picked, flow.Bool(true))
	}
	return e.Fork(t, chosen.block)
}

// repair takes the question as answered if an edit has put steps that were running into one of its options.
func (q *question) repair(e *core.Engine, t *core.Thread) bool {
	if t.Child != 0 {
		*e.Slot(t, q.answered) = flow.Bool(true)
	}
	return true
}

func (q *question) restore(e *core.Engine, t *core.Thread) {
	q.dialogue.rejoin(e, t)
	if !q.isAnswered(e, t) && (q.offered(e, t, 0) == nil || q.timeout != nil && t.Due == 0) {
		e.WakeLater(t)
	}
}
