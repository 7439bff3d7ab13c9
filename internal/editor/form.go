package editor

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// Form is one step, state, declaration or the like, as rows to fill in. It holds for one state of the project.
type Form struct {
	Title, Doc string
	Rows       []*Row
	// Problem is the first error that belongs to none of the rows.
	Problem string
	// Path is where it stands.
	Path edit.Path

	session *Session
	file    *source.File
	drawn   []source.Span // the parts that a picture shows, with their errors
}

// Control is the widget that a row needs.
type Control uint8

// The controls.
const (
	TextControl     Control = iota
	CheckboxControl         // its Text is "true" or "false"
	WordsControl
	HeadingControl // over the rows of a list or a mapping
	AddControl     // an empty text field that adds to a list or a mapping
	SummaryControl // a text that cannot be changed here
)

// Row is one line of a form.
type Row struct {
	Control Control
	// ID is unlike that of the form's other rows, and stays the same after an edit.
	ID                     string
	Label, Doc, Text, Hint string
	Words                  []string
	Depth                  int
	// Detail tells what else an item has, which its own form shows, or where a merged value is written.
	Detail string
	// Problem is the first error in it.
	Problem string
	// Extra is set if it shows only on request, as does what is neither given nor required.
	Extra bool
	// Missing is set if it is required, and empty.
	Missing bool
	// Unusual is set for a policy that is not the default, and IsDefault for one that is.
	Unusual, IsDefault bool
	// Renames is set if the text is a name, whose uses change with it. NamesForm is set if it is the key in the form's Path.
	Renames, NamesForm bool
	// Aligned is set if it leaves the column of the labels free, even if it has none.
	Aligned bool
	// Prose is set for a text that people read, which may be long.
	Prose bool
	// TakesExpression is set for a checkbox or a drop-down in whose place an expression can be typed.
	TakesExpression bool
	// Name changes the Label, if that is a key of the author's.
	Name *Row
	// Opens is the path of an item that has a form of its own.
	Opens *edit.Path

	span   source.Span
	set    func(text string) (edit.Result, error)
	write  func(d *edit.Document, text string) error // as set does, but only here; nil if nothing can be completed
	remove func(d *edit.Document) error
	order  *order
}

// FormAt returns the form of the value at a path, or else of the nearest around it that has fields. There may be none.
func (s *Session) FormAt(file string, at edit.Path) *Form {
	f := &Form{session: s, file: s.File(file)}
	document := edit.Open(f.file)
	if _, err := document.Node(at); err != nil {
		return nil
	}
	for ; at.String() != ""; at = at.Parent() {
		nodes := nodesTo(document, at)
		if nodes == nil {
			return nil
		}
		v := value{node: nodes[len(nodes)-1], at: at, long: at}
		for i, node := range nodes {
			nodes[i] = edit.Merged(node)
		}
		v.shape = script.ShapeAt(nodes)
		v.shape = v.shape.One(v.node)
		layout, slot := v.layout(), script.SlotAt(nodes)
		// A verb's value, and a short form under a key of the format, are fields of what is around them.
		isField := slot.IsKey && len(nodes) > 2 && (v.node.Kind != source.Mapping || !layout.Verb.IsVerb && slot.Key.IsVerb)
		if layout.Kind == script.Record && !isField {
			f.fill(v, layout, nodes)
			return f
		}
	}
	return nil
}

// nodesTo returns the nodes on the way to a value, as source.Path would.
func nodesTo(document *edit.Document, at edit.Path) []*source.Node {
	var nodes []*source.Node
	for ; at.String() != ""; at = at.Parent() {
		node, err := document.Node(at)
		if err != nil {
			return nil
		}
		nodes = append(nodes, node)
	}
	nodes = append(slices.Compact(nodes), &source.Node{Kind: source.Mapping}) // a single value is also its own item 0
	slices.Reverse(nodes)
	return nodes
}

