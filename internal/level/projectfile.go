package level

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	projectExtension = ".tiled-project"

	// A project may lie in a folder beside the maps and name their folder. Such a one is looked for in the subfolders
	// of the map's own folder and of the two above it, unless there are too many.
	sidewaysLevels  = 3
	sidewaysFolders = 100
)

// findProject returns the Tiled project of the maps in a folder, or nil. That is the nearest one that lists the folder
// or, failing that, the nearest one in the folder or above it. A map does not say which project it belongs to.
func (r *reader) findProject(folder string) *document {
	project, known := r.projectsByFolder[folder]
	if known {
		return project
	}
	var file, nearest string
	for level, above := range r.foldersAbove(folder) {
		files, subfolders := r.projectFiles(above)
		if nearest == "" && len(files) > 0 {
			nearest = files[0]
		}
		if level < sidewaysLevels && len(subfolders) <= sidewaysFolders {
			for _, subfolder := range subfolders {
				beside, _ := r.projectFiles(subfolder)
				files = append(files, beside...)
			}
		}
		if at := slices.IndexFunc(files, func(file string) bool { return r.listsFolder(file, folder) }); at >= 0 {
			file = files[at]
			break
		}
	}
	if file == "" {
		file = nearest
	}
	if file != "" {
		project = r.open(file, noPos)
	}
	r.projectsByFolder[folder] = project
	return project
}

// foldersAbove returns a folder and those above it, up to the root of the file system or of a repository.
func (r *reader) foldersAbove(folder string) []string {
	folders := []string{folder}
	for {
		parent := path.Join(folder, "..")
		if r.exists(path.Join(folder, ".git")) || r.absolute(parent) == r.absolute(folder) || !r.onDisk() && !fs.ValidPath(parent) {
			return folders
		}
		folder = parent
		folders = append(folders, folder)
	}
}

// projectFiles returns the Tiled projects and the visible subfolders in a folder. One that cannot be listed has none.
func (r *reader) projectFiles(folder string) (files, subfolders []string) {
	entries, known := r.folders[folder]
	if !known {
		entries, _ = fs.ReadDir(r.fsys, folder)
		r.folders[folder] = entries
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			subfolders = append(subfolders, path.Join(folder, name))
		case path.Ext(name) == projectExtension:
			files = append(files, path.Join(folder, name))
		}
	}
	return files, subfolders
}

// listsFolder reports whether a folder is one of a project's, or lies in one. The project may be none of the game's
// business, so it is read by a reader whose problems are dropped.
func (r *reader) listsFolder(file, folder string) bool {
	if r.quiet == nil {
		r.quiet = newReader(r.fsys)
	}
	project := r.quiet.open(file, noPos)
	if project == nil {
		return false
	}
	for listed := range project.root.get("folders").all() {
		within, err := filepath.Rel(r.absolute(resolve(file, listed.text)), r.absolute(folder))
		if err == nil && filepath.IsLocal(within) {
			return true
		}
	}
	return false
}

// absolute returns a path in a form that can be compared with others.
func (r *reader) absolute(name string) string {
	if r.onDisk() {
		if full, err := filepath.Abs(name); err == nil {
			return full
		}
	}
	return name
}
