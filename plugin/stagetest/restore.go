package stagetest

import (
	"bytes"
	"fmt"
)

// SaveAndRestore saves the game, and restores it into a fresh arche world, space and stage, which take the place of
// the old ones. It is an error if the state's hash has changed. The log, the diagnostics and the calls of stand-ins stay.
func (w *World) SaveAndRestore() error {
	var saved bytes.Buffer
	if err := w.Stage.Save(&saved); err != nil {
		return err
	}
	hash, reported, project := w.Stage.Hash(), len(w.Diagnostics), w.parts.Linked.Project
	w.build()
	if err := w.parts.Install(project, nil); err != nil {
		return err
	}
	w.Diagnostics = w.Diagnostics[:reported]
	if err := w.Stage.Restore(&saved); err != nil {
		return err
	}
	if now := w.Stage.Hash(); now != hash {
		return fmt.Errorf("a save and a restore have changed the state's hash from %016x to %016x", hash, now)
	}
	return nil
}
