package level

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagecraft/stagecraft/flow"
)

// Disk is the operating system's files. Unlike os.DirFS, it takes absolute paths and ones that start with "..".
type Disk struct{}

// Open opens the named file.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// reader reads maps and the files that they refer to, each once.
type reader struct {
	fsys     fs.FS
	docs     map[string]*document // nil for a file that could not be read
	files    []string
	problems flow.Diagnostics
	reported map[flow.Diagnostic]bool
	projects map[*document]*ldtkProject
}

func newReader(fsys fs.FS) *reader {
	return &reader{
		fsys: fsys, docs: map[string]*document{}, reported: map[flow.Diagnostic]bool{},
		projects: map[*document]*ldtkProject{},
	}
}

// saturated tells whether there are too many problems for another to be reported.
func (r *reader) saturated(severity flow.Severity) bool {
	return len(r.problems) >= maxProblems && (severity != flow.Error || r.problems[len(r.problems)-1].Severity == flow.Error)
}

// report adds a problem once, however many objects inherit it.
func (r *reader) report(severity flow.Severity, code flow.Code, pos flow.Pos, format string, args ...any) {
	if r.saturated(severity) {
		return
	}
	d := flow.Diagnostic{Severity: severity, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
	if !r.reported[d] {
		r.reported[d] = true
		r.problems = append(r.problems, d)
	}
}

func (r *reader) fail(code flow.Code, pos flow.Pos, format string, args ...any) {
	r.report(flow.Error, code, pos, format, args...)
}

// resolve returns the path that ref, written in the file from, stands for.
func resolve(from, ref string) string {
	ref = strings.ReplaceAll(ref, `\`, "/")
	if path.IsAbs(ref) || len(ref) > 2 && ref[1:3] == ":/" {
		return path.Clean(ref)
	}
	return path.Join(path.Dir(strings.ReplaceAll(from, `\`, "/")), ref)
}

// open returns the parsed file, or reports why not and returns nil. from is where the file was named.
func (r *reader) open(file string, from flow.Pos) *document {
	doc, known := r.docs[file]
	if !known {
		r.files = append(r.files, file)
		if from.File == "" {
			from.File = file
		}
		if data, ok := r.read(file, from); ok {
			doc = r.parse(file, data)
		}
		r.docs[file] = doc
	}
	return doc
}

var errTooLarge = fmt.Errorf("a map file may have at most %d MiB", maxFileSize>>20)

func (r *reader) read(file string, from flow.Pos) ([]byte, bool) {
	data, err := readFile(r.fsys, file)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	_, onDisk := r.fsys.(Disk)
	switch {
	case err == nil:
		return data, true
	case errors.Is(err, errTooLarge):
		r.fail(flow.CodeTooLarge, flow.Pos{File: file, Line: 1, Column: 1}, "%v", err)
	case !onDisk && !fs.ValidPath(file):
		r.fail(flow.CodeUnreadable, from, "%q lies outside the file system that was loaded; load one that holds it too", file)
	default:
		r.fail(flow.CodeUnreadable, from, "cannot read %q: %v", file, err)
	}
	return nil, false
}

func readFile(fsys fs.FS, file string) ([]byte, error) {
	// Opening a pipe could wait for ever.
	info, err := fs.Stat(fsys, file)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		return nil, errTooLarge
	}
	return fs.ReadFile(fsys, file)
}

// Stat describes the named file without opening it.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// parse goes by the content, since Tiled writes either format under several extensions.
func (r *reader) parse(file string, data []byte) *document {
	// The lexers use the spare byte, or else copy the text.
	data, _, err := transform.Append(unicode.BOMOverride(encoding.UTF8Validator), make([]byte, 0, len(data)+1), data)
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	doc := newDocument(r, file, string(data))
	b := builder{doc: doc}
	switch content := bytes.TrimSpace(data); {
	case err != nil:
		b.fail(flow.CodeSyntax, len(data), "this is not UTF-8 text; save the file as UTF-8")
	case bytes.IndexByte(data, 0) >= 0:
		b.fail(flow.CodeSyntax, bytes.IndexByte(data, 0), "this is not UTF-8 text; save the file as UTF-8")
	case len(content) == 0:
		b.fail(flow.CodeSyntax, 0, "the file is empty")
	case content[0] == '<' && !bytes.HasPrefix(content, []byte("<<")):
		b.readXML(data)
	case content[0] == '{':
		b.readJSON(data)
	default:
		b.fail(flow.CodeSyntax, 0, "this is neither XML nor a JSON object, as the files of Tiled and LDtk are")
	}
	if b.failed {
		return nil
	}
	doc.root = new(node)
	*doc.root = b.pending[0]
	return doc
}

// follow opens the file that a node of d names.
func (d *document) follow(ref *node) *document {
	next, known := d.links[ref.text]
	if !known {
		next = d.open(resolve(d.file, ref.text), d.pos(ref))
		d.links[ref.text] = next
	}
	return next
}
