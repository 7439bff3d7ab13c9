package dialogue

import (
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// OpAnswer answers the line that is up. The input's Value is the choice, an int from 0.
const OpAnswer core.Op = "answer"

// CanAnswer reports whether a line is up that takes this choice, counted from 0 among the options on offer.
func (d *Dialogue) CanAnswer(e *core.Engine, choice int) bool {
	t := d.waitingThread(e)
	if t == nil {
		return false
	}
	l := d.lines[t.Step]
	return len(l.options) == 0 || l.offered(e, t, choice) != nil
}

func (d *Dialogue) answer(e *core.Engine, in core.Input) error {
	choice, t := int(in.Value.Int()), d.waitingThread(e)
	if t == nil {
		return refusal("no line waits for an answer")
	}
	if !d.CanAnswer(e, choice) {
		return refusal("the line offers no option number %d", choice+1)
	}
	l := d.lines[t.Step]
	l.choose(e, t, l.offered(e, t, choice))
	e.WakeLater(t)
	return nil
}

// choose marks a line as answered with an option, or for a say with nil, and stops its timer.
func (l *line) choose(e *core.Engine, t *core.Thread, chosen *option) {
	for i := range l.options {
		if o := &l.options[i]; o != chosen {
			*e.Slot(t, o.offered) = flow.Value{}
		}
	}
	*e.Slot(t, l.answered) = flow.Bool(true)
	t.Due = 0
}

func refusal(format string, args ...any) error {
	return flow.Diagnostics{{Severity: flow.Error, Code: flow.CodeBadValue, Message: fmt.Sprintf(format, args...)}}
}
