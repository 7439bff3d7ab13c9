// Animation uses the editor in the demo with injected input, and films that for the README.
package main

import (
	"errors"
	"flag"
	"io/fs"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/demo/internal/game"
)

// studio is a game that does all its work in its first Update, since only there can it read what it has drawn.
type studio struct{ file string }

func main() {
	file := flag.String("file", "docs/images/editor.gif", "the `file` to write")
	flag.Parse()
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(studio{*file}); err != nil {
		log.Fatal(err)
	}
}

// Update films the editor at work on a copy of the demo's scripts.
func (s studio) Update() (err error) {
	folder, err := os.MkdirTemp("", "stagecraft-animation")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)                 //nolint:errcheck // it is a temporary folder
	scripts, _ := fs.Sub(assets.FS, "council") // it fails only for a malformed name
	if err := os.CopyFS(folder, scripts); err != nil {
		return err
	}
	g, err := game.New(game.Options{Silent: true, Tour: true, Folder: folder, Language: "en"})
	if err != nil {
		return err
	}
	defer g.Inspector().Close()
	d := &designer{game: g, screen: ebiten.NewImage(game.Width, game.Height)}
	if err := d.perform(folder); err != nil {
		return err
	}
	out, err := os.Create(s.file)
	if err != nil {
		return err
	}
	if err := errors.Join(encode(out, d.frames), out.Close()); err != nil {
		return err
	}
	return ebiten.Termination
}

func (studio) Draw(*ebiten.Image) {}

func (studio) Layout(_, _ int) (width, height int) { return game.Width, game.Height }
