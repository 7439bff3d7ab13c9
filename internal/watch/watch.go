// Package watch reads a project on disk again whenever its files change.
package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
)

// quiet is how long the files must rest before they are read. An editor's save is several changes,
// between which the file may be empty or missing.
const quiet = 100 * time.Millisecond

// Watcher watches one project. It watches folders and not files, since many editors save by replacing the file.
type Watcher struct {
	notices *fsnotify.Watcher
	root    string
	specs   []flow.Spec
	known   map[string]bool // the project's files and folders
	done    chan struct{}
}

// Start calls changed, on a goroutine of its own, with the project at root after each change.
func Start(root string, specs []flow.Spec, changed func(*script.Project, flow.Diagnostics)) (*Watcher, error) {
	if _, err := os.Stat(root); err != nil {
		return nil, err
	}
	notices, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{notices: notices, root: root, specs: specs, known: map[string]bool{}, done: make(chan struct{})}
	if err := notices.Add(filepath.Dir(absolute(root))); err != nil {
		_ = notices.Close() // the first error says more
		return nil, err
	}
	_, _ = w.read() // only to learn its files
	go w.run(changed)
	return w, nil
}

// Stop returns when changed will not be called again.
func (w *Watcher) Stop() {
	_ = w.notices.Close() // nothing is left to do about it
	<-w.done
}

func (w *Watcher) run(changed func(*script.Project, flow.Diagnostics)) {
	defer close(w.done)
	var due <-chan time.Time
	for {
		select {
		case notice, open := <-w.notices.Events:
			if !open {
				return
			}
			if notice.Op != fsnotify.Chmod && w.concerns(notice.Name) {
				due = time.After(quiet)
			}
		case _, open := <-w.notices.Errors: // notices were lost
			if !open {
				return
			}
			due = time.After(quiet)
		case <-due:
			changed(w.read())
		}
	}
}

func (w *Watcher) concerns(name string) bool {
	if w.known[name] {
		return true
	}
	if locale.IsCatalog(name) && filepath.Dir(name) == filepath.Dir(absolute(w.root)) && !isFolder(w.root) {
		return true
	}
	if !strings.HasPrefix(name, absolute(w.root)+string(filepath.Separator)) {
		return false
	}
	return script.IsScript(filepath.Base(name)) || isFolder(name)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// read watches the project's folders before it reads them, so that no change falls between the two.
func (w *Watcher) read() (*script.Project, flow.Diagnostics) {
	top := resolved(w.root)
	_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error { // reading tells what is wrong
		if err != nil || !entry.IsDir() {
			return nil
		}
		if name != top && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		folder := filepath.Join(absolute(w.root), strings.TrimPrefix(name, top))
		w.known[folder] = true
		return w.notices.Add(folder)
	})
	project, problems := script.Read(level.Disk{}, filepath.ToSlash(w.root), w.specs...)
	for _, file := range project.Files {
		w.follow(absolute(file))
		if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			w.follow(resolved(file))
		}
	}
	return project, problems
}

func (w *Watcher) follow(file string) {
	w.known[file] = true
	_ = w.notices.Add(filepath.Dir(file)) // reading has told if it is not there
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return absolute(path)
}
