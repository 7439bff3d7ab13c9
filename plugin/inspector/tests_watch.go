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

// pace is what decides how long each moment shows. Its times are in seconds.
type pace struct {
	due      float64 // how far the route is behind the clock
	hold     float64 // for how long the moment is yet to stand still
	idle     float64 // since the last step, line or cutscene
	lineID   uint64
	lineSeen float64
	playerAt flow.Vec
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
		w.stage, w.scene = world.Base, greybox.New(world.Base, view.Options{Input: func(*view.Input) {}})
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
	w.hold, in.tests.watched = max(w.hold, 0.5), w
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

// play lets one frame's time pass.
func (w *watchedRoute) play() {
	const mostMoments = 2000 // in a frame, whatever the scenario does
	seconds := 1 / float64(max(ebiten.TPS(), 30))
	if w.fast {
		seconds *= 4
	}
	w.due += seconds
	for i := 0; i < mostMoments && w.due > 0; i++ {
		tick := 1 / float64(w.stage.TickRate())
		if w.hold > 0 || w.verdict.text != "" {
			w.hold, w.due = w.hold-tick, w.due-tick
			w.scene.Update()
		} else {
			w.advance()
		}
	}
	w.due = min(w.due, 0)
}

// advance goes to the next moment, and works out how long that shows.
func (w *watchedRoute) advance() {
	moment, more := w.next()
	if !more {
		return
	}
	frame, tick := w.stage.Frame(), 1/float64(w.stage.TickRate())
	if frame.Line.ID != w.lineID {
		w.lineID, w.lineSeen = frame.Line.ID, 0
	}
	before := w.playerAt
	w.line, w.playerAt = moment.Step.Line, w.stage.OnID(headless.PlayerOf(w.stage)).Position()
	switch moment.Kind {
	case headless.AfterTick:
		// Time in which nothing is said and the player stands still passes ever faster, from its second second on.
		if w.idle += tick; frame.Cutscene != "" || len(frame.Subtitles) > 0 || w.playerAt != before {
			w.idle = 0
		}
		w.due, w.lineSeen = w.due-tick/max(w.idle*w.idle/4, 1), w.lineSeen+tick
		w.scene.Update()
	case headless.BeforeStep:
		if w.idle = 0; w.playerAt != before {
			w.hold = 0.8
		}
	case headless.BeforeAnswer:
		const lettersASecond = 40
		line := frame.Line
		w.hold = 0.8 + float64(len([]rune(line.Text)))/lettersASecond - w.lineSeen
		if moment.Choice >= 0 && moment.Choice < len(line.Choices) {
			w.hold = max(w.hold, 0) + 1.2
			w.scene.Note("the player picks", line.Choices[moment.Choice])
		}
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
