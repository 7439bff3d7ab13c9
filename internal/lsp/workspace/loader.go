package workspace

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
)

// A loader reads the files that have changed, and hands the projects their snapshots. It has a goroutine of its own.
type loader struct {
	*Workspace
	files    overlay // as of the revision that is being loaded
	roots    []string
	listings map[string]listing // by root
	parsed   map[string]parsedFile
	finder   finder
}

// A listing is the script files that a root has on disk.
type listing struct {
	names    []string
	problems flow.Diagnostics
}

type parsedFile struct {
	*script.File
	stamp   stamp
	foreign bool
}

func newLoader(w *Workspace) *loader {
	l := &loader{Workspace: w, listings: map[string]listing{}, parsed: map[string]parsedFile{}}
	l.finder = finder{loader: l, looks: map[string]look{}, apart: map[string][]string{}}
	return l
}

func (l *loader) run() {
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-l.wake:
		}
		l.mu.Lock()
		revision, buffers, touched, folders := l.revision, l.buffers, l.touched, l.folders
		l.touched = map[string]bool{}
		l.mu.Unlock()

		l.survive(func() { l.load(buffers, touched, folders) })

		l.mu.Lock()
		l.loaded = revision
		l.announce()
		l.mu.Unlock()
	}
}

func (l *loader) load(buffers overlay, touched map[string]bool, folders []string) {
	var edited []string
	for name, buffer := range buffers {
		if l.files[name] != buffer {
			edited = append(edited, name)
		}
	}
	l.files = buffers
	if len(touched) > 0 {
		l.forget(touched)
	}
	if len(l.options.Paths) > 0 {
		l.roots = l.options.Paths
	} else if l.mayChangeProjects(touched, edited) {
		l.roots = l.finder.find(folders)
	}

	for _, p := range l.projects { // only the loader writes these
		if !slices.Contains(l.roots, p.root) {
			p.close()
		}
	}
	projects := make([]*project, len(l.roots))
	for i, root := range l.roots {
		projects[i] = l.update(root, edited)
	}
	l.mu.Lock()
	l.projects = projects
	l.mu.Unlock()
}

// forget drops what is known of the files that have changed on disk, whether or not a notice has named them.
func (l *loader) forget(touched map[string]bool) {
	clear(l.listings)
	maps.DeleteFunc(l.parsed, func(name string, file parsedFile) bool {
		return touched[name] && file.stamp.buffer == nil || file.stamp != l.files.stamp(name)
	})
}

func (l *loader) mayChangeProjects(touched map[string]bool, edited []string) bool {
	for name := range touched {
		if script.IsScript(name) || path.Ext(name) == "" || isFolder(name) {
			return true
		}
	}
	return slices.ContainsFunc(edited, func(name string) bool {
		isOwned := slices.ContainsFunc(l.roots, func(root string) bool { return within(name, root) })
		return !isOwned && script.IsScript(name) && l.finder.look(name) == hasScripts
	})
}

// update returns the project at a root, which it gives a new snapshot if anything of it has changed.
func (l *loader) update(root string, edited []string) *project {
	next := l.snapshot(root)
	at := slices.IndexFunc(l.projects, func(p *project) bool { return p.root == root })
	if at < 0 {
		return newProject(l.Workspace, root, next)
	}
	p := l.projects[at]
	if !slices.Equal(p.snapshot.Files, next.Files) || !slices.Equal(p.snapshot.problems, next.problems) || p.snapshot.disk.outdated(l.files) {
		p.advance(next, edited)
	}
	return p
}

// snapshot returns the files at a root as they are now. It reads only those that have changed.
func (l *loader) snapshot(root string) *snapshot {
	listed := l.list(root)
	var (
		unread []string
		stamps []stamp // taken before the reading, so that a change during it is noticed
	)
	for _, name := range listed.names {
		if file, known := l.parsed[name]; !known || file.stamp.buffer != l.files[name] {
			unread, stamps = append(unread, name), append(stamps, l.files.stamp(name))
		}
	}
	for i, file := range script.ReadEach(l.files, unread) {
		l.parsed[unread[i]] = parsedFile{file, stamps[i], isForeign(file)}
	}
	s := &snapshot{problems: listed.problems, disk: &tracker{files: l.files, opened: map[string]stamp{}}}
	for _, name := range listed.names {
		if file := l.parsed[name]; !file.foreign || len(l.options.Paths) > 0 {
			s.Files = append(s.Files, file.File)
			s.size += len(file.Text)
		}
	}
	return s
}

// list returns the script files at a root, with those that the editor has not saved yet.
func (l *loader) list(root string) listing {
	listed, known := l.listings[root]
	if !known {
		if len(l.options.Paths) > 0 { // otherwise the finder has done this
			l.watcher.addTree(root)
			l.watcher.add(path.Dir(root))
		}
		listed.names, listed.problems = script.List(level.Disk{}, root)
		l.listings[root] = listed
	}
	for name := range l.files {
		at, onDisk := slices.BinarySearch(listed.names, name)
		if !onDisk && belongsTo(name, root) {
			if len(listed.names) == 0 {
				listed.problems = nil // which say that there are no scripts
			}
			listed.names = slices.Insert(slices.Clip(listed.names), at, name)
		}
	}
	return listed
}

// belongsTo reports whether a file would be listed for a root, were it saved.
func belongsTo(name, root string) bool {
	if !within(name, root) {
		return false
	}
	return name == root || script.IsScript(name) && !slices.ContainsFunc(strings.Split(name[len(root):], "/"), script.IsHidden)
}
