// Pictures plays the demo to its end with injected input, and photographs it for the README.
package main

import (
	"errors"
	"flag"
	"fmt"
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
}

type photographer struct {
	*game.Game
	folder  string
	moments []moment
}

func main() {
	folder := flag.String("folder", "docs/images", "the `folder` to write to")
	flag.Parse()
	g, err := game.New(game.Options{Silent: true, Tour: true})
	if err == nil {
		err = os.MkdirAll(*folder, 0o755)
	}
	if err == nil {
		ebiten.SetWindowVisible(false)
		err = ebiten.RunGame(&photographer{g, *folder, []moment{
			{"title", "card != ''", 40},
			{"antechamber", "running('Seal')", 120},
			{"cutscene", "beam.alpha > 0", 150},
			{"trial", "running('Plea')", 210},
			{"ending", "running('TheEnd')", 60},
		}})
	}
	if err != nil {
		log.Fatal(err)
	}
}

// Update plays on to the next moment, as fast as it can.
func (p *photographer) Update() error {
	const patience = 5 * 60 * 60 // ticks
	if len(p.moments) == 0 {
		return ebiten.Termination
	}
	next := p.moments[0]
	p.moments = p.moments[1:]
	condition, err := p.Stage().Compile(next.when)
	for waited := 0; err == nil && !condition.Holds(); waited++ {
		if waited > patience {
			return fmt.Errorf("the playthrough never came to %s", next.when)
		}
		err = p.Game.Update()
	}
	for tick := 0; err == nil && tick < next.ticks; tick++ {
		err = p.Game.Update()
	}
	if err != nil {
		return err
	}
	return p.take(next.name)
}

func (p *photographer) take(name string) error {
	screen := ebiten.NewImage(game.Width, game.Height)
	p.Game.Draw(screen)
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	file, err := os.Create(filepath.Join(p.folder, "demo-"+name+".png"))
	if err != nil {
		return err
	}
	return errors.Join((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, picture), file.Close())
}

func (p *photographer) Draw(*ebiten.Image) {}
