package level

import (
	"bufio"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
)

// reader reads maps and the files that they refer to, each once.
type reader struct {
	fsys  fs.FS
	docs  map[string]*document // nil for a file that could not be read
	files []string             // every file that was needed

	problems flow.Diagnostics
	reported map[flow.Diagnostic]bool

	ldtkProjects     map[*document]*ldtkProject
	classes          map[*document]map[string]*tiledClass // of each Tiled project
	projectsByFolder map[string]*document
	folders          map[string][]fs.DirEntry
	quiet            *reader // for files whose problems are not to be reported

	untypedNumbers map[flow.Pos]bool      // the whole numbers of JSON maps that may be ints or floats
	itemTypes      map[flow.Pos]flow.Type // of LDtk's empty lists, which still declare one

	words [1024]string // texts that were lately interned, by their hashes
	seed  maphash.Seed
}

// noPos is given for a file that nothing names. Its problems are then reported at the file itself.
var noPos flow.Pos

func newReader(fsys fs.FS) *reader {
	return &reader{
		fsys: fsys, docs: map[string]*document{}, reported: map[flow.Diagnostic]bool{},
		ldtkProjects: map[*document]*ldtkProject{}, classes: map[*document]map[string]*tiledClass{},
		projectsByFolder: map[string]*document{}, folders: map[string][]fs.DirEntry{},
		untypedNumbers: map[flow.Pos]bool{}, itemTypes: map[flow.Pos]flow.Type{}, seed: maphash.MakeSeed(),
	}
}

func (r *reader) onDisk() bool {
	_, onDisk := r.fsys.(Disk)
	return onDisk
}

func (r *reader) exists(file string) bool {
	_, err := fs.Stat(r.fsys, file)
	return err == nil
}

// spelling returns a path as the file system has it, whose accents may be composed in another way than the map's.
func (r *reader) spelling(file string) string {
	for _, other := range []string{norm.NFC.String(file), norm.NFD.String(file)} {
		if other != file && !r.exists(file) && r.exists(other) {
			return other
		}
	}
	return file
}

// resolve returns the path that ref, written in the file from, stands for.
func resolve(from, ref string) string {
	ref = strings.ReplaceAll(ref, `\`, "/")
	if isAbsolute(ref) {
		return path.Clean(ref)
	}
	return path.Join(path.Dir(strings.ReplaceAll(from, `\`, "/")), ref)
}

// isAbsolute reports whether a path starts at a root or a drive, on whichever system it was written.
func isAbsolute(file string) bool { return path.IsAbs(file) || len(file) > 2 && file[1:3] == ":/" }

// open returns the parsed file, or reports why not and returns nil. from is where the file was named.
func (r *reader) open(file string, from flow.Pos) *document {
	file = r.spelling(file)
	doc, known := r.docs[file]
	if !known {
		r.files = append(r.files, file)
		if from.File == "" {
			from.File = file
		}
		if source, ok := r.read(file, from); ok {
			doc = r.parse(file, source)
		}
		r.docs[file] = doc
	}
	return doc
}

var errTooLarge = fmt.Errorf("a map file may have at most %d MiB", maxFileSize>>20)

func (r *reader) read(file string, from flow.Pos) (string, bool) {
	source, err := readText(r.fsys, file)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	switch {
	case err == nil:
		return source, true
	case errors.Is(err, errTooLarge):
		r.fail(flow.CodeTooLarge, flow.Pos{File: file, Line: 1, Column: 1}, "%v", err)
	case !r.onDisk() && !fs.ValidPath(file):
		r.fail(flow.CodeUnreadable, from, "%q lies outside the file system that was loaded; load one that holds it too", file)
	default:
		r.fail(flow.CodeUnreadable, from, "cannot read %q: %v", file, err)
	}
	return "", false
}

func readText(fsys fs.FS, name string) (string, error) {
	// Opening a pipe could wait for ever.
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		return "", errTooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it was only read
	var text strings.Builder
	text.Grow(int(info.Size()))
	chunk := make([]byte, min(info.Size()+1, 64<<10))
	_, err = io.CopyBuffer(&text, transform.NewReader(bufio.NewReaderSize(file, len(chunk)), unicode.BOMOverride(transform.Nop)), chunk)
	return text.String(), err
}

// parse goes by the content, since Tiled writes either format under several extensions.
func (r *reader) parse(file, source string) *document {
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	doc := newDocument(r, file, source)
	b := builder{doc: doc}
	// The lexers use the spare byte, or else copy the text.
	data := append(make([]byte, 0, len(source)+1), source...)
	switch content := strings.TrimSpace(source); {
	case !utf8.ValidString(source) || strings.IndexByte(source, 0) >= 0:
		at := strings.IndexFunc(source, func(c rune) bool { return c == 0 || c == utf8.RuneError })
		b.fail(flow.CodeSyntax, at, "this is not UTF-8 text; save the file as UTF-8")
	case content == "":
		b.fail(flow.CodeSyntax, 0, "the file is empty")
	case content[0] == '<' && !strings.HasPrefix(content, "<<"):
		b.readXML(data)
	case content[0] == '{' || content[0] == '[':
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
