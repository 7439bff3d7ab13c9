package assist

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/yarn/lower"
)

// Explanation is what to show for the word under the pointer. All of it is plain text.
type Explanation struct {
	Span       source.Span
	Signature  string
	Paragraphs []string
}

// Explain returns what the name or the key at an offset means, or nil.
func Explain(ix *index.Index, file *script.File, offset int) *Explanation {
	var e *Explanation
	switch use := ix.At(file.Name, offset); {
	case use != nil && !use.Computed():
		e = &Explanation{use.Span, Signature(ix, use.Name), []string{documentation(ix, use.Name), pinList(ix, use.Name), usage(ix, use.Name)}}
	case script.IsYarn(file.Name):
		e = explainYarn(file, offset)
	default:
		e = explainKey(file, offset)
	}
	if e != nil {
		e.Paragraphs = slices.DeleteFunc(e.Paragraphs, func(text string) bool { return text == "" })
	}
	return e
}

func explainKey(file *script.File, offset int) *Explanation {
	nodes := source.Path(file.Documents, offset)
	if len(nodes) == 0 {
		return nil
	}
	written := nodes[len(nodes)-1].Key
	slot := script.SlotAt(nodes)
	if written == nil || !written.Contains(offset) || !slot.IsKey {
		return nil
	}
	return &Explanation{written.Span, slot.Key.Name + ": " + takes(slot.Key), []string{slot.Key.Doc}}
}

func takes(key script.Key) string {
	if key.Required {
		return key.Takes + " (required)"
	}
	return key.Takes
}

// explainYarn explains the first word of a command, or the key of a header.
func explainYarn(file *script.File, offset int) *Explanation {
	line := file.Line(file.Pos(offset).Line)
	span := source.Span{Start: offset - len(lastWord(file.Text[:offset], ""))}
	span.End = len(file.Text) - len(strings.TrimLeftFunc(file.Text[offset:], script.IsWordPart))
	word, before := file.Slice(span), strings.TrimSpace(file.Text[line.Start:span.Start])

	keywords, signature := yarnCommands, "<<"+word+">>"
	switch {
	case before == "" && strings.HasPrefix(file.Text[span.End:], ":"):
		keywords, signature = yarnHeaders, word+":"
	case !strings.HasSuffix(before, "<<"):
		return nil
	case slices.Contains(lower.Verbs(), word):
		keywords = append(slices.Clip(keywords), keyword{word, verbNamed(word).Doc})
	}
	at := slices.IndexFunc(keywords, func(k keyword) bool { return k.name == word })
	if at < 0 {
		return nil
	}
	return &Explanation{span, signature, []string{keywords[at].doc}}
}

func pinList(ix *index.Index, name symbol.Name) string {
	if name.Kind != symbol.Node {
		return ""
	}
	pins := pinsOf(ix, name.Owner, name.Text)
	list := func(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }
	return fmt.Sprintf("Inputs: %s. Outputs: %s. Values: %s.", list(pins.Inputs), list(pins.Outputs), list(pins.Values))
}

// usage tells who does what with a name, such as "Set in Shop, Quest. Read in Guard."
func usage(ix *index.Index, name symbol.Name) string {
	const mostNamed = 5
	var sentences []string
	for access := symbol.Read; access <= symbol.Call; access++ {
		var users []string
		seen := map[string]bool{}
		for _, use := range ix.Of(name, access) {
			user := cmp.Or(use.Script(), path.Base(use.Pos.File))
			if !seen[user] {
				seen[user], users = true, append(users, user)
			}
		}
		if len(users) > mostNamed {
			users = append(users[:mostNamed], fmt.Sprintf("and %d more", len(users)-mostNamed))
		}
		if verb := access.String(); len(users) > 0 {
			sentences = append(sentences, strings.ToUpper(verb[:1])+verb[1:]+" in "+strings.Join(users, ", ")+".")
		}
	}
	return strings.Join(sentences, " ")
}

// inScalar reports whether the character at an offset is part of a key or a value of YAML's.
func inScalar(file *script.File, offset int) bool {
	n := source.At(file.Documents, offset)
	return n != nil && n.Kind == source.Scalar && offset < n.End
}
