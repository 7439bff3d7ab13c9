package script

import (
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

// Characters returns where each character was written of the text that the reader made of the key or the value at pos.
// It returns nil if there is no text there.
func (f *File) Characters(pos flow.Pos) []source.Span {
	n := source.At(f.Documents, f.Offset(pos))
	if n == nil {
		return nil
	}
	return f.appendCharacters(nil, n)
}

func (f *File) appendCharacters(spans []source.Span, n *source.Node) []source.Span {
	switch n.Kind {
	case source.Scalar:
		return append(spans, composed(n.Text, f.File.Characters(n))...)
	case source.Alias:
		if n.Target.Kind == source.Scalar {
			return f.appendCharacters(spans, n.Target)
		}
	case source.List: // as reader.spell writes it: [a, b]
		spans = append(spans, source.Span{Start: n.Start, End: n.Start + 1})
		for i := range n.Children {
			if i > 0 {
				gap := source.Span{Start: n.Children[i-1].End, End: n.Children[i-1].End}
				spans = append(spans, gap, gap)
			}
			spans = f.appendCharacters(spans, &n.Children[i])
		}
		return append(spans, source.Span{Start: n.End - 1, End: n.End})
	}
	return spans
}

// composed turns the spans of a text's characters into those of its normal form, in which a letter and its accent
// are one character.
func composed(text string, spans []source.Span) []source.Span {
	if norm.NFC.IsNormalString(text) {
		return spans
	}
	var result []source.Span
	for text != "" {
		cluster := text[:norm.NFC.NextBoundaryInString(text, true)]
		written := utf8.RuneCountInString(cluster)
		for range norm.NFC.String(cluster) {
			result = append(result, source.Span{Start: spans[0].Start, End: spans[written-1].End})
		}
		text, spans = text[len(cluster):], spans[written:]
	}
	return result
}
