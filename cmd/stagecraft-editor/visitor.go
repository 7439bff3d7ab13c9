package main

import (
	"errors"
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/plugin/inspector/greybox"
	"github.com/stagecraft/stagecraft/stage"
)

// visitorRadius lets the visitor through a corridor of one 16-unit tile.
const visitorRadius = 6

// manageVisitor adds the visitor to a world that has places and no player, and takes it away when a player comes.
func (g *game) manageVisitor() {
	if g.visitor != nil && g.visitor.Removed() {
		g.visitor = nil
	}
	if g.visitor != nil {
		switch visitor := g.stage.On(g.visitor); {
		case visitor.ID() == 0: // after a restore of a save without it, it starts afresh in the next tick
		case g.hasOtherPlayer(visitor.ID()):
			g.report(visitor.Despawn())
		case !visitor.Tagged(headless.PlayerTag):
			g.report(errors.Join(visitor.Tag(headless.PlayerTag), visitor.Teleport(g.visitorStart)))
		}
		return
	}
	// The first tick may bring the player.
	if g.stage.Tick() == 0 || headless.PlayerOf(g.stage.Base) != 0 || g.declaresPlayer() {
		return
	}
	if middle, hasPlaces := greybox.Middle(g.stage); hasPlaces {
		g.visitor, g.visitorStart = &headless.LightEntity{}, g.freePlaceNear(middle)
		actor := stage.Actor{Key: "visitor", Body: g.newBody(flow.Shape{Circle: visitorRadius}, g.visitorStart)}
		g.report(g.stage.Attach("", g.visitor, actor))
		g.report(g.stage.On(g.visitor).Tag(headless.PlayerTag))
		g.scene.Note("no player", "no entity is tagged Player, so you walk as a stand-in")
	}
}

func (g *game) hasOtherPlayer(visitor flow.EntityID) bool {
	var few [4]flow.EntityID
	return slices.ContainsFunc(g.stage.AppendTaggedIDs(few[:0], headless.PlayerTag), func(id flow.EntityID) bool { return id != visitor })
}

// declaresPlayer reports whether the main level has a player, who may be gone for now, as after a game over.
func (g *game) declaresPlayer() bool {
	return headless.HasPlayer(g.parts.Engine.Program.Levels.List[0].Entities)
}

// freePlaceNear goes outwards along a spiral until it is clear of all bodies and volumes. If no such place is near, it
// returns the middle.
func (g *game) freePlaceNear(middle flow.Vec) (at flow.Vec) {
	const tries, goldenAngle = 2000, 2.4
	for i := range tries {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		distance := visitorRadius * math.Sqrt(float64(i))
		at = flow.Vec{X: middle.X + cos*distance, Y: middle.Y + sin*distance}
		if g.space.PointQueryNearest(cp.Vector(at), visitorRadius, cp.SHAPE_FILTER_ALL).Shape == nil && !g.nearVolume(at) {
			return at
		}
	}
	return middle
}

// nearVolume reports whether a player at a point would reach into the circle around a volume.
func (g *game) nearVolume(at flow.Vec) bool {
	for entity := range g.parts.Engine.Entities.All() {
		if volume, pose := g.parts.Host.Outline(entity.ID, sense.Volume); volume != nil && pose.At.Near(sense.Vec(at), volume.Radius()+visitorRadius) {
			return true
		}
	}
	return false
}
