package game

import (
	"math"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// The effects are what scripts have asked of the game.
type effects struct {
	emotes []emote
	flash  float64 // of lightning, from 0 to 1
	wish   wish
}

type emote struct {
	who   flow.EntityID
	mark  string
	since int64
}

// A wish is for another playthrough in place of this one.
type wish uint8

const (
	toGoOn wish = iota
	toPlay
	toWatch
	toContinue
)

// earshot is how far from Wren someone may be and still answer her. It is a step more than the range of a Person's prompt.
const earshot = 44

// register gives scripts all that they cannot do by themselves. assets/council/actions.yaml declares the same.
func (w *world) register() {
	plugin.Action(w.stage, "sound", func(_ plugin.Call, p struct{ Clip string }) flow.Status {
		w.view.PlaySound(p.Clip, 1)
		return flow.Done
	})
	plugin.Action(w.stage, "emote", func(_ plugin.Call, p struct {
		Who  ecs.Entity
		Mark string
	}) flow.Status {
		w.emotes = append(w.emotes, emote{w.stage.On(p.Who).ID(), p.Mark, w.stage.Tick()})
		return flow.Done
	})
	for name, wish := range map[string]wish{"restart": toPlay, "watch": toWatch, "continue_game": toContinue} {
		plugin.Action(w.stage, name, func(plugin.Call, struct{}) flow.Status {
			w.wish = wish
			return flow.Done
		})
	}
	plugin.Function(w.stage, "within_earshot", func(p struct{ Of ecs.Entity }) bool {
		return w.body.Position().Distance(cp.Vector(w.stage.On(p.Of).Position())) <= earshot
	})
	plugin.Track(w.stage, "lightning", func(cue cinematics.Cue, p struct{ Strength float64 }) {
		w.flash = 0
		if !cue.Last {
			w.flash = p.Strength * math.Exp(-5*cue.Elapsed.Seconds())
		}
	})
}
