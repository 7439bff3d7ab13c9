package main

import (
	"cmp"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

const (
	radiiASecond  = 14 // the player's speed, unless the command line gives one
	runningFactor = 2.5
	usualRadius   = 8
)

// player walks the entity that a person plays.
type player struct {
	speed float64

	body     *cp.Body
	lent     bool // the body is not declared, and has been made here
	velocity cp.Vector
	steers   bool // the body is to take that velocity
	// The dynamic bodies that the player touches, and touched after the step before.
	shoved, shovedBefore []*cp.Body
}

// update comes before each step of the space.
func (p *player) update(g *game) {
	id := headless.PlayerOf(g.stage.Base)
	if id == 0 {
		p.body = nil
		return
	}
	if body := g.stage.OnID(id).Body(); body == nil || body.Kind() == flow.Static {
		p.lendBody(g, id)
	} else if own := cpspace.Unwrap(body); own != p.body {
		p.take(own)
	}
	speed := cmp.Or(p.speed, radiiASecond*g.scene.PlayerRadius())
	if g.controls.held(keyRun) {
		speed *= runningFactor
	}
	// Once input is locked the player stops, and then the body is left to the scripts.
	p.steers = !g.stage.InputLocked() || p.velocity != cp.Vector{}
	p.velocity = cp.Vector(g.scene.View.Move()).Mult(speed)
}

// take steers a body from within each step. A velocity that is set before it would carry the body into walls.
func (p *player) take(body *cp.Body) {
	p.body, p.lent = body, false
	body.SetVelocityUpdateFunc(func(*cp.Body, cp.Vector, float64, float64) {
		if body == p.body && p.steers {
			body.SetVelocityVector(p.velocity)
		}
	})
}

// lendBody gives the player a dynamic body of its declared shape, so that solids stop it.
func (p *player) lendBody(g *game, id flow.EntityID) {
	shape := flow.Shape{Circle: usualRadius}
	if declared := g.parts.Engine.TemplateOf(g.parts.Engine.Entity(id)).Spec.Shape; declared != nil {
		shape = *declared
	}
	body := g.newBody(shape, g.stage.OnID(id).Position())
	if g.report(g.stage.OnID(id).SetBody(body)) {
		p.take(cpspace.Unwrap(body))
		p.lent = true
	}
}

func (g *game) newBody(shape flow.Shape, at flow.Vec) physics.Body {
	var figure sense.Figure
	figure.SetShape(shape)
	return g.bodies.NewBody(flow.Body{}, figure.BodyPieces(), physics.Pose{At: at})
}

// followEdits comes after a reload, which may have declared a player or given it another shape.
func (p *player) followEdits(g *game) {
	if id := headless.PlayerOf(g.stage.Base); id != 0 && p.lent && cpspace.Unwrap(g.stage.OnID(id).Body()) == p.body {
		p.lendBody(g, id)
	}
}

// stopShoved stops what the player has stopped pushing. The space has no drag, so a crate would slide on for ever.
func (p *player) stopShoved() {
	p.shoved, p.shovedBefore = p.shovedBefore[:0], p.shoved
	if p.body != nil && p.velocity != (cp.Vector{}) {
		p.body.EachArbiter(func(contact *cp.Arbiter) {
			if _, other := contact.Bodies(); other.GetType() == cp.BODY_DYNAMIC {
				p.shoved = append(p.shoved, other)
			}
		})
	}
	for _, body := range p.shovedBefore {
		if !slices.Contains(p.shoved, body) {
			body.SetVelocity(0, 0)
			body.SetAngularVelocity(0)
		}
	}
}
