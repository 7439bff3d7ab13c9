package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/internal/source"
)

// Buffer is one version of a file that is open in the editor. It never changes.
type Buffer struct {
	*source.File
	Version int32
}

// overlay is the disk as the editor sees it: open buffers stand in for their files. It never changes.
type overlay map[string]*Buffer

// errIrregular refuses pipes and devices, since reading one may never end.
var errIrregular = errors.New("this is not a regular file")

func (o overlay) Open(name string) (fs.File, error) {
	if buffer := o[name]; buffer != nil {
		base := path.Base(name)
		return fstest.MapFS{base: {Data: []byte(buffer.Text)}}.Open(base)
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errIrregular}
	}
	return os.Open(name)
}

// A stamp changes whenever a file does.
type stamp struct {
	buffer         *Buffer
	size, modified int64
}

func (o overlay) stamp(name string) stamp {
	if buffer := o[name]; buffer != nil {
		return stamp{buffer: buffer}
	}
	info, err := os.Stat(name)
	if err != nil {
		return stamp{}
	}
	return stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// A tracker notes each file that is opened through it, so that a change to a map or a tileset can be noticed.
type tracker struct {
	files overlay

	mu     sync.Mutex
	opened map[string]stamp
}

func (t *tracker) Open(name string) (fs.File, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, known := t.opened[name]; !known {
		t.opened[name] = t.files.stamp(name)
	}
	return t.files.Open(name)
}

// outdated reports whether a file has changed since it was opened.
func (t *tracker) outdated(now overlay) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, then := range t.opened {
		if now.stamp(name) != then {
			return true
		}
	}
	return false
}

// within reports whether a path is a folder's own, or that of something in it.
func within(name, folder string) bool {
	rest, found := strings.CutPrefix(name, strings.TrimSuffix(folder, "/"))
	return found && (rest == "" || rest[0] == '/')
}
