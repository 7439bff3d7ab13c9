// Minimal is a whole game: walk into the ring with the arrow keys, and a cutscene plays.
package main

import (
	"embed"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

//go:embed scripts
var files embed.FS

type game struct {
	space *cp.Space
	stage *plugin.Stage
	view  *view.View
}

func (g *game) Update() error {
	g.view.Update()
	g.space.Step(1.0 / 60)
	return g.stage.Update()
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{Y: 60})
	camera := g.view.GeoM(screen)
	for name, radius := range map[string]float64{"hero": 10, "shrine": 60} {
		entity, _ := g.stage.Named(name)
		at := g.stage.On(entity).Position()
		x, y := camera.Apply(at.X, at.Y)
		vector.StrokeCircle(screen, float32(x), float32(y), float32(radius*camera.Element(0, 0)), 2, color.White, true)
	}
	g.view.Draw(screen)
}

func (g *game) Layout(int, int) (int, int) { return 640, 480 }

func main() {
	world, space := ecs.NewWorld(), cp.NewSpace()
	stage := plugin.New(&world, plugin.Options{Space: space})
	if err := stage.Load(files, "scripts"); err != nil {
		log.Fatal(err)
	}
	g := &game{space, stage, view.New(stage, view.Options{})}

	body := space.AddBody(cp.NewBody(1, cp.INFINITY))
	space.AddShape(cp.NewCircle(body, 10, cp.Vector{}))
	body.SetPosition(cp.Vector{X: 120, Y: 240})
	body.SetVelocityUpdateFunc(func(*cp.Body, cp.Vector, float64, float64) {
		body.SetVelocityVector(cp.Vector(g.view.Move()).Mult(150))
	})
	if err := stage.Attach("hero", world.NewEntity(), plugin.Actor{Body: body}); err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
