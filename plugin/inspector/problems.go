package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// problemsView is the warnings and errors in lines.
type problemsView struct {
	lines []line
	made  problemsKey
	list  liveList
}

// problemsKey is what the lines were made from.
type problemsKey struct {
	latest uint64
	entity string
	width  float64
}

func (in *Inspector) problemsTab(page ui.Rect) {
	v, problems := &in.problems, in.journal.Problems()
	in.whyPane(&page)
	now := problemsKey{entity: in.label(in.followed), width: page.W}
	if len(problems) > 0 {
		now.latest = problems[len(problems)-1].Entry
	}
	if in.needsRows(&v.list, in.listKey(), 0) && now != v.made {
		v.lines, v.made = in.appendProblems(v.lines[:0], now), now
	}
	if len(v.lines) == 0 {
		in.ui.Centred(page, "No warning or error has been reported.", ui.Dim)
	}
	in.ui.List(page.Inset(0, 4), &v.list.ListState, len(v.lines), ui.Row, func(i int, r ui.Rect) { in.drawLine(v.lines[i], r) })
}

// textProblems returns what keeps the game from running the edited text.
func (in *Inspector) textProblems() flow.Diagnostics {
	if in.editing == nil {
		return nil
	}
	return in.editing.refused
}

func (in *Inspector) appendProblems(lines []line, of problemsKey) []line {
	for _, p := range in.textProblems() {
		head := line{text: fmt.Sprintf("%s: %s %s", p.Pos, p.Severity, p.Code), ink: ui.Red, aside: "in the edited text"}
		lines = in.appendWrapped(append(lines, head), line{text: p.Message, ink: ui.Bright}, of.width, 12)
		lines = append(lines, line{})
	}
	for _, p := range slices.Backward(in.journal.Problems()) {
		if of.entity != "" && p.Entity != of.entity {
			continue
		}
		head := line{lead: fmt.Sprint(p.Tick), text: fmt.Sprintf("%s: %s %s", cmp.Or(p.Pos.String(), p.Script), p.Severity, p.Code), ink: ui.Amber, entry: p.Entry}
		if p.Severity == flow.Error {
			head.ink = ui.Red
		}
		head.aside = p.Script
		if p.Entity != "" {
			head.aside += " on " + p.Entity
		}
		if p.Count > 1 {
			head.aside += fmt.Sprintf(", %d times", p.Count)
		}
		lines = in.appendWrapped(append(lines, head), line{text: p.Message, ink: ui.Bright, entry: p.Entry}, of.width, 12)
		lines = append(lines, line{})
	}
	return lines
}
