package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/source"
)

// maxFileSize is the most bytes that one script file may have.
const maxFileSize = 32 << 20

// IsScript tells whether a file of this name belongs to the project of its folder.
func IsScript(name string) bool {
	name = strings.ToLower(path.Base(name))
	ext := path.Ext(name)
	forEditors := strings.HasSuffix(name, ".schema.json") || strings.HasSuffix(name, ".ysls.json")
	return (ext == ".yaml" || ext == ".yml" || ext == ".json" || IsYarn(name) || locale.IsCatalog(name)) && !isHidden(name) && !forEditors
}

// isHidden tells whether a file or a folder is one that an editor or an archiver left behind.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "~") || name == "__MACOSX"
}

// list returns the script files at root, in path order.
func list(fsys fs.FS, root string) ([]string, flow.Diagnostics) {
	root = path.Clean(strings.ReplaceAll(root, `\`, "/"))
	var (
		paths    []string
		problems flow.Diagnostics
	)
	_ = fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			problems = append(problems, unreadable(name, err).Problems...)
		case entry.IsDir():
			if name != root && isHidden(entry.Name()) {
				return fs.SkipDir
			}
		case name == root:
			paths = append(catalogsBeside(fsys, name), name)
		case IsScript(name):
			paths = append(paths, name)
		}
		return nil
	})
	hasScript := slices.ContainsFunc(paths, func(name string) bool { return !locale.IsCatalog(name) })
	if !hasScript && len(problems) == 0 {
		problems = unreadable(root, errors.New("the folder holds no .yaml, .yml, .json or .yarn file")).Problems
	}
	slices.Sort(paths)
	return paths, problems
}

// catalogsBeside returns the PO files of a project that is a single file, which are those in its folder.
func catalogsBeside(fsys fs.FS, file string) (paths []string) {
	entries, _ := fs.ReadDir(fsys, path.Dir(file)) // a file may be read where its folder cannot be listed
	for _, entry := range entries {
		name := path.Join(path.Dir(file), entry.Name())
		if name != file && !entry.IsDir() && locale.IsCatalog(name) && IsScript(name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// open returns the bytes of a file or, if there are none to read, a File with the error that says why.
func open(fsys fs.FS, name string) (data []byte, failed *File) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	var content bytes.Buffer
	info, err := file.Stat()
	if err == nil && info.Size() <= maxFileSize {
		content.Grow(int(info.Size()) + bytes.MinRead)
		_, err = content.ReadFrom(io.LimitReader(file, maxFileSize+1))
	}
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case info.Size() > maxFileSize || content.Len() > maxFileSize:
		return nil, unreadFile(flow.CodeTooLarge, flow.Pos{File: name, Line: 1, Column: 1},
			fmt.Sprintf("a script file may have %d MiB at most; split it into several", maxFileSize>>20))
	}
	return content.Bytes(), nil
}

func unreadable(name string, err error) *File {
	var inner *fs.PathError
	if errors.As(err, &inner) {
		err = inner.Err
	}
	return unreadFile(flow.CodeUnreadable, flow.Pos{File: name}, err.Error())
}

// OpenText returns the text of any file of a project, which is empty if it cannot be read or is too large.
func OpenText(fsys fs.FS, name string) *source.File {
	data, _ := open(fsys, name)
	return source.NewFile(name, data)
}
