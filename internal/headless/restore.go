package headless

import (
	"bytes"
	"fmt"
)

// SaveAndRestore saves the game, and restores it into a fresh game, which takes the place of
// the old one. It is an error if the state's hash has changed. The log, the diagnostics and the calls of stand-ins stay.
func (w *World) SaveAndRestore() error {
	var saved bytes.Buffer
	if err := w.Base.Save(&saved); err != nil {
		return err
	}
	hash, reported, project := w.Base.Hash(), len(*w.diagnostics), w.parts.Linked.Project
	paused := w.Base.Paused()
	w.build()
	if err := w.parts.Install(project, nil); err != nil {
		return err
	}
	*w.diagnostics = (*w.diagnostics)[:reported]
	w.Base.SetPaused(paused) // a restore leaves the pause to the game
	if err := w.Base.Restore(&saved); err != nil {
		return err
	}
	if now := w.Base.Hash(); now != hash {
		return fmt.Errorf("a save and a restore have changed the state's hash from %016x to %016x", hash, now)
	}
	return nil
}
