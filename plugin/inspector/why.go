package inspector

import (
	"math"
	"path"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// whyView explains one entry of the journal.
type whyView struct {
	id    uint64
	lines []line
	made  whyKey
	list  ui.ListState
}

// whyKey is what a view's lines were made from.
type whyKey struct {
	entry journal.Entry // with what has become of it
	width float64
}

// line is a row of text. If it has an entry, a click on it asks why that happened.
type line struct {
	lead, text, aside string
	ink               ui.Ink
	entry             uint64
}

const maxCauses, maxEffects, maxFollowedUp = 40, 100, 5

func entryInk(entry *journal.Entry) ui.Ink {
	switch {
	case entry.Ignored():
		return ui.Dim
	case entry.Kind == core.NoteFail, entry.Kind == core.NoteReport, entry.Kind == core.NoteTrigger && entry.Status != flow.Done:
		return ui.Red
	case entry.Kind == core.NoteDiscard, entry.Refused():
		return ui.Amber
	case entry.Kind == core.NoteDefer:
		return ui.Violet
	case entry.Kind == core.NoteHear, entry.Kind == core.NoteTrigger:
		return ui.Green
	default:
		return ui.Bright
	}
}

// shortPos returns a position without its folders.
func (in *Inspector) shortPos(pos flow.Pos) string {
	if pos.Line == 0 {
		return pos.File
	}
	return in.ui.Join(path.Base(pos.File), ":", in.ui.Count(pos.Line))
}

func (in *Inspector) entryLine(entry *journal.Entry) line {
	record := in.journal.Record(entry)
	return line{in.ui.Whole(entry.Tick), record.String(), in.shortPos(record.Pos), entryInk(entry), entry.ID}
}

const leadWidth = 50.0

// appendWrapped appends a line, broken to fit a width.
func (in *Inspector) appendWrapped(lines []line, l line, width float64, most int) []line {
	for _, text := range in.ui.Font.Wrap(l.text, width-leadWidth-in.ui.Font.Width(l.aside)-5*margin, most) {
		l.text = text
		lines = append(lines, l)
		l.lead, l.aside = "", ""
	}
	return lines
}

func (in *Inspector) drawLine(l line, r ui.Rect) {
	u := &in.ui
	if l.entry != 0 && u.Item(r, l.entry == in.why.id) {
		in.why.id = l.entry
	}
	r = r.Inset(margin, 0)
	if l.entry != 0 {
		lead := r.Left(leadWidth)
		lead.Right(margin)
		u.WriteRight(&lead, l.lead, ui.Faint)
	}
	u.WriteRight(&r, l.aside, ui.Faint)
	u.Label(r, l.text, l.ink)
}

// whyPane takes its place off the bottom of a page, if an entry is picked.
func (in *Inspector) whyPane(page *ui.Rect) {
	u, w := &in.ui, &in.why
	if w.id == 0 {
		return
	}
	entry := in.journal.At(w.id)
	if entry != nil && w.made != (whyKey{*entry, page.W}) {
		in.explain(entry, page.W)
	} else if entry == nil && w.made.entry.ID != w.id {
		w.made, w.lines = whyKey{entry: journal.Entry{ID: w.id}}, []line{{text: "This is too long ago to be still on record.", ink: ui.Dim}}
	}
	area := page.Bottom(min(math.Round(page.H*0.6), barHeight+float64(max(len(w.lines), 6))*ui.Row+4))
	u.Rect(area, ui.Panel)
	bar := area.Top(barHeight)
	u.Rect(bar, ui.Raised)
	bar = bar.Inset(4, 0)
	if u.ButtonRight(&bar, "×", false) {
		w.id = 0
	}
	if entry != nil && in.inDiagram(entry.Place) && u.ButtonRight(&bar, "Show in its script", false) {
		in.reveal(entry)
	}
	u.Label(bar.Inset(4, 0), "Why", ui.Blue)
	lines := w.lines
	u.List(area, &w.list, len(lines), ui.Row, func(i int, r ui.Rect) { in.drawLine(lines[i], r) })
}

func (in *Inspector) explain(entry *journal.Entry, width float64) {
	w := &in.why
	w.lines = nil
	title := func(text string) { w.lines = append(w.lines, line{text: text, ink: ui.Faint}) }
	add := func(entries ...*journal.Entry) {
		for _, entry := range entries {
			w.lines = in.appendWrapped(w.lines, in.entryLine(entry), width, 4)
		}
	}
	causes := in.journal.Causes(entry, maxCauses)
	switch first := append(causes, entry)[0]; {
	case first.Cause != 0:
		title("Earlier causes are left out")
	case first.Kind == core.NoteRaise && first.Place == nil:
		title("It started with the game or its world")
	default:
		title("It started with")
	}
	add(causes...)
	if w.made.entry.ID != entry.ID {
		w.list.Scroll = float64(len(w.lines)-7) * ui.Row
	}
	add(entry)
	if effects := in.journal.Effects(entry, maxEffects); len(effects) > 0 {
		title("and it led to")
		for i, effect := range effects {
			add(effect)
			if i < maxFollowedUp && entry.Kind == core.NoteRaise {
				in.followUp(effect, width)
			}
		}
	}
	w.made = whyKey{*entry, width}
}

// followUp adds the first things that a listener did about an event.
func (in *Inspector) followUp(effect *journal.Entry, width float64) {
	for _, next := range in.journal.Effects(effect, maxFollowedUp) {
		l := in.entryLine(next)
		l.text = "      " + l.text
		in.why.lines = in.appendWrapped(in.why.lines, l, width, 1)
	}
}
