// Demo plays The Dark Hour, a short game whose story is all in assets/council.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/demo/internal/game"
)

func main() {
	var options game.Options
	flag.BoolVar(&options.Silent, "silent", false, "play no sound")
	flag.BoolVar(&options.Watch, "watch", false, "reload assets/council whenever it is edited")
	flag.StringVar(&options.SaveFile, "save", defaultSaveFile(), "the `file` of the quick save")
	flag.StringVar(&options.Language, "language", "", "play in this `language`, en or de, and not in the one that was chosen last")
	flag.Parse()
	options.Folder = scriptsFolder()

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

// scriptsFolder returns what the inspector edits, or "" away from the checkout. A browser edits a copy in memory.
func scriptsFolder() string {
	folder := filepath.Join("assets", "council")
	if _, err := os.Stat(folder); err != nil && runtime.GOOS != "js" {
		return ""
	}
	return folder
}

// defaultSaveFile returns "" where the user has no folders, as in a browser.
func defaultSaveFile() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "stagecraft-demo", "quick.save")
}
