package main

import (
	"embed"
	"errors"
	"io/fs"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/plugin/inspector/greybox"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

//go:embed offer.yaml starter blank
var files embed.FS

// offer asks which project to make in a folder that has none.
type offer struct {
	folder string
	stage  *stage.Base
	scene  *greybox.Scene
}

func newOffer(folder string, devices view.Options) (*offer, error) {
	o := &offer{folder: folder, stage: headless.NewLightStage(headless.LightOptions{}).Base}
	o.scene = greybox.New(o.stage, devices)
	o.scene.View.Theme.LettersPerSecond = 0
	return o, errors.Join(o.stage.Load(files, "offer.yaml"), o.stage.Set("folder", flow.Text(folder)))
}

// update runs one tick, and reports whether a project has been made. It overwrites no file.
func (o *offer) update() (made bool, err error) {
	o.scene.Update()
	if err := o.stage.Update(); err != nil {
		return false, err
	}
	switch choice := o.stage.Get("choice").Text(); choice {
	case "":
		return false, nil
	case "nothing":
		return false, ebiten.Termination
	default:
		project, _ := fs.Sub(files, choice) // it fails only for a malformed name
		err := os.CopyFS(o.folder, project)
		return err == nil, err
	}
}
