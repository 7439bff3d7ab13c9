package script

import (
	"cmp"
	"fmt"
	"io/fs"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// Read reads the file or the folder at root, adds the extra specs, and imports the map of each level that names one.
// An empty root stands for no script files. It returns the project as far as it could be read, and every problem.
func Read(fsys fs.FS, root string, extra ...flow.Spec) (*Project, flow.Diagnostics) {
	project := &Project{}
	var problems flow.Diagnostics
	if root != "" {
		project.Files, problems = list(fsys, root)
	}
	files := readAll(fsys, project.Files)
	for _, file := range files {
		project.merge(&file.project)
	}
	project.Add(extra...)
	maps, mapProblems := level.Import(fsys, project.Levels, project.Prefabs, project.Entities)
	sortedMaps := slices.Sorted(slices.Values(maps))
	for _, file := range files {
		// Tiled may save a map or a tileset as .json, which is then no broken script.
		if _, isMap := slices.BinarySearch(sortedMaps, file.file); !isMap {
			problems = append(problems, file.sorted()...)
		}
	}
	project.Files = append(project.Files, maps...)
	return project, append(problems, mapProblems...)
}

// readAll reads files side by side, since parsing YAML is most of a load.
func readAll(fsys fs.FS, paths []string) []*reader {
	files := make([]*reader, len(paths))
	var (
		workers sync.WaitGroup
		next    atomic.Int64
		opening sync.Mutex // a game's own fs.FS need not be safe for concurrent use
	)
	for range min(runtime.GOMAXPROCS(0), len(paths)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(paths); i = int(next.Add(1)) - 1 {
				r := &reader{file: paths[i]}
				opening.Lock()
				src := r.open(fsys)
				opening.Unlock()
				r.readProject(src)
				files[i] = r
			}
		})
	}
	workers.Wait()
	return files
}

// A reader reads one file.
type reader struct {
	file       string
	project    Project
	problems   flow.Diagnostics
	widened    []int32 // by line, the columns that expanding tabs has added
	inScenario bool
}

func (r *reader) readProject(src []byte) {
	for _, document := range r.parse(src) {
		r.project.documents = append(r.project.documents, document.Source)
		// Editors read $schema, and x- keys give anchors a place to stand.
		document.parts = slices.DeleteFunc(slices.Clone(document.parts), func(n node) bool {
			return n.Key == "$schema" || strings.HasPrefix(n.Key, "x-")
		})
		plans().project.read(r, &document, reflect.ValueOf(&r.project).Elem())
	}
}

func (r *reader) report(code flow.Code, pos flow.Pos, format string, args ...any) {
	r.problems = append(r.problems,
		flow.Diagnostic{Severity: flow.Error, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// mismatch reports that n is not what its place takes.
func (r *reader) mismatch(n *node, want string) {
	if !n.refused {
		r.report(flow.CodeTypeMismatch, n.Pos, "%s takes %s, not %s", n.place(), want, n.describe())
	}
}

// sorted returns the problems from the top of the file down, each once however many aliases led to it.
func (r *reader) sorted() flow.Diagnostics {
	slices.SortFunc(r.problems, func(a, b flow.Diagnostic) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(r.problems)
}
