// Donburi is a game on a donburi world, with no physics. Walk with the arrow keys, and talk with E.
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
	world donburi.World
	hero  donburi.Entity
	stage *stage.Stage[donburi.Entity]
	view  *view.View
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

	// This is all that joins the stage to the game.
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
	return g, g.stage.Attach("hero", g.hero, stage.Actor{})
}

func (g *game) grow(_ stage.Call[donburi.Entity], fields growth) flow.Status {
	sprite.Get(g.world.Entry(fields.Who)).Radius += fields.By
	return flow.Done
}

func (g *game) Update() error {
	g.view.Update()
	at := position.Get(g.world.Entry(g.hero))
	*at = at.Add(math.Vec2(g.view.Move()).MulScalar(2.5))
	return g.stage.Update()
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{Y: 50})
	vector.FillRect(screen, 450, 0, 90, 480, color.RGBA{30, 60, 110, 255}, false)
	for entry := range sprite.Iter(g.world) {
		at, look := position.Get(entry), sprite.Get(entry)
		vector.FillCircle(screen, float32(at.X), float32(at.Y), float32(look.Radius), look.Colour, true)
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
