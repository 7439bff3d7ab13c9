package script

import (
	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/wording"
)

const (
	mergeKey      = "<<"
	longestJoined = 1000 // joining copies a value once for each comma
	smallMapping  = 12   // up to so many keys, a scan finds duplicates faster than a map
)

// mapping builds the entries of a mapping, and leaves out those whose key is wrong or repeated.
func (b *builder) mapping(n *node) {
	count := len(n.syntax.Children)
	n.Parts, n.parts = make([]flow.Source, 0, count), make([]node, 0, count)
	var lines map[string]int
	if count > smallMapping {
		lines = make(map[string]int, count)
	}
	merges := false
	for i := 0; i < count && !b.tooLarge; i++ {
		value := &n.syntax.Children[i]
		key := value.Key
		pos := b.Pos(key.Head)
		if key.Kind == source.Alias {
			key = key.Target
		}
		name := norm.NFC.String(key.Text)
		b.size += len(name) / bytesPerValue
		n.Parts = append(n.Parts, flow.Source{Key: name, KeyPos: pos})
		entry := b.build(value, &n.Parts[len(n.Parts)-1])
		first := lines[name]
		if lines == nil {
			if earlier := n.entry(name); earlier != nil {
				first = earlier.KeyPos.Line
			}
		}
		switch {
		case b.refuseTag(key):
		case key.Kind != source.Scalar:
			b.report(flow.CodeSyntax, pos, "a key cannot be a list or a mapping; if this is text, "+source.QuoteHint)
		case n.syntax.Style == source.Flow && entry.isBlank() && b.splitAtComma(n, key):
		case first > 0 && name != mergeKey:
			b.report(flow.CodeDuplicateName, pos, "%s is already given on line %d", wording.Quote(name), first)
		default:
			merges = merges || name == mergeKey
			n.parts = append(n.parts, entry)
			if lines != nil {
				lines[name] = pos.Line
			}
		}
		n.Parts = n.Parts[:len(n.parts)]
	}
	if merges && !b.tooLarge {
		b.merge(n)
	}
}

// splitAtComma reports a key without a value that is really the rest of the value before it, as in
// {if: inside(a, b)}. It joins the two again, so that the one mistake gets one message.
func (b *builder) splitAtComma(n *node, rest *source.Node) bool {
	if len(n.parts) == 0 {
		return false
	}
	before := &n.parts[len(n.parts)-1]
	if !before.plain || before.isNull() {
		return false
	}
	if len(before.text) > longestJoined {
		return before.refused
	}
	fix := "quote the whole value, or use block style"
	if hasDecimalComma(before.text + "," + rest.Text) {
		fix = "write a decimal point, or quote the whole value"
	} else {
		before.text = before.text + ", " + rest.Text
	}
	if !before.refused {
		b.report(flow.CodeSyntax, before.Pos, "inside { } a comma ends the value of %s, and %s is left over; %s",
			before.place(), wording.Quote(rest.Text), fix)
	}
	before.refused = true
	return true
}

// merge replaces each << entry by those entries of its mappings that are not given otherwise.
func (b *builder) merge(n *node) {
	given := make(map[string]bool, len(n.parts))
	for _, entry := range n.parts {
		given[entry.Key] = true
	}
	var entries []node
	for _, entry := range n.parts {
		if entry.Key != mergeKey {
			entries = append(entries, entry)
			continue
		}
		for _, base := range entry.items() {
			if !base.isMapping() {
				b.mismatch(&base, "a mapping to merge")
				continue
			}
			for _, inherited := range base.parts {
				if !given[inherited.Key] {
					given[inherited.Key] = true
					entries = append(entries, inherited)
				}
			}
		}
	}
	n.Parts, n.parts = make([]flow.Source, len(entries)), entries
	for i := range entries {
		n.Parts[i] = *entries[i].Source
		entries[i].Source = &n.Parts[i]
	}
}
