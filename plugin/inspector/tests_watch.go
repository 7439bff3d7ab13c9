package inspector

import (
	"errors"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/plugin/inspector/greybox"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

// watchedRoute is a scenario that plays in a world of its own, slowly enough to follow.
type watchedRoute struct {
	row   testRow
	steps scenarioText
	next  func() (headless.Moment, bool)
	stop  func()

	stage *stage.Base
	scene *greybox.Scene
	pace

	line    int  // of the step that is under way
	verdict line // set once it has ended
	paused  bool
	fast    bool

	pane     ui.Rect // of the picture, in the frame in which it was last laid out
	laidOut  int64
	list     ui.ListState
	revealed int // the line that the list last scrolled to
	text     wrappedText
}

var errStoppedWatching = errors.New("nobody watches any more")

// watch starts to play a row's scenario or route, if it has one, in the scripts as they are now.
func (in *Inspector) watch(row *testRow) {
	if row.kind != scenarioRow && row.route == "" {
		return
	}
	w, game := &watchedRoute{row: *row}, in.gameCopy()
	project, problems := game.Read()
	scenario, err := headless.ReadScenario("the route", row.route)
	if at := slices.IndexFunc(project.Scenarios, func(s flow.Scenario) bool { return s.Name == row.name }); at >= 0 && row.kind == scenarioRow {
		scenario, err = project.Scenarios[at], nil
		w.steps = in.textOf(scenario)
	} else {
		w.steps = stepLines(scenario, row.route)
	}
	game.Quiet = true
	game.Setup = func(world *headless.World) {
		w.stage, w.scene = world.Base, greybox.New(world.Base, view.Options{Input: w.pointAtChoice})
		w.scene.View.Pieces.Skip = nil
	}
	game.Called = func(call string) { w.scene.Note("action", call) }
	game.Log = func(line string) { w.scene.Note("log", line) }
	game.Diagnostics = func(d flow.Diagnostic) { w.scene.Warn(d.Severity.String(), d.Message) }
	w.next, w.stop = iter.Pull(func(yield func(headless.Moment) bool) {
		game.Watch = func(moment headless.Moment) error {
			if !yield(moment) {
				return errStoppedWatching
			}
			return nil
		}
		var result headless.Result
		if err == nil {
			result, err = game.Play(project, problems, scenario)
		}
		in.endWatched(w, result, err)
	})
	in.stopWatching()
	if w.advance(); err != nil {
		in.tests.status = line{text: in.describeTestError(err), ink: ui.Red}
		return
	}
	w.hold, in.tests.watched = 0.8, w
}

func (in *Inspector) endWatched(w *watchedRoute, result headless.Result, err error) {
	switch {
	case err != nil:
	case result.Err != nil:
		w.verdict, w.row.details = line{text: "It has failed", ink: ui.Red}, in.withoutFolder(result.String())
	case w.row.kind == scenarioRow:
		w.verdict, w.row.details, w.line = line{text: "It has passed", ink: ui.Green}, "", math.MaxInt
	default:
		w.verdict, w.line = line{text: "The route ends here", ink: w.row.ink}, math.MaxInt
	}
}

func (in *Inspector) stopWatching() {
	if w := in.tests.watched; w != nil {
		w.stop()
		in.tests.watched = nil
	}
}

// watchPage shows the route's steps beside its picture.
func (in *Inspector) watchPage(page ui.Rect) {
	u, w := &in.ui, in.tests.watched
	if !w.paused {
		w.play()
	}
	bar := page.Top(barHeight+4).Inset(4, 0)
	u.Rect(page.Top(1), ui.Rule)
	if u.ButtonLeft(&bar, "All tests", false) || u.Shortcut(ui.Plain, ebiten.KeyEscape) {
		in.stopWatching()
	}
	if u.ButtonLeft(&bar, "Again", false) {
		in.watch(&w.row)
	}
	w.paused = w.paused != u.ButtonLeft(&bar, "Hold", w.paused)
	w.fast = w.fast != u.ButtonLeft(&bar, "Fast", w.fast)
	bar = bar.Inset(margin, 0)
	u.WriteRight(&bar, w.verdict.text, w.verdict.ink)
	u.Label(bar, w.row.label, ui.Bright)

	in.watchedSteps(w, in.cutTestList(&page))
	if w.row.kind != scenarioRow || w.verdict.ink == ui.Red {
		w.text.draw(u, page.Bottom(math.Round(page.H*0.3)).Inset(0, 4), w.row.details)
	}
	w.pane, w.laidOut = page, in.frames
}

func (in *Inspector) watchedSteps(w *watchedRoute, area ui.Rect) {
	u, current := &in.ui, w.line-w.steps.first
	if w.revealed != w.line {
		w.revealed, w.list.Scroll = w.line, float64(current)*ui.Row-area.H/2
	}
	u.List(area, &w.list, len(w.steps.lines), ui.Row, func(i int, r ui.Rect) {
		ink := ui.Dim
		switch {
		case i < current:
			ink = ui.Bright
		case i == current && w.verdict.ink == ui.Red:
			ink = ui.Red
		case i == current:
			ink = ui.Amber
		}
		if i == current {
			u.Rect(r, ink.Alpha(0.15))
		}
		u.Label(r.Inset(margin, 0), w.steps.lines[i], ink)
	})
}

// drawWatched draws the picture of the route over its pane.
func (in *Inspector) drawWatched(screen *ebiten.Image) {
	w := in.tests.watched
	if w == nil || w.laidOut != in.frames || in.ui.PopupOpen() {
		return
	}
	p, scale := w.pane, in.ui.Scale
	pane := image.Rect(int(p.X*scale), int(p.Y*scale), int((p.X+p.W)*scale), int((p.Y+p.H)*scale)).Add(screen.Bounds().Min)
	if pane = pane.Intersect(screen.Bounds()); !pane.Empty() {
		w.scene.Draw(screen.SubImage(pane).(*ebiten.Image))
	}
}