func (f *Form) fill(v value, layout script.Layout, nodes []*source.Node) {
	f.Path = v.at
	f.Title = cmp.Or(layout.Verb.Name, strings.ReplaceAll(wording.SnakeCase(layout.Spec.Name()), "_", " "))
	slot := script.SlotAt(nodes)
	f.Doc = layout.Verb.Doc
	if f.Doc == "" && slot.IsKey {
		f.Doc = slot.Key.Doc
	}
	if layout.NamedBy != "" && v.node.Key != nil && !slot.IsKey {
		name := f.nameRow(v)
		name.Label, name.NamesForm = layout.NamedBy, true
		f.Rows = append(f.Rows, name)
	}
	f.addMembers(v, layout, 0)
	// What is required or given comes first. The rows within a list or a mapping stay with its heading.
	var first, extra []*Row
	into := &first
	for _, row := range f.Rows {
		if row.Depth == 0 {
			into = &first
			if row.Extra {
				into = &extra
			}
		}
		row.Extra = row.Extra || into == &extra
		*into = append(*into, row)
	}
	f.Rows = append(first, extra...)
	// Where one of several fields must be given, none is required by itself, so all show.
	if f.placeProblems(v.node.Entry()) && !slices.ContainsFunc(first, func(row *Row) bool { return row.Missing }) {
		for _, row := range f.Rows {
			row.Extra = false
		}
	}
}

func (f *Form) addMembers(of value, layout script.Layout, depth int) {
	hasEither := slices.ContainsFunc(layout.Members, func(m script.Member) bool { return m.Either && of.member(m).given() })
	for _, m := range layout.Members {
		v, label := of.member(m), m.Name
		if m.Whole && layout.Verb.IsVerb {
			label = layout.Verb.Name
		}
		if m.Rest {
			v.skipped = layout.Members
		}
		v.required = m.Required || m.Either && !hasEither
		v.makes = of.node == nil && slices.Contains(m.Short, m.Name)
		v.isText = isTextDeclaration(of, layout, v)
		head := &Row{Label: label, Doc: m.Doc, Hint: m.Takes, Depth: depth}
		head.Extra = v.node == nil && !v.required && !m.Whole && !m.IsPolicy && !slices.Contains(m.Short, m.Name) ||
			m.Name == "layout" && layout.Spec == reflect.TypeFor[flow.Graph]() // which the picture shows
		if fields, isAction := f.actionFields(layout); isAction && m.Whole {
			f.addActionFields(v, fields, depth)
			continue
		}
		f.addValue(head, v)
		head.Prose = head.Prose && m.Name != "who" // a speaker's name is a text, but fits on a line
		if words := f.enumMembers(of, layout); words != nil && v.layout().Holds == script.HoldsLiteral {
			offerWords(head, words, "", v.required)
		}
		head.Unusual = m.IsPolicy && v.given() && head.Text != v.layout().Default
		head.IsDefault = m.IsPolicy && !head.Unusual
		head.Missing = head.Missing && (!m.Either || of.isFirstEither(layout, m))
	}
}

// placeProblems gives each error within a span to the row that it is in, and reports whether one is of a missing field.
func (f *Form) placeProblems(within source.Span) (lacks bool) {
	for _, problem := range f.session.Project.Problems {
		if problem.Severity != flow.Error || problem.Pos.File != f.file.Name {
			continue
		}
		offset := f.file.Offset(problem.Pos)
		has := func(span source.Span) bool { return span.End > 0 && span.Contains(offset) }
		at := slices.IndexFunc(f.Rows, func(row *Row) bool { return has(row.span) })
		own := has(within) && !slices.ContainsFunc(f.drawn, has)
		lacks = lacks || own && problem.Code == flow.CodeMissingKey
		switch {
		case at >= 0:
			f.Rows[at].Problem = cmp.Or(f.Rows[at].Problem, problem.Message)
		case own:
			f.Problem = cmp.Or(f.Problem, problem.Message)
		}
	}
	return lacks
}
