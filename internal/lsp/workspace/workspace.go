package workspace

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
)

// Options say what a Workspace looks at, and whom it tells.
type Options struct {
	// Paths are the projects, each a folder or a file. Without any, the projects are looked for in the Folders.
	Paths   []string
	Folders []string
	// Publish is given the findings of a file whenever they or its buffer have changed, one call at a time.
	Publish func(Report)
	// Complain is told of what went wrong with the workspace itself.
	Complain func(error)
}

// Workspace is the projects of one editor. Its methods may be called from any goroutine.
type Workspace struct {
	options Options
	ctx     context.Context // ends with Close
	cancel  context.CancelFunc
	watcher *watcher
	wake    chan struct{} // tells the loader that something is pending

	publishing sync.Mutex // keeps reports in order; it is taken before mu

	mu       sync.Mutex
	folders  []string
	buffers  overlay
	touched  map[string]bool // what has changed on disk, and the loader has yet to look at
	revision int             // counts the changes that have been told
	loaded   int             // the revision that the projects' snapshots are of
	projects []*project
	progress chan struct{} // closed and replaced whenever a load or a check ends
}

// New starts to look at the projects. Close ends that.
func New(options Options) *Workspace {
	w := &Workspace{
		options: options, folders: options.Folders, buffers: overlay{}, touched: map[string]bool{},
		wake: make(chan struct{}, 1), progress: make(chan struct{}),
	}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	w.watcher = newWatcher(w)
	w.Touch(slices.Concat(options.Paths, options.Folders)...)
	go newLoader(w).run()
	return w
}

// Close stops watching and checking.
func (w *Workspace) Close() { w.cancel() }

// change makes a change under the lock, and has the loader take it in.
func (w *Workspace) change(do func()) {
	w.mu.Lock()
	do()
	w.revision++
	w.mu.Unlock()
	signal(w.wake)
}

// signal wakes a goroutine, unless it has been woken already.
func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// SetBuffer tells of a file's text in the editor.
func (w *Workspace) SetBuffer(buffer *Buffer) {
	w.change(func() {
		w.buffers = maps.Clone(w.buffers)
		w.buffers[buffer.Name] = buffer
	})
}

// CloseBuffer goes back to a file's text on disk.
func (w *Workspace) CloseBuffer(name string) {
	w.change(func() {
		w.buffers = maps.Clone(w.buffers)
		delete(w.buffers, name)
		w.touched[name] = true
	})
}

// Touch tells that files or folders have been made, changed or deleted.
func (w *Workspace) Touch(names ...string) {
	w.change(func() {
		for _, name := range names {
			w.touched[name] = true
		}
	})
}

// ChangeFolders changes where projects are looked for.
func (w *Workspace) ChangeFolders(added, removed []string) {
	w.change(func() {
		w.folders = slices.DeleteFunc(slices.Concat(w.folders, added), func(folder string) bool { return slices.Contains(removed, folder) })
		for _, folder := range slices.Concat(added, removed) {
			w.touched[folder] = true
		}
	})
}

// announce wakes all that wait. The caller holds mu.
func (w *Workspace) announce() {
	close(w.progress)
	w.progress = make(chan struct{})
}

// await waits until a condition holds, which it tests under the lock.
func (w *Workspace) await(ctx context.Context, holds func() bool) error {
	for {
		w.mu.Lock()
		done, progress := holds(), w.progress
		w.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-progress:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// projectOf returns the project that a script file is part of, or nil. The caller holds mu.
func (w *Workspace) projectOf(name string) *project {
	for _, p := range w.projects {
		if p.snapshot.file(name) != nil {
			return p
		}
	}
	return nil
}

// Checked waits until all changes so far have been checked, and returns the analysis of the project that a file is
// part of, or nil.
func (w *Workspace) Checked(ctx context.Context, name string) (*Analysis, error) {
	found, err := w.checked(ctx, func(p *project) bool { return p == w.projectOf(name) })
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// AllChecked is Checked for every project.
func (w *Workspace) AllChecked(ctx context.Context) ([]*Analysis, error) {
	return w.checked(ctx, func(*project) bool { return true })
}

func (w *Workspace) checked(ctx context.Context, wanted func(*project) bool) (found []*Analysis, err error) {
	w.mu.Lock()
	revision := w.revision
	w.mu.Unlock()
	err = w.await(ctx, func() bool {
		found = nil
		for _, p := range w.projects {
			if !wanted(p) {
				continue
			}
			if p.analysis == nil || p.analysis.snapshot != p.snapshot {
				signal(p.hurry)
				return false
			}
			found = append(found, p.analysis)
		}
		return w.loaded >= revision
	})
	return found, err
}

// Known returns the latest analysis of the project that a file is part of, however old, or nil. It waits only until
// the file has been read and its project checked for the first time.
func (w *Workspace) Known(ctx context.Context, name string) (known *Analysis, err error) {
	w.mu.Lock()
	revision := w.revision
	w.mu.Unlock()
	err = w.await(ctx, func() bool {
		p := w.projectOf(name)
		if p == nil {
			return w.loaded >= revision
		}
		known = p.compiled
		return known != nil
	})
	return known, err
}

// survive runs a function, and complains if it panics. A mistake of ours must not take the editor's server down.
func (w *Workspace) survive(do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			w.options.Complain(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
		}
	}()
	do()
}
