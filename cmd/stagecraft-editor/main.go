// Stagecraft-editor opens a project's scripts in the editor, around a grey-box game. It needs none of the game's Go code.
package main

import (
	"github.com/alecthomas/kong"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// options are the command line.
type options struct {
	Path   string  `arg:"" help:"A folder of scripts, or one script file. In an empty or missing folder, a starter project is offered."`
	Sounds string  `type:"existingdir" placeholder:"FOLDER" help:"Where the sound files are. The default is a folder called sounds, sound or audio, in the project's or beside it, or else the project's own."`
	Speed  float64 `placeholder:"UNITS" help:"How far the player walks in a second. The default suits the player's size."`
	Zoom   float64 `placeholder:"FACTOR" help:"How many pixels a unit of the world covers, at a height of 540. The default suits the player's size."`
}

func main() {
	var o options
	ctx := kong.Parse(&o,
		kong.Name("stagecraft-editor"),
		kong.Description("Edit, play and test the scripts of a game, without the game."),
		kong.ShortUsageOnError())
	w, err := newWindow(o, view.Options{Input: (*view.Input).Read})
	ctx.FatalIfErrorf(err)
	ebiten.SetWindowTitle(o.Path + " - Stagecraft")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ctx.FatalIfErrorf(ebiten.RunGame(w))
}
