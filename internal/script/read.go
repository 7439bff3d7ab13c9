package script

import (
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// Read reads the file or the folder at root, adds the extra specs, and imports the map of each level that names one.
// An empty root stands for no script files. It returns the project as far as it could be read, and every problem.
func Read(fsys fs.FS, root string, extra ...flow.Spec) (*Project, flow.Diagnostics) {
	files, problems := ReadFiles(fsys, root)
	project, more := Assemble(fsys, files, extra...)
	return project, append(problems, more...)
}

// ReadFiles reads each script file at root, in path order. The problems are those of listing the folder.
func ReadFiles(fsys fs.FS, root string) ([]*File, flow.Diagnostics) {
	if root == "" {
		return nil, nil
	}
	paths, problems := list(fsys, root)
	return ReadEach(fsys, paths), problems
}

// ReadEach reads the script files at the given paths.
func ReadEach(fsys fs.FS, paths []string) []*File {
	files := make([]*File, len(paths))
	var (
		workers sync.WaitGroup // files are read side by side, since parsing is most of a load
		next    atomic.Int64
		opening sync.Mutex // a game's own fs.FS need not be safe for concurrent use
	)
	work := func() {
		for i := int(next.Add(1)) - 1; i < len(paths); i = int(next.Add(1)) - 1 {
			opening.Lock()
			data, failed := open(fsys, paths[i])
			opening.Unlock()
			files[i] = failed
			if failed == nil {
				files[i] = ReadFile(paths[i], data)
			}
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(paths)) - 1 {
		workers.Go(work)
	}
	work() // so one file needs no goroutine, and its caller can recover from a panic
	workers.Wait()
	return files
}

// Assemble makes a project of files that have been read and of extra specs, and imports its maps from fsys. It returns
// the problems of the files and of the maps. The files can be assembled again, until the project is shrunk.
func Assemble(fsys fs.FS, files []*File, extra ...flow.Spec) (*Project, flow.Diagnostics) {
	project := &Project{parsed: make(map[string]*File, len(files))}
	for _, file := range files {
		project.merge(&file.specs)
		project.Files = append(project.Files, file.Name)
		project.parsed[file.Name] = file
	}
	project.Add(extra...)
	maps, mapProblems := level.Import(fsys, project.Levels, project.Prefabs, project.Entities)
	project.Files = append(project.Files, maps...)
	for _, name := range maps {
		delete(project.parsed, name) // Tiled may save a map or a tileset as .json, which is then no broken script
	}
	var problems flow.Diagnostics
	for _, file := range files {
		if project.parsed[file.Name] != nil {
			problems = append(problems, file.Problems...)
		}
	}
	return project, slices.Concat(problems, mapProblems)
}
