// Package wholefile writes a file whole or not at all, also if the process or the machine stops half-way.
package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

// The data goes first to a hidden file beside the real one, such as .slot1.saving-4711-123, with the process's id in the name.
const unfinishedMark = ".saving-"

// Write replaces a file, or makes it and its folder.
func Write(path string, data []byte) (err error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	filePrefix := "." + filepath.Base(path) + unfinishedMark
	ownPrefix := fmt.Sprint(filePrefix, os.Getpid(), "-")
	removeUnfinished(dir, filePrefix, ownPrefix)

	file, err := os.CreateTemp(dir, ownPrefix+"*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if old, missing := os.Stat(path); err == nil && missing == nil {
		_ = os.Chmod(file.Name(), old.Mode().Perm()) // some file systems have no modes, which must not cost the file
	}
	if err == nil {
		err = atomic.ReplaceFile(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // if that fails too, a later Write removes it
	}
	return err
}

// removeUnfinished removes what crashes have left in a folder: another process's files for this one, and any that is
// too old to be in use. It does what it can, since that must not keep a game from saving.
func removeUnfinished(dir, filePrefix, ownPrefix string) {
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
		if strings.HasPrefix(name, filePrefix) && !strings.HasPrefix(name, ownPrefix) || isOld(entry) {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}
