package dialogue

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// option is one compiled option of an ask.
type option struct {
	*Words
	fills           func(*core.Engine) flow.Value // nil if its text has no ${...}
	when, available *expr.Condition
	listed          bool // the game is told of it even when it is not offered
	block           *core.Block

	// While the line waits, at most one of these two is set, to the fills of the option's text. After the answer, only
	// the chosen option's offered is.
	offered, unavailable *core.Variable
	picked               *core.Variable // set once it has been picked; nil without once
}

// compileOption compiles an option with a builder at its place. The step is that of its ask.
func (d *Dialogue) compileOption(b *tree.Builder, step *core.Step, spec flow.Option) option {
	b.Place.Text = string(spec.Text)
	keep := func(name string) *core.Variable {
		return step.Data.Add(&core.Variable{Name: name, Place: b.Place, Type: flow.TypeText, Home: core.InData})
	}
	o := option{
		when: b.Condition(spec.When, spec.Source.At("when")), available: b.Condition(spec.Available, spec.Source.At("available")),
		listed: spec.Listed, offered: keep("offered"),
	}
	words := WordsSpec{Kind: locale.Option, Text: spec.Text, Info: spec.LineInfo, Source: spec.Source}
	o.Words = d.CompileWords(&b.Scope, words, func(_ string, _ flow.Type, read func(*core.Engine) flow.Value) *core.Variable {
		o.fills = read
		return o.offered
	})
	if spec.Listed || len(spec.Available) > 0 {
		o.unavailable = keep("unavailable")
	}
	if spec.Once {
		o.picked = b.Remember("picked", flow.TypeBool)
	}
	o.block = b.Branch(spec.Do)
	return o
}

// offer decides whether the option is offered, unavailable or left out, as its ask begins.
func (o *option) offer(e *core.Engine, t *core.Thread) {
	*e.Slot(t, o.offered) = flow.Value{}
	if o.unavailable != nil {
		*e.Slot(t, o.unavailable) = flow.Value{}
	}
	shown := !isSet(e, t, o.picked) && o.when.Holds(e)
	into := o.unavailable
	if shown && o.available.Holds(e) {
		into = o.offered
	}
	if e.Faulted() || !shown && !o.listed {
		return
	}
	fills := flow.Text("")
	if o.fills != nil {
		fills = o.fills(e)
	}
	// An option's condition may be all that keeps its text from reading what is not there.
	if !shown && e.TakeFault() != nil {
		fills = flow.Text("")
	}
	*e.Slot(t, into) = fills
}

// offered returns the option that an answer, counted from 0, picks, or nil.
func (l *line) offered(e *core.Engine, t *core.Thread, choice int) *option {
	for i := range l.options {
		if !isSet(e, t, l.options[i].offered) {
			continue
		}
		if choice == 0 {
			return &l.options[i]
		}
		choice--
	}
	return nil
}

func (d *Dialogue) showOptions(e *core.Engine, t *core.Thread, l *line, shown *cinematics.Line) {
	for i := range l.options {
		o := &l.options[i]
		switch {
		case isSet(e, t, o.offered):
			text, details := d.showText(o.Words, e.Slot(t, o.offered).Text())
			shown.Options = append(shown.Options, cinematics.Option{Text: text, Choice: len(shown.Choices), Details: details})
			shown.Choices = append(shown.Choices, text)
		case isSet(e, t, o.unavailable):
			text, details := d.showText(o.Words, e.Slot(t, o.unavailable).Text())
			shown.Options = append(shown.Options, cinematics.Option{Text: text, Choice: -1, Hidden: o.listed, Details: details})
		}
	}
}
