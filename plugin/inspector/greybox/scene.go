// Package greybox shows a stage that has no art: its solids, volumes and entities as plain shapes with their names, seen
// from above, under all that a view draws. It is the picture of stagecraft-editor, and of the routes that the editor plays.
package greybox

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

// Scene draws one stage, with a camera that follows the player. Set its fields at any time.
type Scene struct {
	View *view.View
	// Zoom is how many pixels a unit of the world covers, on a screen that is 540 high. At 0 it suits the player's size.
	Zoom float64
	// Help is a line at the bottom of the screen, such as which keys do what. Alert is a red line at the top.
	Help, Alert string
	// Inspected tells that the stage's inspector is open. The scene then leaves out the names that the inspector shows.
	Inspected bool

	stage  *stage.Base
	parts  *stageparts.Parts
	canvas ui.Canvas
	camera ebiten.GeoM // from the world to the canvas's units

	player   flow.EntityID
	centre   flow.Vec
	centred  bool     // the camera has had something to look at
	lastSeen flow.Vec // where the player last was in the game, and not in a preview
	jump     jump
	notes    []note

	// Memory that is used again.
	figure  sense.Figure
	corners []flow.Vec
	things  []thing
	labels  []ui.Rect
}

// jump is the player's last teleport, which is drawn as an arrow for a while.
type jump struct {
	from, to  flow.Vec
	ticksLeft int
}

const jumpTicks = 60

// New returns a scene with a view of its own.
func New(of stage.Any, options view.Options) *Scene {
	s := &Scene{View: view.New(of, options), stage: stage.BaseOf(of), parts: stageparts.Of(of)}
	s.canvas.Font = ui.NewFont(nil)
	return s
}

// Update takes the place of the view's, and moves the camera.
func (s *Scene) Update() {
	s.followPlayer()
	s.ageNotes()
	s.View.Update()
}

func (s *Scene) followPlayer() {
	const catchUp = 0.15 // the share of its way that the camera goes in a tick
	before := s.player
	s.jump.ticksLeft--
	if s.player = headless.PlayerOf(s.stage); s.player == 0 {
		if !s.centred {
			s.centre, s.centred = Middle(s.stage)
		}
		return
	}
	at := s.parts.Shown().Host.Pose(s.player).At
	s.View.Player = s.parts.Handle(s.player)
	if !s.stage.Previewing() {
		if way := sense.Vec(at).Sub(sense.Vec(s.lastSeen)); s.centred && s.player == before && way.Length() > 2*s.PlayerRadius() {
			s.jump = jump{s.lastSeen, at, jumpTicks}
		}
		s.lastSeen = at
	}
	if !s.centred {
		s.centre, s.centred = at, true
	}
	s.centre.X += (at.X - s.centre.X) * catchUp
	s.centre.Y += (at.Y - s.centre.Y) * catchUp
}

// Middle returns the mean position of a stage's entities, if any has one.
func Middle(of stage.Any) (middle flow.Vec, ok bool) {
	parts, count := stageparts.Of(of), 0.0
	for entity := range parts.Engine.Entities.All() {
		if entity.ID != 0 && parts.Host.Placement(entity.ID).Parts != nil {
			at := parts.Host.Pose(entity.ID).At
			count++
			middle.X += (at.X - middle.X) / count
			middle.Y += (at.Y - middle.Y) / count
		}
	}
	return middle, count > 0
}

// PlayerRadius returns how far the player's shape reaches from its position. Without a shape that is 8.
func (s *Scene) PlayerRadius() float64 {
	if s.player == 0 {
		return 8
	}
	return cmp.Or(s.shapeOf(s.player).Radius(), 8)
}

// FittingZoom returns the zoom that suits the player's size.
func (s *Scene) FittingZoom() float64 { return 12 / s.PlayerRadius() }

// Draw fills the screen with the world and the view, and returns the transform from the world to the screen.
func (s *Scene) Draw(screen *ebiten.Image) ebiten.GeoM {
	const height = 540
	c, bounds := &s.canvas, screen.Bounds()
	s.View.Look(s.centre, cmp.Or(s.Zoom, s.FittingZoom())*float64(bounds.Dy())/height)
	camera := s.View.GeoM(screen)

	c.Scale = max(math.Floor(4*float64(bounds.Dy())/height)/4, 1)
	s.camera = camera
	s.camera.Translate(-float64(bounds.Min.X), -float64(bounds.Min.Y))
	s.camera.Scale(1/c.Scale, 1/c.Scale)
	area := ui.Rect{W: float64(bounds.Dx()) / c.Scale, H: float64(bounds.Dy()) / c.Scale}

	c.Clear(area)
	s.drawWorld(area)
	c.Draw(screen)
	s.View.Draw(screen)
	c.Clear(area)
	s.drawNotes(area)
	c.Draw(screen)
	return camera
}
