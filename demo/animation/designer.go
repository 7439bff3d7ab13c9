package main

import (
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/stagecraft/stagecraft/demo/internal/game"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

// ticksInFrame is how many of the game's ticks one frame of the film lasts.
const ticksInFrame = 6

// designer works the editor, and keeps the frames that show it.
type designer struct {
	game   *game.Game
	screen *ebiten.Image
	mouse  inspector.Input
	frames []*image.RGBA
	err    error // the first
}

// perform is the film's script. Its points are pixels of the game's screen.
func (d *designer) perform(folder string) error {
	d.check(d.game.PlayUntil("in_state(bram, 'Sergeant', 'Stunned')"))
	d.open("Seq.Composition.CouncilTrial")
	d.mouse.Cursor = flow.Vec{X: 551, Y: 370}
	d.click() // opens the wreck in place
	d.mouse.Cursor = flow.Vec{X: 400, Y: 331}
	d.dragTo(730, 331, 28)
	d.dragTo(620, 331, 8)
	d.moveTo(683, 439, 4)
	d.dragTo(636, 439, 8) // the ship reaches the rocks sooner
	d.wait(6)
	if text, err := os.ReadFile(filepath.Join(folder, "trial.yaml")); err != nil || strings.Contains(string(text), "{at: 7.5s, value: [180, 506]}") {
		d.err = errors.Join(d.err, err, errors.New("the drag has missed its key; the editor's layout must have changed"))
	}

	d.open("Sergeant")
	d.mouse.Cursor = flow.Vec{X: 560, Y: 440}
	d.play(18)
	d.open("Footprints")
	d.play(18)
	return d.err
}

func (d *designer) check(err error) {
	if d.err == nil {
		d.err = err
	}
}

// open finds a script by its name, unfilmed.
func (d *designer) open(script string) {
	in := d.game.Inspector()
	in.SetOpen(true)
	for _, input := range []inspector.Input{
		{}, {Keys: []ebiten.Key{ebiten.KeyF}, Ctrl: true}, {}, {Text: []rune(script)}, {}, {Keys: []ebiten.Key{ebiten.KeyEnter}}, {}, {},
	} {
		in.UpdateWith(input)
		d.game.Draw(d.screen)
	}
}

func (d *designer) click() {
	for _, d.mouse.Down = range []bool{false, true, false} {
		d.game.Inspector().UpdateWith(d.mouse)
	}
}

// wait films the editor alone. The game's own Update would read the real mouse, and so end a drag.
func (d *designer) wait(frames int) {
	for range frames {
		d.game.Inspector().UpdateWith(d.mouse)
		d.game.Inspector().UpdateWith(d.mouse) // which shows what the first has changed
		d.check(d.game.Stage().Update())
		d.film()
	}
}

// play films the game as it goes on.
func (d *designer) play(frames int) {
	for range frames {
		for range ticksInFrame {
			d.check(d.game.Update())
		}
		d.film()
	}
}

func (d *designer) moveTo(x, y float64, frames int) {
	from := d.mouse.Cursor
	for i := range frames {
		share := (1 - math.Cos(math.Pi*float64(i+1)/float64(frames))) / 2
		d.mouse.Cursor = flow.Vec{X: from.X + (x-from.X)*share, Y: from.Y + (y-from.Y)*share}
		d.wait(1)
	}
}

func (d *designer) dragTo(x, y float64, frames int) {
	d.mouse.Down = true
	d.wait(1)
	d.moveTo(x, y, frames)
	d.mouse.Down = false
	d.wait(1)
}

// film draws a frame with the mouse's pointer, and keeps it.
func (d *designer) film() {
	d.screen.Clear()
	d.game.Draw(d.screen)
	x, y := float32(d.mouse.Cursor.X), float32(d.mouse.Cursor.Y)
	var pointer vector.Path
	pointer.MoveTo(x, y)
	pointer.LineTo(x, y+17)
	pointer.LineTo(x+5, y+12)
	pointer.LineTo(x+12, y+12)
	pointer.Close()
	var outline vector.DrawPathOptions
	outline.ColorScale.ScaleWithColor(color.Black)
	vector.StrokePath(d.screen, &pointer, &vector.StrokeOptions{Width: 2}, &outline)
	vector.FillPath(d.screen, &pointer, nil, nil)

	frame := image.NewRGBA(d.screen.Bounds())
	d.screen.ReadPixels(frame.Pix)
	d.frames = append(d.frames, frame)
}
