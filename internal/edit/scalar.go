package edit

import (
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/internal/source"
)

// setScalar gives a scalar another text, in its own style if that can hold it.
func (l *layout) setScalar(p *place, v Value) []Change {
	n := p.node
	fitsStyle := !v.isLiteral() && n.Style != source.Plain || !v.quoted && n.Style == source.Plain
	if n.Text == v.text && fitsStyle {
		return nil
	}
	if fitsStyle && (!l.isOneLine(n) || strings.Contains(l.Slice(n.Span), `\`)) {
		if changes := l.reword(p, v.text); l.gives(changes, n, v.text) {
			return changes
		}
	}
	text := l.scalar(v, nil, p.inFlow())
	switch {
	case n.Text == "" && n.Quoted(): // an empty text had no choice but quotes
	case fitsStyle && n.Style == source.SingleQuoted:
		text = singleQuoted(v.text)
	case fitsStyle && n.Style == source.DoubleQuoted:
		text = doubleQuoted(v.text)
	case isBlockScalar(n):
		for _, found := range l.comments(n.Span) {
			text += l.withGap(found)
		}
	}
	return []Change{{n.Span, text}}
}

// reword changes only the characters that differ, so that a scalar's line breaks and escapes stay. What it returns may
// be wrong, if the style cannot hold the new characters there.
func (l *layout) reword(p *place, text string) (changes []Change) {
	n, oldText := p.node, p.node.Text
	if isBlockScalar(n) {
		header := n.Start + len("|")
		hasDash := strings.HasPrefix(l.Text[header:], "-")
		if wantsDash := !strings.HasSuffix(text, "\n"); wantsDash && !hasDash {
			changes = append(changes, Insert(header, "-"))
		} else if hasDash && !wantsDash {
			changes = append(changes, Replace(header, header+len("-"), ""))
		}
		oldText, text = strings.TrimSuffix(oldText, "\n"), strings.TrimSuffix(text, "\n")
	}
	old, wanted := []rune(oldText), []rune(text)
	first, kept := 0, 0 // how many characters stay at the start, and at the end
	for first < min(len(old), len(wanted)) && old[first] == wanted[first] {
		first++
	}
	for kept < min(len(old), len(wanted))-first && old[len(old)-1-kept] == wanted[len(wanted)-1-kept] {
		kept++
	}
	// Only characters other than white space have a known place.
	for first > 0 && (first+kept == len(old) || unicode.IsSpace(old[first])) {
		first--
	}
	for kept > 0 && (first+kept == len(old) || unicode.IsSpace(old[len(old)-1-kept])) {
		kept--
	}
	if first+kept == len(old) {
		return changes
	}
	written := l.Characters(n)
	middle := withinQuotes(string(wanted[first:len(wanted)-kept]), n.Style)
	if n.Style == source.Literal {
		middle = l.localize(middle, l.lineIndent(written[0].Start))
	}
	return append(changes, Replace(written[first].Start, written[len(old)-1-kept].End, middle))
}

// gives reports whether some changes within a scalar leave the file sound, and the scalar with the wanted text.
func (l *layout) gives(changes []Change, n *source.Node, wanted string) bool {
	e, err := New(l.File, changes...)
	if err != nil {
		return false
	}
	next := newLayout(e.Result())
	now := source.At(next.Documents, n.Start)
	return len(next.Problems) <= len(l.Problems) && now != nil && now.Kind == source.Scalar && now.Text == wanted && now.Style == n.Style
}

// disturbedBlocks returns the changes that give each block of text its value back, if an edit beside it has changed
// which line ends belong to it. That happens at the end of a file that has no line end there.
func (l *layout) disturbedBlocks(e Edit, next *layout) (changes []Change) {
	for p := range l.all {
		n := p.node
		if !isBlockScalar(n) || e.Offset(n.End-1)-e.Offset(n.Start) != n.End-1-n.Start {
			continue
		}
		now := next.placeAt(e.Offset(n.Start))
		if now != nil && now.node.Text != n.Text && next.Slice(now.node.Span) == l.Slice(n.Span) {
			changes = append(changes, next.setScalar(now, String(n.Text))...)
		}
	}
	return changes
}
