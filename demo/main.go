// Demo plays The Dark Hour, a short game whose story is all in assets/council.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/demo/internal/game"
)

func main() {
	var options game.Options
	flag.BoolVar(&options.Silent, "silent", false, "play no sound")
	flag.BoolVar(&options.Watch, "watch", false, "reload assets/council whenever it is edited")
	flag.StringVar(&options.SaveFile, "save", defaultSaveFile(), "the `file` of the quick save")
	flag.Parse()

	g, err := game.New(options)
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("The Dark Hour")
	ebiten.SetWindowSize(game.Width, game.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

// defaultSaveFile returns "" where the user has no folders, as in a browser.
func defaultSaveFile() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "stagecraft-demo", "quick.save")
}
