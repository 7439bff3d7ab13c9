// Pictures plays the demo to its end with injected input, and photographs it for the README and the docs.
package main

import (
	"errors"
	"flag"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/demo/internal/game"
	"github.com/stagecraft/stagecraft/flow"
)

// A moment comes some ticks after a condition of the story first holds.
type moment struct {
	name  string
	when  flow.Expr
	ticks int
	pose  *pose // nil leaves the inspector closed
}

type photographer struct {
	*game.Game
	folder  string
	moments []moment
	later   [][]moment // each list is of a playthrough of its own
}

func main() {
	folder := flag.String("folder", "docs/images", "the `folder` to write to")
	flag.Parse()
	story := []moment{
		{"demo-title", "card != ''", 40, nil},
		{"demo-antechamber", "running('Seal')", 120, nil},
		{"demo-cutscene", "beam.alpha > 0", 150, nil},
		{"demo-trial", "running('Plea')", 210, nil},
		{"demo-ending", "running('TheEnd')", 60, nil},
	}
	ebiten.SetWindowVisible(false)
	err := os.MkdirAll(*folder, 0o755)
	if err == nil {
		err = ebiten.RunGame(&photographer{folder: *folder, later: [][]moment{story, inspections()}})
	}
	if err != nil {
		log.Fatal(err)
	}
}

// Update plays on to the next moment, as fast as it can.
func (p *photographer) Update() (err error) {
	if len(p.moments) == 0 {
		if len(p.later) == 0 {
			return ebiten.Termination
		}
		p.moments, p.later = p.later[0], p.later[1:]
		p.Game, err = game.New(game.Options{Silent: true, Tour: true})
		return err
	}
	next := p.moments[0]
	p.moments = p.moments[1:]
	err = p.PlayUntil(next.when)
	for tick := 0; err == nil && tick < next.ticks; tick++ {
		err = p.Game.Update()
	}
	if err != nil {
		return err
	}
	if next.pose != nil {
		next.pose.strike(p.Inspector())
		defer p.Inspector().SetOpen(false)
	}
	return p.take(next.name)
}

func (p *photographer) take(name string) error {
	screen := ebiten.NewImage(game.Width, game.Height)
	p.Game.Draw(screen)
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	file, err := os.Create(filepath.Join(p.folder, name+".png"))
	if err != nil {
		return err
	}
	return errors.Join((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, picture), file.Close())
}

func (p *photographer) Draw(*ebiten.Image) {}

// DrawFinalScreen hides the game's own, after whose first call the inspector would draw only there and not on a picture.
func (p *photographer) DrawFinalScreen(ebiten.FinalScreen, *ebiten.Image, ebiten.GeoM) {}

func (p *photographer) Layout(_, _ int) (width, height int) { return game.Width, game.Height }
