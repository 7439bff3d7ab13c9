package workspace

import (
	"context"
	"time"
)

const (
	// largeProject is the size of scripts, in bytes, from which a whole check is too slow to follow each key.
	largeProject = 100_000
	// typingPause is how long a large project must rest before it is checked whole.
	typingPause = 150 * time.Millisecond
)

// A project checks the latest snapshot of one root, on a goroutine of its own.
type project struct {
	workspace *Workspace
	root      string
	ctx       context.Context
	cancel    context.CancelFunc
	wake      chan struct{} // there is a new snapshot
	hurry     chan struct{} // a request waits for the check

	// These are guarded by the workspace's mu. Only the loader writes the snapshot.
	snapshot *snapshot
	analysis *Analysis // the latest, which may be of an earlier snapshot
	compiled *Analysis // the latest that was not too large to compile, if any was

	shown map[string]Report // what the editor has been told; guarded by the workspace's publishing
}

func newProject(w *Workspace, root string, first *snapshot) *project {
	p := &project{
		workspace: w, root: root, snapshot: first, shown: map[string]Report{},
		wake: make(chan struct{}, 1), hurry: make(chan struct{}, 1),
	}
	p.ctx, p.cancel = context.WithCancel(w.ctx)
	signal(p.wake)
	signal(p.hurry)
	go p.run()
	return p
}

// advance gives the project its next snapshot, in which the given buffers have been edited.
func (p *project) advance(next *snapshot, edited []string) {
	w := p.workspace
	w.mu.Lock()
	previous, known := p.snapshot, p.compiled
	p.snapshot = next
	w.mu.Unlock()

	defer signal(p.wake)
	if next.size < largeProject || known == nil {
		return
	}
	for _, name := range edited {
		file := next.file(name)
		if file == nil || previous.file(name) != nil && previous.file(name).Text == file.Text { // it has only been opened
			continue
		}
		if nearby := known.neighbourhood(next, file); nearby.size <= next.size/2 {
			p.showEarly(next, name, nearby.errorsOf(name))
		}
	}
}

func (p *project) run() {
	w := p.workspace
	for {
		select {
		case <-p.ctx.Done():
			return
		case <-p.wake:
		}
		if p.latest().size >= largeProject {
			p.awaitPause()
		}
		s := p.latest()
		analysis := emptyAnalysis(s)
		w.survive(func() { analysis = analyze(s) })
		w.survive(func() { p.show(analysis) })
		if s.size >= largeProject {
			w.survive(func() { analysis.neighbours() }) // now, so that the next key does not wait for it
		}

		w.mu.Lock()
		p.analysis = analysis
		if analysis.Index.Linked != nil || p.compiled == nil {
			p.compiled = analysis
		}
		w.announce()
		buffers := w.buffers
		w.mu.Unlock()

		// Only now is it known which maps the project has. One may have changed before it was watched.
		w.watcher.addFoldersOf(analysis.paths)
		if s.disk.outdated(buffers) {
			w.Touch()
		}
	}
}

func (p *project) latest() *snapshot {
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	return p.snapshot
}

// awaitPause returns when the typing has paused, or when a request needs the check.
func (p *project) awaitPause() {
	for {
		select {
		case <-p.wake:
			continue
		case <-p.hurry:
		case <-p.ctx.Done():
		case <-time.After(typingPause):
		}
		return
	}
}

// close ends a project that has gone, and takes back its findings.
func (p *project) close() {
	p.cancel()
	p.workspace.publishing.Lock()
	defer p.workspace.publishing.Unlock()
	for _, report := range p.shown {
		report.Findings, report.Buffer = nil, nil
		p.workspace.options.Publish(report)
	}
}
