package script

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// maxFileSize is the most bytes that one script file may have.
const maxFileSize = 32 << 20

// IsScript tells whether a file of this name belongs to the project of its folder.
func IsScript(name string) bool {
	name = strings.ToLower(path.Base(name))
	ext := path.Ext(name)
	return (ext == ".yaml" || ext == ".yml" || ext == ".json") && !isHidden(name) && !strings.HasSuffix(name, ".schema.json")
}

// isHidden tells whether a file or a folder is one that an editor or an archiver left behind.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "~") || name == "__MACOSX"
}

// list returns the script files at root, in path order.
func list(fsys fs.FS, root string) ([]string, flow.Diagnostics) {
	root = path.Clean(strings.ReplaceAll(root, `\`, "/"))
	var (
		r     reader
		paths []string
	)
	_ = fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			r.unreadable(name, err)
		case entry.IsDir():
			if name != root && isHidden(entry.Name()) {
				return fs.SkipDir
			}
		case name == root || IsScript(name):
			paths = append(paths, name)
		}
		return nil
	})
	if len(paths) == 0 && len(r.problems) == 0 {
		r.unreadable(root, errors.New("the folder holds no .yaml, .yml or .json file"))
	}
	slices.Sort(paths)
	return paths, r.problems
}

// open returns the bytes of the reader's file, or none after reporting why not.
func (r *reader) open(fsys fs.FS) []byte {
	file, err := fsys.Open(r.file)
	if err != nil {
		r.unreadable(r.file, err)
		return nil
	}
	defer file.Close() //nolint:errcheck // it was only read
	var src bytes.Buffer
	info, err := file.Stat()
	if err == nil && info.Size() <= maxFileSize {
		src.Grow(int(info.Size()) + bytes.MinRead)
		_, err = src.ReadFrom(io.LimitReader(file, maxFileSize+1))
	}
	switch {
	case err != nil:
		r.unreadable(r.file, err)
	case info.Size() > maxFileSize || src.Len() > maxFileSize:
		r.report(flow.CodeTooLarge, r.at(1, 1), "a script file may have %d MiB at most; split it into several", maxFileSize>>20)
	default:
		return src.Bytes()
	}
	return nil
}

func (r *reader) unreadable(name string, err error) {
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	r.report(flow.CodeUnreadable, flow.Pos{File: name}, "%v", err)
}

// at turns a position of the parser's into one in the file.
func (r *reader) at(line, column int) flow.Pos {
	if line > 0 && line <= len(r.widened) {
		column = max(column-int(r.widened[line-1]), 1)
	}
	return flow.Pos{File: r.file, Line: line, Column: column}
}

// FileLines returns the lines of a file as positions count them, or none if it cannot be read or is too large.
func FileLines(fsys fs.FS, name string) []string {
	if src := (&reader{file: name}).open(fsys); len(src) > 0 {
		return splitLines(src)
	}
	return nil
}
