package inspector

import (
	"math"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/playthrough"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// testsView is the Tests tab: the scenarios and the search for soft-locks, which run on a copy of the game.
type testsView struct {
	recorder *playthrough.Recorder // nil without Options.Folder, and while the inspector does not record
	job      *job                  // nil unless one is under way
	status   line                  // how the last job has ended
	watched  *watchedRoute         // nil unless one shows

	results   map[string]headless.Result // by scenario
	failed    int
	resultsOf *edit.Project
	found     *flow.Exploration
	foundIn   *edit.Project

	rows      []testRow
	rowsOf    *draft // that they were made from; nil to have them made again
	list      ui.ListState
	selected  testKey
	revealing bool // the list is yet to scroll to that
	details   wrappedText
}

const testsAdvice = "A scenario plays one route, and checks what comes of it.\n" +
	"A soft-lock is a state from which a goal can no longer be met. The search for those tries every route."

// wrappedText is a text of any length, which scrolls.
type wrappedText struct {
	text  string
	width float64
	lines []string
	list  ui.ListState
}

func (w *wrappedText) draw(u *ui.UI, area ui.Rect, text string) {
	if text != w.text || area.W != w.width {
		w.text, w.width, w.lines, w.list.Scroll = text, area.W, u.Font.Wrap(text, area.W-3*margin, math.MaxInt), 0
	}
	u.List(area, &w.list, len(w.lines), ui.Row-2, func(i int, r ui.Rect) { u.Label(r.Inset(margin, 0), w.lines[i], ui.Bright) })
}

// closeTests stops all that the tab has started.
func (in *Inspector) closeTests() {
	in.cancelJob()
	in.stopWatching()
	in.tests = testsView{recorder: in.tests.recorder}
	if in.tab == tabTests {
		in.tab = tabWorld
	}
}

func (v *testsView) reveal(key testKey) { v.selected, v.revealing = key, true }

// failures counts the scenarios that have failed, and what the search has found.
func (v *testsView) failures() int {
	if v.found == nil {
		return v.failed
	}
	return v.failed + len(v.found.Findings)
}

func (in *Inspector) testsTab(page ui.Rect) {
	u, v := &in.ui, &in.tests
	if v.watched != nil {
		in.watchPage(page)
		return
	}
	in.testsBar(page.Top(barHeight + 4))
	in.testsStatus(&page)
	if v.rowsOf != in.editing.draft {
		v.rows, v.rowsOf = in.listTests(), in.editing.draft
	}
	const rowHeight = ui.Row + 2
	list, at := in.cutTestList(&page), slices.IndexFunc(v.rows, func(row testRow) bool { return row.testKey == v.selected })
	if at >= 0 && v.revealing {
		v.revealing, v.list.Scroll = false, float64(at)*rowHeight-list.H/2
	}
	u.List(list, &v.list, len(v.rows), rowHeight, func(i int, r ui.Rect) { in.drawTestRow(&v.rows[i], r) })
	if at >= 0 && v.rows[at].kind > adviceRow {
		in.testDetails(page, &v.rows[at])
	} else {
		u.EmptyView(page, "Click a test to read it, or to watch it play", testsAdvice, "")
	}
}

// cutTestList takes the area of a list off a page: at its left or, if the page is narrow, at its top.
func (in *Inspector) cutTestList(page *ui.Rect) (list ui.Rect) {
	if page.W > 600 {
		list = page.Left(math.Round(page.W * 0.4))
		in.ui.Rect(page.Left(1), ui.Rule)
	} else {
		list = page.Top(math.Round(page.H * 0.4))
		in.ui.Rect(page.Top(1), ui.Rule)
	}
	in.ui.Rect(list, ui.Panel)
	return list
}

func (in *Inspector) testsBar(bar ui.Rect) {
	u := &in.ui
	bar = bar.Inset(4, 0)
	if u.ButtonLeft(&bar, "Run the scenarios", false) {
		in.runScenarios()
	}
	if u.ButtonLeft(&bar, "Find soft-locks", false) {
		in.runSearch()
	}
	if u.ButtonLeft(&bar, "Keep what I played", false) {
		in.keepPlay()
	}
}

// testsStatus takes a strip off the page for the progress of the job, or for how the last one ended.
func (in *Inspector) testsStatus(page *ui.Rect) {
	u, v := &in.ui, &in.tests
	status := v.status
	switch {
	case status.text != "":
	case headless.HasPhysics(in.parts):
		status = line{text: "Tests run on a copy of the game, and leave the one that you play as it is.", ink: ui.Dim}
	default:
		status = line{text: "Tests run on a copy of the game. As this game has no cp, bodies collide only in stagecraft test.", ink: ui.Dim}
	}
	strip := page.Top(max(barHeight-4, u.ParagraphHeight(status.text, page.W-2*margin)+margin))
	u.Rect(page.Top(1), ui.Rule)
	if j := v.job; j != nil {
		done := strip
		u.Rect(done.Left(done.W*min(j.share, 1)), ui.Blue.Alpha(0.18))
		if strip = strip.Inset(4, 0); u.ButtonRight(&strip, "Cancel", false) {
			in.cancelJob()
			v.status = line{text: "Cancelled.", ink: ui.Dim}
		}
		if j.stop != nil && u.ButtonRight(&strip, "Stop and show", false) {
			j.stop()
			j.stop = nil
		}
		u.Label(strip.Inset(4, 0), u.Join(j.progress, strings.Repeat(".", int(in.frames/20%4))), ui.Blue)
		return
	}
	strip = strip.Inset(margin, margin/2)
	u.Paragraph(&strip, status.text, status.ink)
}

func (in *Inspector) drawTestRow(row *testRow, r ui.Rect) {
	u, v := &in.ui, &in.tests
	switch row.kind {
	case headingRow:
		if row.label == "Goals" {
			u.Rect(r, ui.Raised)
			if u.ButtonRight(&r, "Add", false) {
				in.addGoal()
			}
		}
		in.heading(&r, row.label, row.verdict)
		return
	case adviceRow:
		u.Label(r.Inset(margin, 0), row.label, ui.Faint)
		return
	}
	if u.Item(r, row.testKey == v.selected) {
		v.selected = row.testKey
	}
	if u.DoubleClicked(r) {
		in.watch(row)
	}
	r = r.Inset(margin, 0)
	u.Disc(r.Left(10).Centre(), 3.5, row.ink)
	r.Left(6)
	u.WriteRight(&r, row.verdict, row.ink)
	u.Label(r, row.label, ui.Bright)
}

func (in *Inspector) testDetails(area ui.Rect, row *testRow) {
	u := &in.ui
	bar := area.Top(barHeight).Inset(4, 0)
	if row.kind == scenarioRow || row.route != "" {
		if u.ButtonLeft(&bar, "Watch it play", true) {
			in.watch(row)
		}
	}
	if row.kind == scenarioRow || row.kind == goalRow {
		if u.ButtonRight(&bar, "Delete", false) {
			section := editor.Goals
			if row.kind == scenarioRow {
				section = editor.Scenarios
			}
			result, err := in.editing.DeleteTest(section, row.name)
			in.applyEdit("Delete "+row.name, result, err)
		}
		u.Label(bar.Inset(margin, 0), row.label, ui.Dim)
	}
	in.tests.details.draw(u, area.Inset(0, 4), row.details)
}

// addGoal asks for a condition, which is also the name of the goal.
func (in *Inspector) addGoal() {
	in.ui.OpenPrompt(ui.Prompt{
		Title: "What must the player always be able to bring about?", Placeholder: "a condition, such as: gate_open", Action: "Add",
		Check: func(condition string) error {
			_, err := in.editing.AddGoal(condition)
			return err
		},
		Do: func(condition string) {
			result, err := in.editing.AddGoal(condition)
			in.applyEdit("Add a goal", result, err)
		},
	})
}
