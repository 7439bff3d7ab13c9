package inspector_test

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

type Game struct {
	space     *cp.Space
	stage     *plugin.Stage
	inspector *inspector.Inspector
	camera    ebiten.GeoM
}

func (g *Game) Update() error {
	busy := g.inspector.Update()
	if !g.stage.Paused() {
		if !busy {
			g.steerPlayer()
		}
		g.space.Step(1.0 / 60)
	}
	return g.stage.Update()
}

func (g *Game) Draw(screen *ebiten.Image) {
	g.drawWorld(screen)
	g.inspector.Draw(screen, g.camera)
}

func (g *Game) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	g.inspector.DrawFinalScreen(screen, offscreen, geoM)
}

func (g *Game) steerPlayer()            {}
func (g *Game) drawWorld(*ebiten.Image) {}

func Example() {
	world := ecs.NewWorld()
	g := &Game{space: cp.NewSpace()}
	g.stage = plugin.New(&world, plugin.Options{Space: g.space})
	g.inspector = inspector.New(g.stage, inspector.Options{})
	_ = g.stage.Define()

	g.inspector.UpdateWith(inspector.Input{Keys: []ebiten.Key{ebiten.KeyF1, ebiten.KeyF2}})
	fmt.Println(g.inspector.Open(), g.stage.Paused())
	// Output: true true
}

// With the project's folder, the inspector is also an editor.
func ExampleOptions_folder() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	editor := inspector.New(stage, inspector.Options{Folder: "scripts"})
	defer editor.Close()
}
