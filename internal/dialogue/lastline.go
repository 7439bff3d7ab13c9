package dialogue

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// lastLine is how an ask without words knows its question: the say with the tag lastline that its conversation ended
// in the tick in which the ask began.
type lastLine struct {
	// neighbour is the say that is written straight before the ask, if it has no condition and no values. Nothing need
	// be kept to show that one.
	neighbour *line
	// For any other say, the ask's thread keeps the say's key and its values, so that saves hold them.
	key, who, text, speaker *core.Variable
}

// endedLine is a say with the tag lastline that has just been answered.
type endedLine struct {
	line   *line
	values values
}

// isLastLine reports whether options may have a say as their question.
func (l *line) isLastLine() bool {
	return l.kind == locale.Line && slices.Contains(l.info.Tags, flow.LastLineTag)
}

// lastLineKey returns the number by which a save finds a say again. A say with an id keeps it when it is reworded,
// unless its ${...} change, since the kept values would then mean something else. Another id, speaker, voice or tag
// always gives another key.
func (w *Words) lastLineKey() int64 {
	key := digest.Sum(0).Text(w.script).Text(w.info.LineID).Text(w.info.Voice).Text(w.who.Written)
	for _, tag := range w.info.Tags {
		key = key.Text(tag)
	}
	if w.info.LineID == "" {
		return int64(key.Text(w.text.Written))
	}
	for _, piece := range expr.Split(w.text.Written) {
		if piece.Fill != "" {
			key = key.Text(piece.Fill)
		}
	}
	return int64(key)
}

// newLastLine compiles what the step of an ask without words needs to show its question.
func (d *Dialogue) newLastLine(step *core.Step) *lastLine {
	return &lastLine{
		neighbour: d.plainLastLineBefore(step.Place),
		key:       tree.Keep(step, "question", flow.TypeInt),
		who:       tree.Keep(step, "question who", flow.TypeText),
		text:      tree.Keep(step, "question text", flow.TypeText),
		speaker:   tree.Keep(step, "question speaker", flow.TypeEntity),
	}
}

// plainLastLineBefore returns the say before a place, if it has the tag lastline, no condition and no values.
func (d *Dialogue) plainLastLineBefore(place *core.Place) *line {
	siblings := place.Parent.Children
	if len(siblings) < 2 {
		return nil
	}
	before := siblings[len(siblings)-2]
	if before.Kind != "say" || before.Entry == nil || before.OnDone == nil {
		return nil
	}
	l := d.lines[before.Entry.Index]
	if l == nil || !l.isLastLine() || len(l.captures) > 0 {
		return nil
	}
	return l
}

// keepQuestion gives an ask that begins the say that has led to it, if there is one.
func (d *Dialogue) keepQuestion(e *core.Engine, t *core.Thread, last *lastLine) {
	if !d.goesOn(e, t) {
		return
	}
	ended := d.floor.ended
	d.floor.ended = endedLine{}
	if ended.line == nil || ended.line == last.neighbour {
		return
	}
	*e.Slot(t, last.key) = flow.Int(ended.line.lastLineKey())
	*e.Slot(t, last.who) = flow.Text(ended.values.who)
	*e.Slot(t, last.text) = flow.Text(ended.values.text)
	*e.Slot(t, last.speaker) = flow.Ref(ended.values.speaker)
}

// showQuestion returns the question of the ask at which a thread stands, or the zero Subtitle.
func (d *Dialogue) showQuestion(e *core.Engine, t *core.Thread, last *lastLine) cinematics.Subtitle {
	if said := d.lastLines[e.Slot(t, last.key).Int()]; said != nil {
		kept := values{who: e.Slot(t, last.who).Text(), text: e.Slot(t, last.text).Text(), speaker: e.Slot(t, last.speaker).Entity()}
		return d.subtitleWith(e, t, said, kept)
	}
	// Neighbours need not run one after the other, as in a parallel.
	if last.neighbour != nil && *last.neighbour.step.Place.OnDone == e.StepOf(t) {
		return d.Subtitle(e, t, last.neighbour.Words)
	}
	return cinematics.Subtitle{}
}
