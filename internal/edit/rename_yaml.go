package edit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// respellYAML returns the changes that rename the given uses, which are in the order of the file.
func (r *renaming) respellYAML(file *script.File, uses []*index.Use) (changes []Change) {
	var scalars []*source.Node
	spans := map[*source.Node][]source.Span{}
	for _, use := range uses {
		n := source.At(file.Documents, use.Span.Start)
		if use.Span.End == use.Span.Start || n == nil || n.Kind != source.Scalar {
			continue
		}
		if spans[n] == nil {
			scalars = append(scalars, n)
		}
		if !slices.Contains(spans[n], use.Span) { // aliases share their anchor's span
			spans[n] = append(spans[n], use.Span)
		}
	}
	for _, n := range scalars {
		changes = append(changes, r.respellScalar(file, n, spans[n])...)
		if n.Anchor != "" {
			r.note(file.Pos(n.Head), "this is the anchor &%s, so each of its aliases gets the new name too", n.Anchor)
		}
	}
	return changes
}

// respellScalar replaces the old name at the start of each of some spans of one key or value. It puts quotes around the
// whole of it if the new name needs them.
func (r *renaming) respellScalar(file *script.File, n *source.Node, spans []source.Span) (changes []Change) {
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	characters, written := []rune(n.Text), file.Characters(n)
	var text strings.Builder
	copied := 0
	for _, span := range spans {
		first := slices.IndexFunc(written, func(s source.Span) bool { return s.Start == span.Start && s.End > s.Start })
		if first < copied {
			continue
		}
		// An accent may be written as a character of its own.
		end := min(first+utf8.RuneCountInString(norm.NFD.String(r.from.Text)), len(characters))
		for end > first && norm.NFC.String(string(characters[first:end])) != r.from.Text {
			end--
		}
		if end > first {
			text.WriteString(string(characters[copied:first]) + r.to)
			changes = append(changes, Replace(span.Start, written[end-1].End, withinQuotes(r.to, n.Style)))
			copied = end
		}
	}
	text.WriteString(string(characters[copied:]))

	path := source.Path(file.Documents, n.Start)
	isKey := len(path) > 0 && path[len(path)-1].Key == n
	inFlow := slices.ContainsFunc(path, func(outer *source.Node) bool { return outer.Style == source.Flow && outer.Contains(n.Start) })
	becomesOtherType := !isKey && !script.ReadsAsText(text.String()) && script.ReadsAsText(n.Text)
	if n.Style == source.Plain && (becomesOtherType || !canBePlain(strings.ReplaceAll(text.String(), "\n", " "), inFlow) && !isWord(r.to)) {
		return []Change{{n.Span, quote(text.String(), source.DoubleQuoted)}}
	}
	return changes
}

// isWord reports whether a name has nothing in it that means something to YAML.
func isWord(name string) bool {
	return canBePlain(name, true) && !strings.ContainsAny(name, ":#")
}

// withinQuotes spells a part of a scalar of some style.
func withinQuotes(text string, style source.Style) string {
	switch style {
	case source.SingleQuoted:
		return strings.ReplaceAll(text, "'", "''")
	case source.DoubleQuoted:
		quoted := doubleQuoted(text)
		return quoted[1 : len(quoted)-1]
	}
	return text
}
