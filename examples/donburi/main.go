// Donburi is a game on a donburi world, with no physics. Walk with the arrow keys, and talk with E. F5 saves, F9 loads,
// and F1 opens the editor, which finds the script if the game is run from this folder.
package main

import (
	"embed"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	"github.com/stagecraft/stagecraft/adapters/donburiworld"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

//go:embed ferry.yaml
var files embed.FS

type disc struct {
	Radius float64
	Colour color.RGBA
}

// The game's components.
var (
	position = donburi.NewComponentType[math.Vec2]()
	sprite   = donburi.NewComponentType[disc]()
)

// sprites are by prefab.
var sprites = map[string]disc{"Coin": {6, color.RGBA{240, 200, 60, 255}}, "": {12, color.RGBA{120, 170, 220, 255}}}

type game struct {
	world  donburi.World
	hero   donburi.Entity
	stage  *stage.Stage[donburi.Entity]
	view   *view.View
	editor *inspector.Inspector
}

// growth is the fields of the action grow.
type growth struct {
	Who donburi.Entity
	By  float64
}

func newGame(options view.Options) (*game, error) {
	world := donburi.NewWorld()
	g := &game{world: world, hero: world.Create(position, sprite)}
	position.SetValue(world.Entry(g.hero), math.Vec2{X: 120, Y: 240})
	sprite.SetValue(world.Entry(g.hero), disc{10, color.RGBA{240, 240, 240, 255}})

	// This joins the stage to the game.
	g.stage = stage.New(donburiworld.New(world, position), stage.Options[donburi.Entity]{
		Dress: func(made stage.Made[donburi.Entity]) {
			look := sprites[made.Prefab]
			donburi.Add(world.Entry(made.Entity), sprite, &look)
		},
	})
	g.view = view.New(g.stage, options)
	stage.Action(g.stage, "grow", g.grow)
	if err := g.stage.Load(files, "ferry.yaml"); err != nil {
		return nil, err
	}
	g.editor = inspector.New(g.stage, inspector.Options{Folder: "ferry.yaml"})
	g.addSaving()
	return g, g.stage.Attach("hero", g.hero, stage.Actor{})
}

func (g *game) addSaving() {
	g.view.Bind(view.Binding{Name: "Save", Keys: []ebiten.Key{ebiten.KeyF5}, WhileLocked: true})
	g.view.Bind(view.Binding{Name: "Load", Keys: []ebiten.Key{ebiten.KeyF9}, WhileLocked: true})
	stage.Keep(g.stage, "look",
		func() disc { return *sprite.Get(g.world.Entry(g.hero)) },
		func(saved disc) { sprite.SetValue(g.world.Entry(g.hero), saved) })
}

func (g *game) saveOrLoad() error {
	switch {
	case g.view.Pressed("Save"):
		return g.stage.SaveFile("ferry.save")
	case g.view.Pressed("Load"):
		return g.stage.RestoreFile("ferry.save")
	}
	return nil
}

func (g *game) grow(_ stage.Call[donburi.Entity], fields growth) flow.Status {
	sprite.Get(g.world.Entry(fields.Who)).Radius += fields.By
	return flow.Done
}

func (g *game) Update() error {
	g.editor.Update()
	g.view.Update()
	if err := g.saveOrLoad(); err != nil {
		log.Print(err)
	}
	at := position.Get(g.world.Entry(g.hero))
	if !g.stage.Paused() {
		*at = at.Add(math.Vec2(g.view.Move()).MulScalar(2.5))
	}
	g.view.Look(flow.Vec(*at), 1) // your camera's centre and zoom
	return g.stage.Update()
}

func (g *game) Draw(screen *ebiten.Image) {
	camera := g.view.GeoM(screen)
	g.drawWorld(screen, camera)
	g.view.Draw(screen)
	g.editor.Draw(screen, camera)
}

func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	g.editor.DrawFinalScreen(screen, offscreen, geoM)
}

func (g *game) drawWorld(screen *ebiten.Image, camera ebiten.GeoM) {
	screen.Fill(color.Gray{Y: 50})
	zoom := camera.Element(0, 0)
	bank, _ := camera.Apply(450, 0)
	vector.FillRect(screen, float32(bank), 0, float32(90*zoom), 480, color.RGBA{30, 60, 110, 255}, false)
	for entry := range sprite.Iter(g.world) {
		at, look := position.Get(entry), sprite.Get(entry)
		x, y := camera.Apply(at.X, at.Y)
		vector.FillCircle(screen, float32(x), float32(y), float32(look.Radius*zoom), look.Colour, true)
	}
}

func (g *game) Layout(int, int) (int, int) { return 640, 480 }

func main() {
	g, err := newGame(view.Options{})
	if err == nil {
		ebiten.SetWindowSize(960, 720)
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
