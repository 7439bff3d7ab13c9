// Plain is a game with no ECS and no physics engine: its entities are structs, and resolv finds their collisions.
// Walk with the arrow keys, and dismiss a line with E.
package main

import (
	"embed"
	"image/color"
	"log"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/solarlune/resolv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

//go:embed yard.yaml
var files embed.FS

// thing is the game's entity.
type thing struct {
	shape   *resolv.Circle
	removed bool
}

type game struct {
	things   []*thing
	hero     *thing
	contacts []stage.Contact[*thing]
	stage    *stage.Stage[*thing]
	view     *view.View
}

func (g *game) add(string) *thing {
	t := &thing{shape: resolv.NewCircle(0, 0, 10)}
	g.things = append(g.things, t)
	return t
}

func (g *game) remove(t *thing) {
	t.removed = true
	g.things = slices.DeleteFunc(g.things, func(other *thing) bool { return other == t })
}

// move slides a thing along whatever is in its way.
func (g *game) move(t *thing, by flow.Vec) {
	t.shape.MoveVec(resolv.Vector(by))
	for _, other := range g.things {
		if other != t {
			t.shape.MoveVec(t.shape.Intersection(other.shape).MTV)
		}
	}
}

// touching lists the pairs that are no more than a pixel apart.
func (g *game) touching() []stage.Contact[*thing] {
	g.contacts = g.contacts[:0]
	for i, a := range g.things {
		for _, b := range g.things[:i] {
			if a.shape.DistanceTo(b.shape) <= a.shape.Radius()+b.shape.Radius()+1 {
				g.contacts = append(g.contacts, stage.Contact[*thing]{A: a, B: b})
			}
		}
	}
	return g.contacts
}

func newGame(options view.Options) (*game, error) {
	g := &game{}
	g.hero = g.add("")
	g.hero.shape.SetPosition(120, 240)

	// This is all that joins the stage to the game, with ReportContacts in Update.
	g.stage = stage.New(stage.World[*thing]{
		Create: g.add, Remove: g.remove,
		Alive:       func(t *thing) bool { return !t.removed },
		Position:    func(t *thing) (flow.Vec, bool) { return flow.Vec(t.shape.Position()), true },
		SetPosition: func(t *thing, to flow.Vec) { t.shape.SetPosition(to.X, to.Y) },
	}, stage.Options[*thing]{
		OwnCollisions: true,
		Dress:         func(made stage.Made[*thing]) { made.Entity.shape.SetRadius(made.Spec.Shape.Circle) },
		Walk:          func(walk stage.Walk[*thing]) bool { g.move(walk.Entity, walk.Step); return false },
	})
	g.view = view.New(g.stage, options)
	if err := g.stage.Load(files, "yard.yaml"); err != nil {
		return nil, err
	}
	return g, g.stage.Attach("hero", g.hero, stage.Actor{})
}

func (g *game) Update() error {
	g.view.Update()
	steer := g.view.Move()
	g.move(g.hero, flow.Vec{X: 2.5 * steer.X, Y: 2.5 * steer.Y})
	g.stage.ReportContacts(g.touching()...)
	return g.stage.Update()
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{Y: 50})
	for _, t := range g.things {
		at, colour := t.shape.Position(), color.RGBA{130, 150, 180, 255}
		if t == g.hero {
			colour = color.RGBA{240, 240, 240, 255}
		}
		vector.FillCircle(screen, float32(at.X), float32(at.Y), float32(t.shape.Radius()), colour, true)
	}
	g.view.Draw(screen)
}

func (g *game) Layout(int, int) (int, int) { return 640, 480 }

func main() {
	g, err := newGame(view.Options{})
	if err == nil {
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
