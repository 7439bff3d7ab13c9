package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling is how long notices are gathered before the files are read. A save is several changes, between which the
// file may be empty or missing.
const settling = 50 * time.Millisecond

// A watcher tells the workspace of changes on disk, since not every editor does.
type watcher struct {
	notices  *fsnotify.Watcher // nil if the system has refused one
	complain func(error)
}

func newWatcher(workspace *Workspace) *watcher {
	var once sync.Once
	w := &watcher{complain: func(err error) {
		once.Do(func() {
			go workspace.options.Complain(fmt.Errorf("changes on disk may go unnoticed until a file is saved: %w", err))
		})
	}}
	notices, err := fsnotify.NewWatcher()
	if err != nil {
		w.complain(err)
		return w
	}
	w.notices = notices
	go w.run(workspace)
	return w
}

func (w *watcher) run(workspace *Workspace) {
	defer w.notices.Close() //nolint:errcheck // nothing is left to do about it
	var (
		touched []string
		due     <-chan time.Time
	)
	for {
		select {
		case <-workspace.ctx.Done():
			return
		case notice := <-w.notices.Events:
			touched = append(touched, filepath.ToSlash(notice.Name))
		case <-w.notices.Errors: //nolint:errcheck // whatever it is, notices were lost, so anything may have changed
			touched = append(touched, "/")
		case <-due:
			workspace.Touch(touched...)
			touched, due = nil, nil
		}
		if len(touched) > 0 && due == nil {
			due = time.After(settling)
		}
	}
}

// add watches the files directly in a folder.
func (w *watcher) add(folder string) {
	if w.notices == nil {
		return
	}
	err := w.notices.Add(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fsnotify.ErrClosed) && isFolder(folder) {
		w.complain(err)
	}
}

// addTree watches a folder and those below it.
func (w *watcher) addTree(folder string) {
	w.add(folder)
	entries, _ := os.ReadDir(folder) // listing the project tells what is wrong
	for _, entry := range entries {
		if entry.IsDir() && !isPassedOver(entry.Name()) {
			w.addTree(path.Join(folder, entry.Name()))
		}
	}
}

// addFoldersOf watches files, wherever they are.
func (w *watcher) addFoldersOf(names []string) {
	added := map[string]bool{}
	for _, name := range names {
		if folder := path.Dir(name); !added[folder] {
			added[folder] = true
			w.add(folder)
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
