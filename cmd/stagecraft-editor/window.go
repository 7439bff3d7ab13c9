package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// window is the ebiten.Game. It shows the offer of a starter project, if there is no project yet, and then the game.
type window struct {
	options options
	devices view.Options // its Input and its Speaker
	offer   *offer
	game    *game
}

func newWindow(o options, devices view.Options) (*window, error) {
	if !(o.Speed >= 0 && o.Speed <= 1e6 && o.Zoom >= 0 && o.Zoom <= 1e3) {
		return nil, errors.New("--speed must be from 0 to 1000000, and --zoom from 0 to 1000")
	}
	w := &window{options: o, devices: devices}
	empty, err := hasNoScripts(o.Path)
	switch {
	case err != nil:
	case empty:
		w.offer, err = newOffer(o.Path, devices)
	default:
		w.game, err = newGame(o, devices)
	}
	return w, err
}

// hasNoScripts reports whether a path is a folder that is missing, or holds no script file.
func hasNoScripts(path string) (bool, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && !script.IsScript(filepath.ToSlash(path)) {
		return true, nil
	}
	if err != nil || !info.IsDir() {
		return false, err
	}
	files, _ := script.ReadFiles(level.Disk{}, rootOf(path)) // that there are none is its one problem
	return len(files) == 0, nil
}

// rootOf returns a path as package script takes it.
func rootOf(path string) string { return filepath.ToSlash(filepath.Clean(path)) }

// soundsFolder returns where a project's clips are.
func (o options) soundsFolder() string {
	if o.Sounds != "" {
		return o.Sounds
	}
	project := o.Path
	if !isFolder(project) {
		project = filepath.Dir(project)
	}
	var usual []string
	for _, parent := range []string{".", ".."} {
		for _, name := range []string{"sounds", "sound", "audio"} {
			usual = append(usual, filepath.Join(project, parent, name))
		}
	}
	if at := slices.IndexFunc(usual, isFolder); at >= 0 {
		return usual[at]
	}
	return project
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Update runs one frame.
func (w *window) Update() error {
	if w.game != nil {
		return w.game.update()
	}
	made, err := w.offer.update()
	if made {
		w.game, err = newGame(w.options, w.devices)
	}
	return err
}

// Draw draws one frame.
func (w *window) Draw(screen *ebiten.Image) {
	if w.game != nil {
		w.game.draw(screen)
	} else {
		w.offer.scene.Draw(screen)
	}
}

// Layout gives the screen the window's own pixels.
func (*window) Layout(width, height int) (int, int) {
	density := ebiten.Monitor().DeviceScaleFactor()
	return max(int(float64(width)*density), 1), max(int(float64(height)*density), 1)
}
