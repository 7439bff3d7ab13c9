package lsp

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/internal/source"
)

// An encoding is the unit in which an editor counts along a line.
type encoding string

const (
	utf8Units  encoding = "utf-8"
	utf16Units encoding = "utf-16"
	utf32Units encoding = "utf-32"
)

func (e encoding) isKnown() bool { return e == utf8Units || e == utf16Units || e == utf32Units }

// count returns how many units a text has.
func (e encoding) count(text string) (units int) {
	switch e {
	case utf8Units:
		return len(text)
	case utf32Units:
		return utf8.RuneCountInString(text)
	}
	for _, c := range text {
		units += utf16.RuneLen(c)
	}
	return units
}

const byteOrderMark = "\ufeff"

// A ruler converts between the offsets of a file and an editor's positions.
type ruler struct {
	*source.File
	encoding encoding
	// mark is the byte order mark, if the editor has it as part of the text. Most hide it.
	mark string
}

func (r ruler) position(offset int) protocol.Position {
	offset = min(offset, len(r.Text))
	number := r.Pos(offset).Line
	units := r.encoding.count(r.Text[r.Line(number).Start:offset])
	if number == 1 {
		units += r.encoding.count(r.mark)
	}
	return protocol.Position{Line: uint32(number - 1), Character: uint32(units)}
}

func (r ruler) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: r.position(span.Start), End: r.position(span.End)}
}

// offset is the reverse of position. A position past the end of its line or of the file stands for that end, and one
// within a character for that character's start.
func (r ruler) offset(at protocol.Position) int {
	if int64(at.Line) >= int64(r.LineCount()) {
		return len(r.Text)
	}
	line, left := r.Line(int(at.Line)+1), int64(at.Character)
	if at.Line == 0 {
		left -= int64(r.encoding.count(r.mark))
	}
	for offset := line.Start; offset < line.End; {
		_, size := utf8.DecodeRuneInString(r.Text[offset:line.End])
		left -= int64(r.encoding.count(r.Text[offset : offset+size]))
		if left < 0 {
			return offset
		}
		offset += size
	}
	return line.End
}

// pathOf returns the path that a URI stands for, unless that is no file on this machine.
func pathOf(uri string) (name string, isFile bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return "", false
	}
	name = parsed.Path
	if parsed.Host != "" && parsed.Host != "localhost" {
		name = "//" + parsed.Host + name // a share, on Windows
		if filepath.VolumeName(name) == "" {
			return "", false
		}
	} else if filepath.VolumeName(name[1:]) != "" {
		name = name[1:]
	}
	return cleanPath(name), true
}

// cleanPath returns the one spelling of a path: with forward slashes, and with a drive's letter in upper case.
func cleanPath(name string) string {
	name = filepath.ToSlash(filepath.Clean(name))
	if volume := filepath.VolumeName(name); strings.HasSuffix(volume, ":") {
		return strings.ToUpper(volume) + name[len(volume):]
	}
	return name
}

func uriOf(name string) string {
	if share, isShare := strings.CutPrefix(name, "//"); isShare {
		host, rest, _ := strings.Cut(share, "/")
		return (&url.URL{Scheme: "file", Host: host, Path: "/" + rest}).String()
	}
	return (&url.URL{Scheme: "file", Path: path.Join("/", name)}).String()
}
