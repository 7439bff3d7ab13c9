package locale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Kind tells what a text is for, in the words that translators read.
type Kind string

// The kinds of text.
const (
	Line     Kind = "line"
	Bark     Kind = "bark"
	Option   Kind = "option"
	Subtitle Kind = "subtitle"
	Speaker  Kind = "speaker's name"
	Prompt   Kind = "prompt"
	Quest    Kind = "quest's title"
	Journal  Kind = "journal line"
	Phrase   Kind = "filled into other texts"
	View     Kind = "the view's own word"
)

// Use is a place at which a project shows a text.
type Use struct {
	Text
	Kind   Kind
	Pos    flow.Pos
	KeyPos flow.Pos // of the key under which a line's text stands
	Script string   // or the chooser or the enum that has it
	Who    string
	// Optional is set if the text may well never be shown, so that the lack of a translation is no mistake.
	Optional bool
	flow.LineInfo
}

// IsSpoken reports whether the text is one that can have an id and a voice.
func (u Use) IsSpoken() bool {
	return u.Kind == Line || u.Kind == Bark || u.Kind == Option || u.Kind == Subtitle
}

// ContextOf returns what tells a line from equal ones: its id, or else where it stands, who says it and its note.
func ContextOf(script, who string, info flow.LineInfo) string {
	if info.LineID != "" {
		return info.LineID
	}
	return strings.Join(slices.DeleteFunc([]string{script, who, info.Note}, func(part string) bool { return part == "" }), " / ")
}

// hasWords reports whether there is anything to translate in a text, which there is not in "${name}".
func (t Text) hasWords() bool {
	if t.Verbatim || !strings.HasPrefix(t.Written, "${") {
		return strings.TrimSpace(t.Written) != ""
	}
	return len(t.parse(t.Written).gaps) != 1 || strings.Index(t.Written, "}") != len(t.Written)-1
}

// message is the uses that share one entry of a catalog.
type message struct {
	key
	uses []Use
}

// inOrder returns the uses that have words, in the order of the project's files.
func inOrder(uses []Use) []Use {
	uses = slices.DeleteFunc(slices.Clone(uses), func(u Use) bool { return !u.hasWords() })
	slices.SortStableFunc(uses, func(a, b Use) int {
		return cmp.Or(strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	// A subgraph's lines are compiled once for each graph that holds it.
	return slices.CompactFunc(uses, func(a, b Use) bool { return a.Text == b.Text && a.Pos == b.Pos && a.Kind == b.Kind })
}

// messages groups uses into entries. An entry has a context only if that is an id, or if its text needs one.
func messages(uses []Use) []*message {
	uses = inOrder(uses)
	firstContext, ambiguous := map[string]string{}, map[string]bool{}
	for _, use := range uses {
		context, seen := firstContext[use.Written]
		if !seen {
			firstContext[use.Written] = use.Context
		} else if context != use.Context {
			ambiguous[use.Written] = true
		}
	}
	var list []*message
	byKey := map[key]*message{}
	for _, use := range uses {
		k := key{source: use.Written}
		if use.LineID != "" || ambiguous[use.Written] {
			k.context = use.Context
		}
		if byKey[k] == nil {
			byKey[k] = &message{key: k}
			list = append(list, byKey[k])
		}
		byKey[k].uses = append(byKey[k].uses, use)
	}
	return list
}
