package stage

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"github.com/stagecraft/stagecraft/internal/save"
)

// Slot is what a menu shows of a save.
type Slot struct {
	Label    string        // as given to Save with Label
	PlayTime time.Duration // see Base.PlayTime
	Game     string        // Options.Game
	Tick     int64
}

// ReadSlot reads the start of a save, and needs no stage. The errors are those of Restore.
func ReadSlot(r io.Reader) (Slot, error) {
	summary, err := save.DecodeSummary(r)
	return Slot{Label: summary.Label, PlayTime: summary.PlayTime, Game: summary.Game, Tick: summary.Tick}, err
}

// ReadSlotFile is ReadSlot from a file.
func ReadSlotFile(path string) (Slot, error) {
	file, err := os.Open(path)
	if err != nil {
		return Slot{}, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return ReadSlot(bufio.NewReader(file))
}

// PlayTime returns how long the game has been played, in all the sessions that led to this one. It counts the ticks, so
// it leaves out pauses and is not changed by the time scale.
func (s *Base) PlayTime() time.Duration {
	return s.playTimeOffset + save.TimeOfTicks(s.engine.Tick, s.TickRate())
}

// A save is written to a hidden file beside its own, such as .slot1.saving-4711-123, with the process's id in the name.
const unfinishedMark = ".saving-"

// replaceFile writes a file whole or not at all.
func replaceFile(path string, data []byte) (err error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	slotPrefix := "." + filepath.Base(path) + unfinishedMark
	ownPrefix := fmt.Sprint(slotPrefix, os.Getpid(), "-")
	removeUnfinished(dir, slotPrefix, ownPrefix)

	file, err := os.CreateTemp(dir, ownPrefix+"*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if old, missing := os.Stat(path); err == nil && missing == nil {
		_ = os.Chmod(file.Name(), old.Mode().Perm()) // some file systems have no modes, which must not cost the save
	}
	if err == nil {
		err = atomic.ReplaceFile(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // if that fails too, a later save removes it
	}
	return err
}

// removeUnfinished removes what crashes have left in a folder: another process's files for this slot, and any that is
// too old to be in use. It does what it can, since that must not keep a game from saving.
func removeUnfinished(dir, slotPrefix, ownPrefix string) {
	isOld := func(entry fs.DirEntry) bool {
		info, err := entry.Info()
		return err == nil && time.Since(info.ModTime()) > time.Minute
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, ".") || !strings.Contains(name, unfinishedMark) {
			continue
		}
		if strings.HasPrefix(name, slotPrefix) && !strings.HasPrefix(name, ownPrefix) || isOld(entry) {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}
