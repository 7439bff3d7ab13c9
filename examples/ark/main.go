// Ark is a game on an Ark world with cp physics. Walk with the arrow keys, and pull the lever with E.
package main

import (
	"embed"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/ark/ecs"

	"github.com/stagecraft/stagecraft/adapters/arkworld"
	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

//go:embed vault.yaml
var files embed.FS

// The game's components.
type (
	position struct{ X, Y float64 }
	sprite   struct {
		Width, Height float64
		Colour        color.RGBA
	}
)

var sprites = map[string]sprite{
	"hero":  {20, 20, color.RGBA{240, 240, 240, 255}},
	"lever": {8, 28, color.RGBA{220, 90, 70, 255}},
	"gate":  {16, 480, color.RGBA{130, 140, 160, 255}},
	"vault": {70, 70, color.RGBA{150, 120, 40, 255}},
}

type game struct {
	space   *cp.Space
	hero    *cp.Body
	heroAt  func() *position
	visible *ecs.Filter2[position, sprite]
	stage   *stage.Stage[ecs.Entity]
	view    *view.View
}

func newGame(options view.Options) (*game, error) {
	world, space := ecs.NewWorld(), cp.NewSpace()
	g := &game{space: space, hero: space.AddBody(cp.NewBody(1, cp.INFINITY)), visible: ecs.NewFilter2[position, sprite](world)}
	space.AddShape(cp.NewCircle(g.hero, 10, cp.Vector{}))
	g.hero.SetPosition(cp.Vector{X: 120, Y: 240})
	// A velocity that is set here, inside the step, is still stopped by walls.
	g.hero.SetVelocityUpdateFunc(func(body *cp.Body, _ cp.Vector, _, _ float64) {
		body.SetVelocityVector(cp.Vector(g.view.Move()).Mult(150))
	})
	look, looks, positions := sprites["hero"], ecs.NewMap[sprite](world), ecs.NewMap[position](world)
	hero := ecs.NewMap2[position, sprite](world).NewEntity(&position{}, &look)
	g.heroAt = func() *position { return positions.Get(hero) }

	// This is all that joins the stage to the game.
	bodies := cpspace.New(space)
	g.stage = stage.New(arkworld.New[position](world), stage.Options[ecs.Entity]{
		Physics: bodies,
		Dress:   func(made stage.Made[ecs.Entity]) { look := sprites[made.Name()]; looks.Add(made.Entity, &look) },
	})
	g.view = view.New(g.stage, options)
	if err := g.stage.Load(files, "vault.yaml"); err != nil {
		return nil, err
	}
	return g, g.stage.Attach("hero", hero, stage.Actor{Body: bodies.Wrap(g.hero)})
}

func (g *game) Update() error {
	g.view.Update()
	g.space.Step(1.0 / 60)
	*g.heroAt() = position(g.hero.Position())
	return g.stage.Update()
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{Y: 50})
	camera := g.view.GeoM(screen)
	zoom := camera.Element(0, 0)
	for query := g.visible.Query(); query.Next(); {
		at, look := query.Get()
		x, y := camera.Apply(at.X-look.Width/2, at.Y-look.Height/2)
		vector.StrokeRect(screen, float32(x), float32(y), float32(look.Width*zoom), float32(look.Height*zoom), 3, look.Colour, true)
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
