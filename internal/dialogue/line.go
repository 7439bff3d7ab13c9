package dialogue

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// line is a compiled say or ask. What it shows is in its thread's Data.
type line struct {
	who, text lineText
	options   []option
	answered  *core.Variable
}

type lineText struct {
	Text
	read func(*core.Engine) flow.Value // nil if it has no fills
}

// option is on offer while its fills are set. After the answer, only the chosen one's are.
type option struct {
	lineText
	when  *expr.Condition
	block *core.Block
}

func (d *Dialogue) say(b *tree.Builder, s flow.Say) tree.Fragment {
	whole, l := d.line(b, s.Who, s.Text)
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status { return d.speak(e, t, l) }
	return whole
}

func (d *Dialogue) ask(b *tree.Builder, s flow.Ask) tree.Fragment {
	whole, l := d.line(b, s.Who, s.Text)
	place := b.Place
	if len(s.Options) == 0 {
		b.Errorf(flow.CodeMissingKey, place.Pos, "ask needs at least one option")
	}
	scopes := make([]expr.Scope, len(s.Options))
	for i, spec := range s.Options {
		inner := b.At(place.Add("option", "", spec.Source.Start()))
		inner.Place.Text = string(spec.Text)
		o := option{when: inner.Condition(spec.When, spec.Source.At("when"))}
		o.Written, o.read = string(spec.Text), CompileFills(&inner.Scope, spec.Text, spec.Source.At("text"))
		o.Fills = whole.Entry.Data.Add(&core.Variable{Name: "offered", Place: inner.Place, Type: flow.TypeText, Home: core.InData})
		o.block = inner.Branch(spec.Do)
		l.options, scopes[i] = append(l.options, o), inner.Scope
	}
	b.Merge(scopes)
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
		if l.offer(e, t) {
			return d.speak(e, t, l)
		} else if e.Faulted() {
			return flow.Failed
		}
		return e.Fail(t, place, "none of its options is on offer")
	}
	whole.Entry.Wake = func(e *core.Engine, t *core.Thread) flow.Status {
		e.Unlock(t)
		for i := range l.options {
			if o := &l.options[i]; o.offered(e, t) {
				return e.Fork(t, o.block)
			}
		}
		return e.Fail(t, place, "the chosen option has been edited away")
	}
	return whole
}

// line compiles what say and ask share.
func (d *Dialogue) line(b *tree.Builder, who, words flow.Expr) (tree.Fragment, *line) {
	whole, src := b.Leaf("", nil), b.Source.At(b.Place.Kind)
	step := whole.Entry
	compile := func(key string, written flow.Expr) (x lineText) {
		if x.Written, x.read = string(written), CompileFills(&b.Scope, written, src.At(key)); x.read != nil {
			x.Fills = tree.Keep(step, key, flow.TypeText)
		}
		return x
	}
	l := &line{who: compile("who", who), text: compile("text", words), answered: tree.Keep(step, "answered", flow.TypeBool)}
	d.lines[step.Index] = l
	step.Restore = func(e *core.Engine, t *core.Thread) {
		if !e.Slot(t, l.answered).Bool() {
			d.awaitAnswer(e, t)
		}
	}
	return whole, l
}

func (x *lineText) keep(e *core.Engine, t *core.Thread) {
	value := flow.Text("")
	if x.read != nil {
		value = x.read(e)
	}
	if x.Fills != nil {
		*e.Slot(t, x.Fills) = value
	}
}

func (o *option) offered(e *core.Engine, t *core.Thread) bool {
	return e.Slot(t, o.Fills).Type() != flow.TypeNone
}

// offer reports whether any option is on offer.
func (l *line) offer(e *core.Engine, t *core.Thread) (some bool) {
	for i := range l.options {
		if o := &l.options[i]; o.when.Holds(e) {
			o.keep(e, t)
			some = true
		} else if e.Faulted() {
			return false
		}
	}
	return some
}

func (d *Dialogue) speak(e *core.Engine, t *core.Thread, l *line) flow.Status {
	l.who.keep(e, t)
	if l.text.keep(e, t); e.Faulted() {
		return flow.Failed
	}
	*e.Slot(t, l.answered) = flow.Bool(false)
	e.Lock(t)
	d.awaitAnswer(e, t)
	return flow.Waiting
}

func (d *Dialogue) awaitAnswer(e *core.Engine, t *core.Thread) {
	if e.ListenAt(t, d.speaking, 0); d.cacheIsCurrent(e) {
		d.noteSpeaker(t)
	}
}

func (d *Dialogue) noteSpeaker(t *core.Thread) {
	d.speakers.Add(core.QueuedThread{Thread: t, Ticket: t.Ticket, Order: t.Ticket})
}

// speaker returns the thread whose line is up: the one that has waited longest, of those that no freeze holds.
func (d *Dialogue) speaker(e *core.Engine) (first *core.Thread) {
	d.refresh(e)
	oldest, found := d.speakers.First()
	for found && e.Slot(oldest.Thread, d.lines[oldest.Thread.Step].answered).Bool() {
		d.speakers.Pop()
		oldest, found = d.speakers.First()
	}
	if !found || !e.Frozen(oldest.Thread) {
		return oldest.Thread
	}
	for t := range e.Listeners(d.speaking) {
		if !e.Frozen(t) && (first == nil || t.Ticket < first.Ticket) {
			first = t
		}
	}
	return first
}

// CanAnswer reports whether a line is up that takes this choice, counted from 0 among the options on offer.
func (d *Dialogue) CanAnswer(e *core.Engine, choice int) bool {
	t := d.speaker(e)
	return t != nil && (len(d.lines[t.Step].options) == 0 || d.chosen(e, t, choice) != nil)
}

func (d *Dialogue) chosen(e *core.Engine, t *core.Thread, choice int) *option {
	options := d.lines[t.Step].options
	for i := range options {
		if !options[i].offered(e, t) {
			continue
		}
		if choice--; choice == -1 {
			return &options[i]
		}
	}
	return nil
}

func (d *Dialogue) answer(e *core.Engine, in core.Input) error {
	choice, t := int(in.Value.Int()), d.speaker(e)
	if t == nil {
		return refusal("no line waits for an answer")
	} else if !d.CanAnswer(e, choice) {
		return refusal("the line offers no option number %d", choice+1)
	}
	l, chosen := d.lines[t.Step], d.chosen(e, t, choice)
	for i := range l.options {
		if o := &l.options[i]; o != chosen {
			*e.Slot(t, o.Fills) = flow.Value{}
		}
	}
	*e.Slot(t, l.answered) = flow.Bool(true)
	e.Unlisten(t)
	e.WakeLater(t)
	return nil
}
