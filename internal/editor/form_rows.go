package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/assist"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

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
		if main, found := v.main(); found && v.given() && v.node.Kind == source.Scalar { // a short form needs no heading
			main.required = true
			f.bind(head, main)
			layout.Members = slices.DeleteFunc(layout.Members, func(m script.Member) bool { return slices.Equal(m.Short, []string{m.Name}) })
		}
		f.Rows = append(f.Rows, head)
		f.addMembers(v, layout, head.Depth+1)
	case script.Items, script.Named:
		head.Control = HeadingControl
		at := len(f.Rows)
		f.Rows = append(f.Rows, head)
		count := f.addItems(v, layout, head.Depth+1)
		adder := f.adder(v, layout)
		adder.Depth, adder.Doc, adder.Missing = head.Depth+1, head.Doc, v.required && count == 0
		f.Rows = append(f.Rows, adder)
		if count == 0 || count == 1 && layout.Kind == script.Items { // the next row can carry the label
			next := f.Rows[at+1]
			next.Label, next.Doc, next.Depth, next.Extra = head.Label, head.Doc, head.Depth, head.Extra
			adder.Aligned = true
			if v.required {
				next.remove = nil
			}
			f.Rows = slices.Delete(f.Rows, at, at+1)
		}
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
					f.labelEntry(row, named)
				}
			}
			f.Rows = append(f.Rows, row)
		}
	}
	return len(items)
}

// labelEntry gives the row of a mapping's entry its key, and a control for the type of what that key sets.
func (f *Form) labelEntry(row *Row, entry value) {
	key, ix := entry.node.Key, f.session.Project.Index
	row.Label = key.Text
	if !entry.merged {
		row.Name = f.nameRow(entry)
	}
	if use := ix.At(f.file.Name, key.End-1); use != nil && use.Access != symbol.Define && row.Control == TextControl {
		offerValuesOf(row, assist.TypeOf(ix, use.Name), true)
	}
}

// itemRow returns one row for an item. If that has fields, the row edits the main one, and leads to the others.
func (f *Form) itemRow(item value) *Row {
	row := &Row{ID: item.long.String(), Control: SummaryControl, remove: item.remove, order: item.order}
	main, found := item.main()
	if found {
		main.required = true
		f.bind(row, main)
		if write := row.write; item.layout().Kind == script.Single && item.remove != nil {
			row.write = func(d *edit.Document, text string) error {
				if text == "" {
					return item.remove(d)
				}
				return write(d, text)
			}
		}
	} else if item.node != nil {
		row.Text = summary(f.file, item.node)
	}
	if item.node == nil {
		return row
	}
	row.span = item.node.Entry()
	layout := item.layout()
	if layout.Kind != script.Record || found && len(layout.Members) == 1 {
		return row
	}
	if item.node.Kind == source.Mapping || item.node.Key == nil || layout.NamedBy != "" && len(item.expansions) == 0 {
		row.Opens = &item.at
	}
	var others []string
	for i := range item.node.Children {
		if entry := &item.node.Children[i]; found && entry.Key != nil && !entry.Contains(main.start()) {
			others = append(others, entry.Key.Text+": "+summary(f.file, entry))
		}
	}
	row.Detail = cmp.Or(strings.Join(others, ", "), row.Detail)
	return row
}

// summary returns a value's text on one line.
func summary(file *source.File, n *source.Node) string {
	return strings.Join(strings.Fields(file.Slice(n.Span)), " ")
}
