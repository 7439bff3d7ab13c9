package game

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// A slot holds the quick save: in a file or, where there are no files, in memory.
type slot struct {
	path   string
	memory bytes.Buffer
}

func (s *slot) save(stage *plugin.Stage) error {
	if s.path != "" {
		return stage.SaveFile(s.path)
	}
	s.memory.Reset()
	return stage.Save(&s.memory)
}

func (s *slot) load(stage *plugin.Stage) error {
	switch {
	case s.path != "":
		return stage.RestoreFile(s.path)
	case s.memory.Len() == 0:
		return fs.ErrNotExist
	}
	return stage.Restore(bytes.NewReader(s.memory.Bytes()))
}

// bindSaving makes the keys work in cutscenes and in the middle of a sentence too.
func bindSaving(v *view.View) {
	type pad = []ebiten.StandardGamepadButton
	v.Bind(view.Binding{Name: "Save", Keys: []ebiten.Key{ebiten.KeyF5}, Pad: pad{ebiten.StandardGamepadButtonFrontTopLeft}, WhileLocked: true})
	v.Bind(view.Binding{Name: "Load", Keys: []ebiten.Key{ebiten.KeyF9}, Pad: pad{ebiten.StandardGamepadButtonFrontTopRight}, WhileLocked: true})
}

func (g *Game) saveOrLoad() {
	switch w := g.world; {
	case w.view.Pressed("Save"):
		g.tell("Saved", g.slot.save(w.stage))
	case w.view.Pressed("Load"):
		if err := g.slot.load(w.stage); errors.Is(err, fs.ErrNotExist) {
			g.notify("Nothing is saved yet")
		} else {
			g.tell("Loaded", err)
		}
	}
}
