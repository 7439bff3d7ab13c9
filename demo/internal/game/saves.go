package game

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/quasilyte/gdata/v2"

	"github.com/stagecraft/stagecraft/plugin"
)

// A slot holds the player's one save and, since that is no part of a save, their language.
type slot interface {
	exists() bool
	save(stage *plugin.Stage) error
	// load returns fs.ErrNotExist if nothing is saved.
	load(stage *plugin.Stage) error
	// language returns "" if none is kept.
	language() string
	keepLanguage(name string) error
}

func newSlot(path string) slot {
	if path == "" {
		return storedSlot{}
	}
	return fileSlot(path)
}

// A fileSlot is the path of a file, which a save replaces whole or not at all.
type fileSlot string

func (s fileSlot) exists() bool {
	_, err := os.Stat(string(s))
	return err == nil
}

func (s fileSlot) save(stage *plugin.Stage) error { return stage.SaveFile(string(s)) }

func (s fileSlot) load(stage *plugin.Stage) error { return stage.RestoreFile(string(s)) }

func (s fileSlot) language() string {
	name, _ := os.ReadFile(string(s) + ".language")
	return string(name)
}

func (s fileSlot) keepLanguage(name string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(string(s)), 0o755), os.WriteFile(string(s)+".language", []byte(name), 0o644))
}

// A storedSlot is wherever the platform keeps a game's data. In a browser that is local storage, which holds only text,
// so the save is in base64.
type storedSlot struct{}

const storedObject, storedSave, storedLanguage = "saves", "quick", "language"

func openStorage() (*gdata.Manager, error) {
	return gdata.Open(gdata.Config{AppName: "stagecraft-demo"})
}

// readStored returns nil if nothing is stored under a name.
func readStored(name string) ([]byte, error) {
	storage, err := openStorage()
	if err != nil {
		return nil, err
	}
	return storage.LoadObjectProp(storedObject, name)
}

func writeStored(name string, text []byte) (err error) {
	storage, err := openStorage()
	if err != nil {
		return err
	}
	// A browser whose storage is full throws an exception, which reaches Go as a panic.
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("nothing was saved: %v", thrown)
		}
	}()
	return storage.SaveObjectProp(storedObject, name, text)
}

func (storedSlot) exists() bool {
	encoded, _ := readStored(storedSave)
	return encoded != nil
}

func (storedSlot) save(stage *plugin.Stage) error {
	var data bytes.Buffer
	if err := stage.Save(&data); err != nil {
		return err
	}
	return writeStored(storedSave, base64.StdEncoding.AppendEncode(nil, data.Bytes()))
}

func (storedSlot) load(stage *plugin.Stage) error {
	encoded, err := readStored(storedSave)
	if err != nil {
		return err
	}
	if encoded == nil {
		return fs.ErrNotExist
	}
	return stage.Restore(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)))
}

func (storedSlot) language() string {
	name, _ := readStored(storedLanguage)
	return string(name)
}

func (storedSlot) keepLanguage(name string) error { return writeStored(storedLanguage, []byte(name)) }

// canSave is false at the title, where a save would only replace the player's progress with none.
func (g *Game) canSave() bool {
	return g.world.stage.Tick() > 0 && !g.world.stage.Running("Title")
}

func (g *Game) save() {
	if !g.canSave() {
		g.notify("There is nothing to save yet")
		return
	}
	g.tell("Saved", g.slot.save(g.world.stage))
}

// load reports whether the game is where the save was made. Otherwise nothing has changed.
func (g *Game) load() bool {
	err := g.slot.load(g.world.stage)
	if errors.Is(err, fs.ErrNotExist) {
		g.notify("Nothing is saved yet")
	} else {
		g.tell("Loaded", err)
	}
	return err == nil
}
