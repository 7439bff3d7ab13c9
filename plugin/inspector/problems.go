package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

func (in *Inspector) problemsTab(page ui.Rect) {
	in.whyPane(&page)
	var lines []line
	for _, p := range slices.Backward(in.log.Problems()) {
		if in.followed != 0 && p.Entity != in.log.Label(in.followed) {
			continue
		}
		head := line{lead: fmt.Sprint(p.Tick), text: fmt.Sprintf("%s: %s %s", cmp.Or(p.Pos.String(), p.Script), p.Severity, p.Code), ink: ui.Amber, entry: p.Entry}
		if p.Severity == flow.Error {
			head.ink = ui.Red
		}
		if head.aside = p.Script; p.Entity != "" {
			head.aside += " on " + p.Entity
		}
		if p.Count > 1 {
			head.aside += fmt.Sprintf(", %d times", p.Count)
		}
		lines = in.wrapped(append(lines, head), line{text: p.Message, ink: ui.Bright, entry: p.Entry}, page.W, 12)
		lines = append(lines, line{})
	}
	if lines == nil {
		in.ui.Centred(page, "No warning or error has been reported.", ui.Dim)
	}
	in.ui.List(page.Inset(0, 4), &in.scrolls[tabProblems], len(lines), ui.Row, func(i int, r ui.Rect) { in.drawLine(lines[i], r) })
}
