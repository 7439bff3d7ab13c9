package dialogue

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// line is a compiled say, ask or bark. Its variables are in the Data of the thread that stands at it.
type line struct {
	*Words
	step     *core.Step
	captures []capture
	options  []option  // none for a say
	lastLine *lastLine // set for an ask without words

	answered *core.Variable // false while it waits for an answer
	hasFloor *core.Variable // set if it goes on with a conversation, ahead of lines that began before it
	duration *core.Variable // of a bark or a timed choice, from when its timer starts; nil for other lines
}

// capture is a value that is worked out once, when a line begins.
type capture struct {
	into *core.Variable
	read func(*core.Engine) flow.Value
}

// newLine compiles what says, asks and barks share.
func (d *Dialogue) newLine(b *tree.Builder, spec WordsSpec) (tree.Fragment, *line) {
	whole := b.Leaf("", nil)
	l := &line{step: whole.Entry}
	spec.Source = b.Source.At(b.Place.Kind)
	l.Words = d.CompileWords(&b.Scope, spec, func(name string, typ flow.Type, read func(*core.Engine) flow.Value) *core.Variable {
		v := tree.Keep(l.step, name, typ)
		l.captures = append(l.captures, capture{v, read})
		return v
	})
	if spec.Kind != locale.Bark {
		l.answered, l.hasFloor = tree.Keep(l.step, "answered", flow.TypeBool), tree.Keep(l.step, "floor", flow.TypeBool)
	}
	d.lines[l.step.Index] = l
	return whole, l
}

// capture works out the line's values, and reports whether that went well.
func (l *line) capture(e *core.Engine, t *core.Thread) bool {
	for _, c := range l.captures {
		value := c.read(e)
		*e.Slot(t, c.into) = value
	}
	return !e.Faulted()
}

func (l *line) isAnswered(e *core.Engine, t *core.Thread) bool { return e.Slot(t, l.answered).Bool() }

func (d *Dialogue) say(b *tree.Builder, s flow.Say) tree.Fragment {
	if s.For != "" {
		return d.bark(b, s)
	}
	whole, l := d.newLine(b, WordsSpec{Kind: locale.Line, Who: s.Who, Text: s.Text, Info: s.LineInfo, StepID: s.ID})
	l.step.Begin = d.beginSay
	l.step.Wake = d.endSay
	l.step.Restore = d.rejoin
	if l.isLastLine() {
		d.lastLines[l.lastLineKey()] = l.Words
	}
	return whole
}

func (d *Dialogue) beginSay(e *core.Engine, t *core.Thread) flow.Status {
	l := d.lines[t.Step]
	if !l.capture(e, t) {
		return flow.Failed
	}
	if d.IsEmpty(e, t, l.Words) {
		return flow.Done
	}
	d.speak(e, t, l)
	return flow.Waiting
}

func (d *Dialogue) endSay(e *core.Engine, t *core.Thread) flow.Status {
	d.keepFloor(e, t)
	if l := d.lines[t.Step]; l.isLastLine() {
		d.floor.ended = endedLine{l, l.kept(e, t)}
	}
	return flow.Done
}

// Line returns the line that is up, or the zero Line. Given the Choices of an earlier result, it uses their memory
// again, and that of the Options too.
func (d *Dialogue) Line(e *core.Engine, room []string) cinematics.Line {
	shown := cinematics.Line{Choices: room[:0]}
	t := d.waitingThread(e)
	if t == nil {
		return shown
	}
	l := d.lines[t.Step]
	words := d.Subtitle(e, t, l.Words)
	shown.ID, shown.Who, shown.Text, shown.Speaker, shown.Details = lineID(t), words.Who, words.Text, words.Speaker, words.Details
	if l.lastLine != nil {
		shown.Previous = d.showQuestion(e, t, l.lastLine)
	}
	if room != nil {
		shown.Options = d.shownOptions[:0]
	}
	d.showOptions(e, t, l, &shown)
	if room != nil {
		d.shownOptions = shown.Options
	}
	if isSet(e, t, l.duration) {
		shown.Timeout, shown.Left = l.times(e, t)
	}
	return shown
}

// LineID returns the ID of the line that is up, or 0.
func (d *Dialogue) LineID(e *core.Engine) uint64 {
	if t := d.waitingThread(e); t != nil {
		return lineID(t)
	}
	return 0
}

// Speaking returns the run whose line is up, or nil.
func (d *Dialogue) Speaking(e *core.Engine) *core.Run {
	if t := d.waitingThread(e); t != nil {
		return e.RunOf(t)
	}
	return nil
}

func lineID(t *core.Thread) uint64 { return digest.ID(t.Ticket, uint64(t.Step)) }
