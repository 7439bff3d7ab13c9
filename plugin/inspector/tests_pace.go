package inspector

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// pace is what decides how long each moment shows. Its times are in seconds.
type pace struct {
	due      float64 // how far the route is behind the clock
	hold     float64 // for how long the moment is yet to stand still
	idle     float64 // since the last step, line or cutscene
	lineID   uint64
	lineSeen float64
	playerAt flow.Vec
	choice   int  // that is about to be picked, from 0
	keyDown  bool // see pointAtChoice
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
		w.lineID, w.lineSeen, w.choice = frame.Line.ID, 0, 0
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
			w.hold, w.choice = max(w.hold, 0)+1.2, moment.Choice
			w.scene.Note("the player picks", line.Choices[moment.Choice])
		}
	}
}

// pointAtChoice is the input of the route's view. It taps the down arrow until the option that is to be picked is lit.
func (w *watchedRoute) pointAtChoice(input *view.Input) {
	shown, _ := w.scene.View.Dialogue()
	if w.keyDown = !w.keyDown && w.hold > 0 && shown.ID == w.lineID && shown.Selected < w.choice; w.keyDown {
		input.Keys = append(input.Keys, ebiten.KeyArrowDown)
	}
}
