package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// transport is the state of the lower bar: single steps, and scrubbing through the past.
type transport struct {
	stepping bool    // it lets the stage run for one tick
	from     int64   // the tick before that
	past     *moment // what the views show, or nil for the present
}

func (in *Inspector) pause() {
	in.endPreview()
	in.engine.Halted, in.stepping = true, false
}

func (in *Inspector) resume() {
	in.endPreview()
	in.engine.Halted, in.transport = false, transport{}
}

// pauseIfDue pauses after a step or at a breakpoint.
func (in *Inspector) pauseIfDue() {
	if in.stepping && in.engine.Tick != in.from {
		in.pause()
		in.edits++
	}
	if hit, ok := in.journal.TakeHit(); ok {
		in.SetOpen(true)
		in.pause()
		in.edits++
		in.notify("Breakpoint: "+hit.String(), ui.Amber)
		if entry := in.journal.At(hit.ID); entry != nil {
			in.reveal(entry)
		}
	}
}

func (in *Inspector) transportBar(bar ui.Rect) {
	u := &in.ui
	u.Rect(bar, ui.Panel)
	u.Rect(bar.Top(1), ui.Rule)
	bar = bar.Inset(4, 0)
	paused, label := in.engine.Halted, "Pause"
	if paused {
		label = "Resume"
	}
	if u.Button(bar.Left(u.ButtonWidth("Resume")), label, paused) || u.Pressed(keyPause) {
		if paused {
			in.resume()
		} else {
			in.pause()
		}
	}
	moments := in.history.moments
	at := in.history.index(in.past)
	was := at
	if u.ButtonLeft(&bar, "Back", false) {
		at = max(at-1, 0)
	}
	if u.ButtonLeft(&bar, "Step", false) || u.Pressed(keyStep) {
		if in.past != nil {
			at++
		} else {
			in.resume()
			in.stepping, in.from = true, in.engine.Tick
		}
	}
	if in.editing != nil && u.ButtonLeft(&bar, "Restart the level", false) {
		in.editing.afterFrame = in.restartLevel
	}
	status := bar.Right(180).Inset(margin, 0)
	track, last := bar.Inset(14, 0), in.history.index(nil)
	if u.Held(bar) {
		at = int(math.Round(min(max((u.Cursor.X-track.X)/track.W, 0), 1) * float64(last)))
	}
	if at != was {
		in.pause()
		if at < last {
			in.past = moments[at]
		} else {
			in.past = nil
		}
	}
	knob, ink, text := flow.Vec{X: track.X + track.W, Y: track.Centre().Y}, ui.Blue, u.Join("tick ", u.Whole(in.engine.Tick))
	if in.listHeld {
		text = u.Join("list held still, ", text)
	}
	if in.engine.Paused {
		text = "the game has paused itself"
	}
	if in.preview.shown != nil {
		text, ink = "paused for the preview", ui.Amber
	}
	if in.past != nil {
		knob.X, ink = track.X+track.W*float64(at)/float64(last), ui.Violet
		text = u.Join("tick ", u.Whole(in.past.state.Tick), ", ", in.seconds(in.history.ticks-in.past.ticks), " back")
	}
	u.Rect(ui.Rect{X: track.X, Y: knob.Y - 1.5, W: track.W, H: 3}, ui.Rule)
	u.Rect(ui.Rect{X: track.X, Y: knob.Y - 1.5, W: knob.X - track.X, H: 3}, ink.Alpha(0.6))
	u.Disc(knob, 6, ink)
	u.WriteRight(&status, text, ink)
}
