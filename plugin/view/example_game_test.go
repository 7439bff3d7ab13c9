package view_test

import (
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

type Game struct {
	stage *plugin.Stage
	view  *view.View
	dot   *ebiten.Image
}

func (g *Game) Update() error {
	g.view.Update()
	return g.stage.Update()
}

func (g *Game) Draw(screen *ebiten.Image) {
	for _, entity := range g.stage.AppendTagged(nil, "Dot") {
		var op ebiten.DrawImageOptions
		at := g.stage.On(entity).Position()
		op.GeoM.Translate(at.X, at.Y)
		op.GeoM.Concat(g.view.GeoM(screen))
		screen.DrawImage(g.dot, &op)
	}
	g.view.Draw(screen)
}

func (g *Game) Layout(width, height int) (int, int) { return width, height }

// A whole game, which shows the cutscenes in its scripts folder.
func Example() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	if err := stage.Load(os.DirFS("."), "scripts"); err != nil {
		log.Fatal(err)
	}
	game := &Game{stage, view.New(stage, view.Options{Sounds: os.DirFS("sounds")}), ebiten.NewImage(16, 16)}
	game.dot.Fill(color.White)
	if err := ebiten.RunGame(game); err != nil {
		log.Fatal(err)
	}
}
