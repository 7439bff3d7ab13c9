// Package source holds a file as its author wrote it: its text, and where each thing in it starts and ends.
//
// A [File] turns byte offsets into positions and back. [ParseYAML] gives the file's values as a tree of [Node], each
// with its [Span], and goes on after a syntax error. [File.Characters] tells where each character of a value was
// written, whatever its quotes, escapes and line breaks, so that a name within an expression has a span too.
//
// Nothing here knows what the values mean, and a file is parsed without any other.
package source

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/stagecraft/stagecraft/flow"
)

// Span is a part of a file's Text, in bytes. End is just past its last byte.
type Span struct{ Start, End int }

// Contains reports whether a cursor at the offset touches the span, as it does at either end.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// File is the text of one file. It never changes.
type File struct {
	Name string
	// Text is the file in UTF-8, without a byte order mark. Its line ends are as they were written.
	Text string

	mark     string            // the byte order mark, if it had one
	encoding encoding.Encoding // nil for UTF-8
	lines    []int             // the offset at which each line starts
	// characters holds the number of characters before each block of the text, so that finding a column takes no longer
	// on a long line. It is nil if every character is one byte.
	characters []int
}

const blockSize = 128

// NewFile returns a file with the given bytes: UTF-8, or UTF-16 with a byte order mark.
func NewFile(name string, data []byte) *File {
	f := &File{Name: name}
	for mark, enc := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": nil,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(data, []byte(mark)) {
			f.mark, f.encoding = mark, enc
		}
	}
	data = data[len(f.mark):]
	if f.encoding != nil {
		data, _ = f.encoding.NewDecoder().Bytes(data) // it replaces what it cannot decode, and does not fail
	}
	f.Text = string(data)
	f.findLines("")
	return f
}

// Encode returns the bytes of a text in the file's own encoding, with its byte order mark.
func (f *File) Encode(text string) []byte {
	if f.encoding != nil {
		text, _ = f.encoding.NewEncoder().String(text) // UTF-16 can hold every character
	}
	return []byte(f.mark + text)
}

// findLines fills the tables of lines and characters. A line ends at LF, CR, CRLF, or one of the other breaks.
func (f *File) findLines(otherBreaks string) {
	f.lines = make([]int, 1, strings.Count(f.Text, "\n")+1)
	ascii := true
	for i, c := range f.Text {
		switch {
		case c == '\n', c == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n"):
			f.lines = append(f.lines, i+1)
		case c >= utf8.RuneSelf:
			ascii = false
			if strings.ContainsRune(otherBreaks, c) {
				f.lines = append(f.lines, i+utf8.RuneLen(c))
			}
		}
	}
	for start, count := 0, 0; !ascii && start <= len(f.Text); start += blockSize {
		f.characters = append(f.characters, count)
		count += countCharacters(f.Text[start:min(start+blockSize, len(f.Text))])
	}
}

// countCharacters counts the characters that start in a text, which may begin or end within one.
func countCharacters(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

func (f *File) charactersBefore(offset int) int {
	if f.characters == nil {
		return offset
	}
	block := offset / blockSize
	return f.characters[block] + countCharacters(f.Text[block*blockSize:offset])
}

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// LineCount returns the number of lines. What follows the last line end counts as one, even if it is empty.
func (f *File) LineCount() int { return len(f.lines) }

// Line returns the span of a line, counted from 1, without its line end. Past either end it gives the nearest line.
func (f *File) Line(number int) Span {
	number = min(max(number, 1), len(f.lines))
	line := Span{f.lines[number-1], len(f.Text)}
	if number < len(f.lines) {
		_, size := utf8.DecodeLastRuneInString(f.Text[:f.lines[number]])
		if strings.HasSuffix(f.Text[:f.lines[number]], "\r\n") {
			size = len("\r\n")
		}
		line.End = f.lines[number] - size
	}
	return line
}

// Pos returns the line and the column of an offset. Columns count characters.
func (f *File) Pos(offset int) flow.Pos {
	offset = min(max(offset, 0), len(f.Text))
	line := sort.SearchInts(f.lines, offset+1)
	return flow.Pos{File: f.Name, Line: line, Column: 1 + f.charactersBefore(offset) - f.charactersBefore(f.lines[line-1])}
}

// Offset is the reverse of Pos. A column past the end of its line stands for that end, and so does a line past the
// end of the file.
func (f *File) Offset(pos flow.Pos) int {
	if pos.Line > len(f.lines) {
		return len(f.Text)
	}
	line, skipped := f.Line(pos.Line), max(pos.Column-1, 0)
	if f.characters == nil {
		return min(line.Start+skipped, line.End)
	}
	wanted := f.charactersBefore(line.Start) + skipped
	block := sort.SearchInts(f.characters, wanted+1) - 1
	offset := max(block*blockSize, line.Start)
	for count := f.charactersBefore(offset); offset < line.End; offset++ {
		if utf8.RuneStart(f.Text[offset]) {
			if count == wanted {
				break
			}
			count++
		}
	}
	return min(offset, line.End)
}
