package editor

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"
	"time"

	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/wholefile"
)

// Store is where a project's files are. Their names are as in positions, so they start with the Root.
type Store interface {
	fs.FS
	// Root is the project's folder, or its one file.
	Root() string
	// Write replaces or makes a file, whole or not at all.
	Write(name string, data []byte) error
	Remove(name string) error
}

// Disk is a project on disk. It writes nothing outside the project, wherever links lead.
type Disk struct {
	level.Disk
	// Path is the project's folder, or its one file.
	Path string
}

// Root implements Store.
func (d Disk) Root() string { return filepath.ToSlash(filepath.Clean(d.Path)) }

// Write implements Store.
func (d Disk) Write(name string, data []byte) error {
	path, err := d.inside(name)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only", name) // as version control leaves a file that is not checked out
	}
	return wholefile.Write(path, data)
}

// Remove implements Store.
func (d Disk) Remove(name string) error {
	path, err := d.inside(name)
	if err != nil {
		return err
	}
	return os.Remove(path)
}

// inside returns the real path of a file, or an error if that is not in the project.
func (d Disk) inside(name string) (string, error) {
	root, rootErr := realPath(d.Path)
	path, pathErr := realPath(filepath.FromSlash(name))
	if err := errors.Join(rootErr, pathErr); err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(root, path); err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s is outside %s, and the editor changes nothing there", name, d.Root())
	}
	return path, nil
}

// realPath returns an absolute path without links. Its last parts need not exist.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		resolved, err = realPath(parent)
		resolved = filepath.Join(resolved, filepath.Base(path))
	}
	return resolved, err
}

// Memory is a copy of a project that cannot be written where it is, such as an embedded one in a browser.
type Memory struct {
	fstest.MapFS
	root    string
	changed map[string]bool
}

// NewMemory copies the script files at root, and the maps that they use.
func NewMemory(fsys fs.FS, root string) (*Memory, error) {
	m := &Memory{MapFS: fstest.MapFS{}, root: root, changed: map[string]bool{}}
	project, _ := script.Read(fsys, root) // the session reports its problems
	for _, name := range project.Files {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		m.MapFS[name] = &fstest.MapFile{Data: data}
	}
	return m, nil
}

// Root implements Store.
func (m *Memory) Root() string { return m.root }

// Write implements Store.
func (m *Memory) Write(name string, data []byte) error {
	m.MapFS[name], m.changed[name] = &fstest.MapFile{Data: data}, true
	return nil
}

// Remove implements Store.
func (m *Memory) Remove(name string) error {
	delete(m.MapFS, name)
	delete(m.changed, name)
	return nil
}

// Edited reports whether any file has been written.
func (m *Memory) Edited() bool { return len(m.changed) > 0 }

// Archive returns a zip file of those that have been written.
func (m *Memory) Archive() ([]byte, error) {
	changed := fstest.MapFS{}
	for name := range m.changed {
		changed[name] = &fstest.MapFile{Data: m.MapFS[name].Data, Mode: 0o644, ModTime: time.Now()}
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(w.AddFS(changed), w.Close())
	return archive.Bytes(), err
}
