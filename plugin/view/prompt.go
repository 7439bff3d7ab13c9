package view

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// Prompt is the offer to use what the player stands by.
type Prompt struct {
	Entity any      // the game's own handle, such as an ecs.Entity
	At     flow.Vec // where it is on the screen
	Key    string   // the label of the Interact binding
	Text   string   // the interactable's own, translated; may be ""

	// Area is where a click or a tap takes the offer. The piece that draws the prompt fills it in.
	Area image.Rectangle
}

// player returns who interacts, if the player is in control.
func (v *View) player() (stage.Subject, bool) {
	if v.stage.InputLocked() || v.stage.Paused() {
		return stage.Subject{}, false
	}
	return v.findPlayer()
}

// findPlayer returns the entity in the field Player, or else the oldest one tagged Player.
func (v *View) findPlayer() (stage.Subject, bool) {
	if id, given := stageparts.Of(v.stage).ID(v.Player); given {
		return v.stage.OnID(id), true
	}
	if v.players = v.stage.AppendTaggedIDs(v.players[:0], "Player"); len(v.players) == 0 {
		return stage.Subject{}, false
	}
	return v.stage.OnID(v.players[0]), true
}

func (v *View) updatePrompt() {
	if v.Pressed(Interact) || v.pointers.tappedOn(v.prompt.Area) {
		if player, ok := v.player(); ok {
			_ = player.Interact() // a player who has left the stage uses nothing
		}
	}
}

func (v *View) drawPrompt(screen *ebiten.Image) {
	v.prompt, v.promptBadge = Prompt{}, box{}
	player, ok := v.player()
	if !ok || v.Pieces.Prompt == nil {
		return
	}
	if offer, ok := player.Prompt(); ok {
		// Putting a handle into an interface allocates, so that is done only when the entity changes.
		parts := stageparts.Of(v.stage)
		if id, _ := parts.ID(v.prompted); id != offer.Entity {
			v.prompted = parts.Handle(offer.Entity)
		}
		v.prompt = Prompt{Entity: v.prompted, Key: v.Label(Interact), Text: v.stage.Translated(offer.Text)}
		camera := v.transform()
		v.prompt.At.X, v.prompt.At.Y = camera.Apply(offer.At.X, offer.At.Y)
		v.Pieces.Prompt(screen, &v.prompt)
	}
}

// paintPrompt floats the offer above its entity. A finger may be a little off, or on the entity itself.
func (v *View) paintPrompt(screen *ebiten.Image, p *Prompt) {
	em := lineHeight(v.face())
	area := v.badge(screen, p.Key, p.Text, p.At.X, p.At.Y-em, 0, 1)
	p.Area, v.promptBadge = area.rectangle(), area
	if v.device == TouchScreen {
		p.Area = area.inset(-em).rectangle().Union(box{p.At.X - em, p.At.Y - em, 2 * em, 2 * em}.rectangle())
	}
}
