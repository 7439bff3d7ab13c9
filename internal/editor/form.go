package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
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
	// Declares is the name that it declares, if any.
	Declares symbol.Name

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
	// Detail tells what else an item has, which its own form shows.
	Detail string
	// Problem is the first error in it.
	Problem string
	// Extra is set if it is neither given nor required.
	Extra bool
	// Missing is set if it is required, and empty.
	Missing bool
	// Unusual is set for a policy that is not the default, and IsDefault for one that is.
	Unusual, IsDefault bool
	// Renames is set if the text is a name, whose uses change with it. NamesForm is set if it is the key in the form's Path.
	Renames, NamesForm bool
	// Prose is set for a text that people read, which may be long.
	Prose bool
	// Name changes the Label, if that is a key of the author's.
	Name *Row
	// Opens is the path of an item that has a form of its own.
	Opens *edit.Path

	span   source.Span
	set    func(text string) (edit.Result, error)
	write  func(d *edit.Document, text string) error // as set does, but only here; nil if nothing can be completed
	remove func(d *edit.Document) error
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
		v := value{node: nodes[len(nodes)-1], at: at, long: at, shape: script.ShapeAt(nodes)}
		v.shape = v.shape.One(v.node)
		layout := v.layout()
		// A verb's value, and a short form under a key of the format, are fields of what is around them.
		isField := script.SlotAt(nodes).IsKey && len(nodes) > 2 && (v.node.Kind != source.Mapping || !layout.Verb.IsVerb && script.SlotAt(nodes).Key.IsVerb)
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
	f.Doc = cmp.Or(layout.Verb.Doc, script.SlotAt(nodes).Key.Doc)
	if layout.HasName && v.node.Key != nil && !script.SlotAt(nodes).IsKey {
		name := f.nameRow(v)
		name.Label, name.Renames, name.NamesForm = "name", true, true
		f.Rows, f.Declares = append(f.Rows, name), f.declaredAt(v.node.Key)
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
	f.placeProblems(v.node.Entry())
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
		v.isText = isTextDeclaration(of, layout, v)
		head := &Row{Label: label, Doc: m.Doc, Hint: m.Takes, Depth: depth}
		head.Extra = !v.given() && !v.required && !m.Whole && !m.IsPolicy && !slices.Contains(m.Short, m.Name)
		if fields, isAction := f.actionFields(layout); isAction && m.Whole {
			f.addActionFields(v, fields, depth)
			continue
		}
		f.addValue(head, v)
		head.Unusual = m.IsPolicy && v.given() && head.Text != v.layout().Default
		head.IsDefault = m.IsPolicy && !head.Unusual
		head.Missing = head.Missing && (m.Required || of.isFirstEither(layout, m))
	}
}

// addValue adds the rows of one field. The first is given, with its label.
func (f *Form) addValue(head *Row, v value) {
	layout := v.layout()
	head.ID = v.long.String()
	switch layout.Kind {
	case script.Single, script.Switch:
		f.bind(head, v)
		f.Rows = append(f.Rows, head)
	case script.Record:
		head.Control = HeadingControl
		if v.given() && !v.required {
			head.remove = v.clear
		}
		f.Rows = append(f.Rows, head)
		f.addMembers(v, layout, head.Depth+1)
	case script.Items, script.Named:
		head.Control = HeadingControl
		f.Rows = append(f.Rows, head)
		count := f.addItems(v, layout, head.Depth+1)
		adder := f.adder(v, layout)
		adder.Depth, adder.Doc, adder.Missing = head.Depth+1, head.Doc, v.required && count == 0
		if count == 0 { // one row is enough
			adder.Label, adder.Depth, adder.Extra = head.Label, head.Depth, head.Extra
			f.Rows = f.Rows[:len(f.Rows)-1]
		}
		f.Rows = append(f.Rows, adder)
	default:
		if v.node != nil {
			f.drawn = append(f.drawn, v.node.Span)
		}
	}
}

// addItems adds a row for each item of a list or entry of a mapping, and returns how many there are.
func (f *Form) addItems(of value, layout script.Layout, depth int) int {
	items := of.items(layout)
	for _, item := range items {
		named := item
		// Under one name there may be a list, as of the transitions for an event.
		each := []value{item}
		if inner := item.layout(); layout.Kind == script.Named && inner.Kind == script.Items && item.given() {
			each = item.items(inner)
		}
		for _, v := range each {
			row := f.itemRow(v)
			row.Depth = depth
			if layout.Kind == script.Named {
				row.Label = layout.SingleName
				if of.node.Kind == source.Mapping {
					row.Name = f.nameRow(named)
					row.Label = row.Name.Text
				}
			}
			f.Rows = append(f.Rows, row)
		}
	}
	return len(items)
}

// itemRow returns one row for an item. If that has fields, the row edits the main one, and leads to the others.
func (f *Form) itemRow(item value) *Row {
	row := &Row{ID: item.long.String(), Control: SummaryControl, remove: item.remove}
	main, found := item.main()
	if found {
		main.required = true
		f.bind(row, main)
	} else if item.node != nil {
		row.Text = f.summary(item.node)
	}
	if item.node == nil {
		return row
	}
	row.span = item.node.Entry()
	layout := item.layout()
	if layout.Kind != script.Record || found && len(layout.Members) == 1 {
		return row
	}
	if item.node.Kind == source.Mapping || item.node.Key == nil || layout.HasName && len(item.expansions) == 0 {
		row.Opens = &item.at
	}
	var others []string
	for i := range item.node.Children {
		if entry := &item.node.Children[i]; found && entry.Key != nil && !entry.Contains(main.start()) {
			others = append(others, entry.Key.Text+": "+f.summary(entry))
		}
	}
	row.Detail = strings.Join(others, ", ")
	return row
}

// summary returns a value's text on one line.
func (f *Form) summary(n *source.Node) string {
	return strings.Join(strings.Fields(f.file.Slice(n.Span)), " ")
}

// placeProblems gives each error within a span to the row that it is in.
func (f *Form) placeProblems(within source.Span) {
	for _, problem := range f.session.Project.Problems {
		if problem.Severity != flow.Error || problem.Pos.File != f.file.Name {
			continue
		}
		offset := f.file.Offset(problem.Pos)
		has := func(span source.Span) bool { return span.End > 0 && span.Contains(offset) }
		at := slices.IndexFunc(f.Rows, func(row *Row) bool { return has(row.span) })
		switch {
		case at >= 0:
			f.Rows[at].Problem = cmp.Or(f.Rows[at].Problem, problem.Message)
		case has(within) && !slices.ContainsFunc(f.drawn, has):
			f.Problem = cmp.Or(f.Problem, problem.Message)
		}
	}
}
