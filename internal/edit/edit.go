package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Change replaces a span of a file's Text. An empty span inserts, and an empty text deletes.
type Change struct {
	source.Span
	Text string
}

// Insert returns the change that puts a text at an offset.
func Insert(offset int, text string) Change { return Replace(offset, offset, text) }

// Replace returns the change that puts a text in the place of the bytes from start up to end.
func Replace(start, end int, text string) Change {
	return Change{source.Span{Start: start, End: end}, text}
}

// Edit is a set of changes to one file.
type Edit struct {
	// File is the file before the edit.
	File *source.File
	// Changes are in order and do not overlap. All their spans are in File.Text, as those of a language server's text
	// edits are. None starts or ends within a character, or between a CR and its LF.
	Changes []Change
}

// Note tells of something that an operation changes beyond what was asked, or that it leaves to the user.
type Note struct {
	Pos  flow.Pos
	Text string
}

// String returns the note with its position.
func (n Note) String() string { return strings.TrimPrefix(n.Pos.String()+": "+n.Text, ": ") }

// New returns the edit that makes the given changes, in any order. Several that insert at one offset keep their order.
// It is an error if two overlap, or if one is not within the file.
func New(file *source.File, changes ...Change) (Edit, error) {
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	done := 0
	for _, c := range changes {
		switch {
		case c.Start < 0 || c.End < c.Start || c.End > len(file.Text) || !isBoundary(file.Text, c.Start) || !isBoundary(file.Text, c.End):
			return Edit{}, fmt.Errorf("%s: the bytes from %d to %d are no part of its text", file.Name, c.Start, c.End)
		case c.Start < done:
			return Edit{}, fmt.Errorf("%v: two changes overlap here", file.Pos(c.Start))
		case !utf8.ValidString(c.Text):
			return Edit{}, fmt.Errorf("%v: the new text is not UTF-8", file.Pos(c.Start))
		}
		done = c.End
	}
	return Edit{file, changes}, nil
}

// isBoundary reports whether an editor's cursor can stand at an offset.
func isBoundary(text string, offset int) bool {
	if offset == 0 || offset == len(text) {
		return true
	}
	return utf8.RuneStart(text[offset]) && text[offset-1:offset+1] != "\r\n"
}

// Text returns the file's text after the edit.
func (e Edit) Text() string {
	var text strings.Builder
	copied := 0
	for _, c := range e.Changes {
		text.WriteString(e.File.Text[copied:c.Start])
		text.WriteString(c.Text)
		copied = c.End
	}
	text.WriteString(e.File.Text[copied:])
	return text.String()
}

// Bytes returns what to write: the new text in the file's own encoding, with its byte order mark.
func (e Edit) Bytes() []byte { return e.File.Encode(e.Text()) }

// Result returns the file after the edit.
func (e Edit) Result() *source.File { return source.NewFile(e.File.Name, e.Bytes()) }

// Inverse returns the edit that turns the Result back into the File, byte for byte.
func (e Edit) Inverse() Edit {
	inverse := Edit{File: e.Result()}
	shift := 0
	for _, c := range e.Changes {
		inverse.Changes = append(inverse.Changes, Replace(c.Start+shift, c.Start+shift+len(c.Text), e.File.Slice(c.Span)))
		shift += c.growth()
	}
	return inverse
}

func (c Change) growth() int { return len(c.Text) - (c.End - c.Start) }

// Offset returns where a byte of the File is in the Result. For one that is replaced, it gives the start of the new text.
func (e Edit) Offset(before int) int {
	shift := 0
	for _, c := range e.Changes {
		if c.End > before {
			return min(before, c.Start) + shift
		}
		shift += c.growth()
	}
	return before + shift
}

// Then returns one edit that does this one, and then another whose File is this one's Result.
func (e Edit) Then(next Edit) Edit {
	// Both edits have spans in the text between them. Those that touch there become one change.
	type region struct {
		source.Span
		firstGrowth, nextGrowth int
	}
	var regions []region
	shift := 0
	for _, c := range e.Changes {
		regions = append(regions, region{Span: source.Span{Start: c.Start + shift, End: c.Start + shift + len(c.Text)}, firstGrowth: c.growth()})
		shift += c.growth()
	}
	for _, c := range next.Changes {
		regions = append(regions, region{Span: c.Span, nextGrowth: c.growth()})
	}
	slices.SortStableFunc(regions, func(a, b region) int { return a.Start - b.Start })

	both, final := Edit{File: e.File}, next.Text()
	firstShift, nextShift := 0, 0
	for i := 0; i < len(regions); {
		start, end := regions[i].Start, regions[i].End
		oldStart, newStart := start-firstShift, start+nextShift
		for ; i < len(regions) && regions[i].Start <= end; i++ {
			end = max(end, regions[i].End)
			firstShift += regions[i].firstGrowth
			nextShift += regions[i].nextGrowth
		}
		c := Replace(oldStart, end-firstShift, final[newStart:end+nextShift])
		if c.Text != e.File.Slice(c.Span) {
			both.Changes = append(both.Changes, c)
		}
	}
	return both
}

// narrowed returns the changes without the text that they would leave as it is, at either end.
func narrowed(text string, changes []Change) []Change {
	var kept []Change
	for _, c := range changes {
		old := text[c.Start:c.End]
		if old == c.Text {
			continue
		}
		front := 0
		for front < min(len(old), len(c.Text)) && old[front] == c.Text[front] {
			front++
		}
		for !isBoundary(old, front) || !isBoundary(c.Text, front) {
			front--
		}
		back := 0
		for back < min(len(old), len(c.Text))-front && old[len(old)-1-back] == c.Text[len(c.Text)-1-back] {
			back++
		}
		for !isBoundary(old, len(old)-back) || !isBoundary(c.Text, len(c.Text)-back) {
			back--
		}
		kept = append(kept, Replace(c.Start+front, c.End-back, c.Text[front:len(c.Text)-back]))
	}
	return kept
}
