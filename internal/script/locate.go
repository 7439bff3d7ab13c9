package script

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Syntax returns the node of the value that a spec or one of its parts was read from, with its span and its key.
// What came through an alias gives the anchor's node. It returns nil if src is not of this file.
func (f *File) Syntax(src *flow.Source) *source.Node {
	if src == nil || src.Pos.File != f.Name {
		return nil
	}
	offset := f.Offset(src.Pos)
	for _, n := range source.Path(f.Documents, offset) {
		if n.Start == offset || n.Quoted() && n.Start+1 == offset {
			return n
		}
	}
	return nil
}

// Locate returns where a later character of a key or a value was written, given where an earlier one was. It reports
// false if that is simply so many columns further on, or is not known.
func (p *Project) Locate(start flow.Pos, characters int) (flow.Pos, bool) {
	f := p.parsed[start.File]
	if f == nil || !f.respelled[start.Line] {
		return start, false
	}
	if p.finder.File != f {
		p.finder = Finder{File: f}
	}
	rest := p.finder.charactersFrom(f.Offset(start))
	switch {
	case len(rest) == 0:
		return start, false
	case characters >= len(rest):
		return f.Pos(rest[len(rest)-1].End), true
	}
	return f.Pos(rest[characters].Start), true
}

// A Finder finds the spans of names within the keys and values of one file. It is quickest when it is asked in order.
type Finder struct {
	File *File

	node       *source.Node // the last that it was asked about
	characters []character  // of that node
}

// A character is one character of the text that the reader made of a value, with where it was written.
type character struct {
	rune
	source.Span
}

// Find returns where a name stands as whole words, at or after pos in the key or the value there. For an item of a
// list, the name may also be the list's key. In a file that is not YAML, it looks along the line.
func (f *Finder) Find(pos flow.Pos, name string) (source.Span, bool) {
	text, offset := f.File.Text, f.File.Offset(pos)
	span := source.Span{Start: offset, End: offset + len(name)}
	if strings.HasPrefix(text[offset:], name) && !continuesWord(name, text[span.End:]) {
		return span, true
	}
	if len(f.File.Documents) == 0 {
		line := f.File.Line(pos.Line)
		if span, found := findWords(lineCharacters(text, source.Span{Start: offset, End: line.End}), name); found {
			return span, true
		}
		return findWords(lineCharacters(text, line), name)
	}
	if span, found := findWords(f.charactersFrom(offset), name); found {
		return span, true
	}
	path := source.Path(f.File.Documents, offset)
	for _, n := range path[max(len(path)-3, 0):] {
		if n.Kind == source.List && n.Key != nil && norm.NFC.String(n.Key.Text) == name {
			return findWords(f.charactersFrom(n.Key.Start), name)
		}
	}
	return span, false
}

func isWordPart(c rune) bool { return unicode.In(c, unicode.L, unicode.M, unicode.N) || c == '_' }

// continuesWord reports whether the last word of a name goes on in the text after it.
func continuesWord(name, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(name)
	next, _ := utf8.DecodeRuneInString(after)
	return isWordPart(last) && isWordPart(next)
}

func findWords(text []character, name string) (source.Span, bool) {
	wanted := []rune(name)
	for start := 0; start+len(wanted) <= len(text) && name != ""; start++ {
		end := start + len(wanted)
		startsWithin := start > 0 && isWordPart(text[start-1].rune) && isWordPart(wanted[0])
		endsWithin := end < len(text) && isWordPart(text[end].rune) && isWordPart(wanted[len(wanted)-1])
		if !startsWithin && !endsWithin && slices.EqualFunc(text[start:end], wanted, func(c character, r rune) bool { return c.rune == r }) {
			return source.Span{Start: text[start].Start, End: text[end-1].End}, true
		}
	}
	return source.Span{}, false
}

func lineCharacters(text string, line source.Span) (characters []character) {
	for i, c := range text[line.Start:line.End] {
		characters = append(characters, character{c, source.Span{Start: line.Start + i, End: line.Start + i + utf8.RuneLen(c)}})
	}
	return characters
}

// charactersFrom returns the rest of the key or the value at an offset.
func (f *Finder) charactersFrom(offset int) []character {
	n := source.At(f.File.Documents, offset)
	if n == nil {
		return nil
	}
	if n != f.node {
		f.node, f.characters = n, f.File.appendCharacters(f.characters[:0], n)
	}
	return f.characters[sort.Search(len(f.characters), func(i int) bool { return f.characters[i].Start >= offset }):]
}

func (f *File) appendCharacters(text []character, n *source.Node) []character {
	switch n.Kind {
	case source.Scalar:
		return appendComposed(text, n.Text, f.Characters(n))
	case source.Alias:
		if n.Target.Kind == source.Scalar {
			return f.appendCharacters(text, n.Target)
		}
	case source.List: // as reader.spell writes it: [a, b]
		text = append(text, character{'[', source.Span{Start: n.Start, End: n.Start + 1}})
		for i := range n.Children {
			if i > 0 {
				gap := source.Span{Start: n.Children[i-1].End, End: n.Children[i-1].End}
				text = append(text, character{',', gap}, character{' ', gap})
			}
			text = f.appendCharacters(text, &n.Children[i])
		}
		return append(text, character{']', source.Span{Start: n.End - 1, End: n.End}})
	}
	return text
}

// appendComposed appends a scalar's characters in their normal form, in which a letter and its accent are one.
func appendComposed(text []character, scalar string, spans []source.Span) []character {
	for scalar != "" {
		cluster := scalar[:norm.NFC.NextBoundaryInString(scalar, true)]
		written := utf8.RuneCountInString(cluster)
		for _, c := range norm.NFC.String(cluster) {
			text = append(text, character{c, source.Span{Start: spans[0].Start, End: spans[written-1].End}})
		}
		scalar, spans = scalar[len(cluster):], spans[written:]
	}
	return text
}
