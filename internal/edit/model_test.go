package edit_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// A model is a file's values without their layout. The property test edits it beside the file, and compares the two.
type model struct {
	kind     source.Kind
	key      string
	text     string
	anchor   string
	children []*model
	parent   *model
	syntax   *source.Node // nil for what is new
}

// modelOf returns a list of a file's documents.
func modelOf(documents []source.Node) *model {
	return convert(&source.Node{Kind: source.List, Children: documents})
}

func convert(n *source.Node) *model {
	m := &model{kind: n.Kind, text: n.Text, anchor: n.Anchor, syntax: n}
	if n.Key != nil {
		m.key = n.Key.Text
	}
	if n.Kind == source.Scalar && n.Style == source.Plain && n.Text == "" {
		m.text = "null"
	}
	for i := range n.Children {
		m.insert(i, convert(&n.Children[i]))
	}
	return m
}

func (m *model) String() string {
	var text strings.Builder
	var write func(m *model, indent string)
	write = func(m *model, indent string) {
		fmt.Fprintf(&text, "%s%q: %d %q %s\n", indent, m.key, m.kind, m.text, m.anchor)
		for _, child := range m.children {
			write(child, indent+" ")
		}
	}
	write(m, "")
	return text.String()
}

func (m *model) index() int { return slices.Index(m.parent.children, m) }

func (m *model) insert(index int, children ...*model) {
	for _, child := range children {
		child.parent = m
		if m.kind == source.List {
			child.key = ""
		}
	}
	m.children = slices.Insert(m.children, index, children...)
}

func (m *model) remove() {
	m.parent.children = slices.Delete(m.parent.children, m.index(), m.index()+1)
}

func (m *model) replaceBy(other *model) {
	parent, index := m.parent, m.index()
	m.remove()
	other.key = m.key
	parent.insert(index, other)
}

// asList returns a list itself, or the list that a single value becomes.
func (m *model) asList() *model {
	if m.kind == source.List {
		return m
	}
	list := &model{kind: source.List}
	m.replaceBy(list)
	if !m.isEmpty() {
		list.insert(0, m)
	}
	return list
}

func (m *model) isEmpty() bool {
	return m.kind == source.Mapping && len(m.children) == 0 || m.kind == source.Scalar && m.text == "null"
}

func (m *model) isWithin(other *model) bool {
	return m != nil && (m == other || m.parent.isWithin(other))
}

func (m *model) all() []*model {
	list := []*model{m}
	for _, child := range m.children {
		list = append(list, child.all()...)
	}
	return list
}

func (m *model) clone() *model {
	twin := &model{kind: m.kind, key: m.key, text: m.text, anchor: m.anchor}
	for i, child := range m.children {
		twin.insert(i, child.clone())
	}
	return twin
}

func (m *model) path() edit.Path {
	switch {
	case m.parent.parent == nil:
		return edit.Top(m.index())
	case m.parent.kind == source.List:
		return m.parent.path().Item(m.index())
	}
	return m.parent.path().Key(m.key)
}

func (m *model) value() edit.Value {
	var parts []edit.Value
	for _, child := range m.children {
		parts = append(parts, edit.Entry(child.key, child.value()))
	}
	switch m.kind {
	case source.List:
		return edit.List(parts...)
	case source.Mapping:
		return edit.Map(parts...)
	}
	return edit.String(m.text)
}

// surroundings returns the text between the values before and after this one, which is all that an edit of it may touch.
func (m *model) surroundings(file *source.File) source.Span {
	around := source.Span{End: len(file.Text)}
	if m.parent.parent == nil {
		return around
	}
	if m.index() > 0 {
		around.Start = m.parent.children[m.index()-1].syntax.End
	} else if key := m.parent.syntax.Key; key != nil {
		around.Start = key.End
	} else {
		around.Start = m.parent.surroundings(file).Start
	}
	if next := m.index() + 1; next < len(m.parent.children) {
		around.End = m.parent.children[next].syntax.Entry().Start
	} else {
		around.End = m.parent.surroundings(file).End
	}
	return around
}
