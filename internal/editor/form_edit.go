package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// NotGiven is the word of a drop-down that leaves its field out.
const NotGiven = "(not given)"

// Set returns the edit that gives a row a text, a word, "true" or "false". An empty text or the default leaves a field
// out, unless it is required.
func (f *Form) Set(row *Row, text string) (edit.Result, error) {
	if row.set != nil {
		return row.set(text)
	}
	return f.session.Prepare(f.file.Name, func(d *edit.Document) error { return row.write(d, text) })
}

// Removable reports whether the row is an item that Remove can take away.
func (r *Row) Removable() bool { return r.remove != nil }

// Remove returns the edit that takes an item away.
func (f *Form) Remove(row *Row) (edit.Result, error) {
	return f.session.Prepare(f.file.Name, row.remove)
}

// Check returns what would be wrong if a row had a text.
func (f *Form) Check(row *Row, text string) error {
	result, err := f.Set(row, text)
	if err != nil || len(result.Edits) == 0 {
		return err
	}
	all, added := f.session.Project.ErrorsAfter(result)
	if row.Problem != "" { // an error that takes the place of another does not count as new
		line := f.file.Pos(row.span.Start).Line
		added = append(added, slices.DeleteFunc(all, func(d flow.Diagnostic) bool { return d.Pos.File != f.file.Name || d.Pos.Line != line })...)
	}
	// The rest of a new item is filled in next.
	return firstMessage(added, func(code flow.Code) bool { return row.Control != AddControl || code != flow.CodeMissingKey })
}

// bind makes a row show and change a single value.
func (f *Form) bind(row *Row, v value) {
	layout := v.layout()
	row.Control, row.Prose = TextControl, layout.Holds == script.HoldsText
	if v.node != nil {
		row.span = v.node.Entry()
	}
	if v.given() {
		row.Text = f.textOf(v.node)
	}
	if v.merged && v.node != nil {
		row.Detail = fmt.Sprintf("merged in from line %d", f.file.Pos(v.node.Start).Line)
	}
	row.Missing = row.Text == "" && (v.required || v.given() && layout.Holds == script.HoldsName)
	row.write = func(d *edit.Document, text string) error {
		leftOut := text == layout.Default && !v.inherits || text == "" || text == NotGiven && row.Control == WordsControl
		if leftOut && !v.required && (layout.Holds != script.HoldsLiteral || !v.isText) {
			return v.clear(d)
		}
		return v.set(d, v.spell(layout, text))
	}
	switch {
	case layout.Kind == script.Switch && layout.Default == "":
		row.Text = script.SwitchWord(row.Text)
		offerWords(row, []string{"true", "false"}, "", v.required)
	case layout.Kind == script.Switch:
		row.Control, row.Text = CheckboxControl, cmp.Or(script.SwitchWord(row.Text), layout.Default)
	case layout.Holds == script.HoldsLiteral && !v.isText && script.SwitchWord(row.Text) != "":
		row.Control, row.Text = CheckboxControl, script.SwitchWord(row.Text)
	case len(layout.Words) > 1:
		offerWords(row, layout.Words, layout.Default, v.required)
	case layout.Holds == script.HoldsName && v.node != nil && f.declaredAt(v.node).Kind == symbol.Trigger:
		row.Renames = true
		row.set = func(to string) (edit.Result, error) {
			return f.session.Project.Rename(f.declaredAt(v.node), strings.TrimSpace(to))
		}
	}
}

// offerWords makes a row a drop-down.
func offerWords(row *Row, words []string, byDefault string, required bool) {
	row.Control, row.Words = WordsControl, words
	switch {
	case required:
	case byDefault == "":
		row.Words, row.Text = append([]string{NotGiven}, words...), cmp.Or(row.Text, NotGiven)
	default:
		row.Text = cmp.Or(row.Text, byDefault)
	}
}

// textOf returns a single value as a designer types it.
func (f *Form) textOf(n *source.Node) string {
	switch {
	case n.Kind == source.Scalar:
		return n.Text
	case n.Kind == source.Alias && n.Target != nil:
		return f.textOf(n.Target)
	case n.Kind == source.List && n.Style == source.Block:
		items := make([]string, len(n.Children))
		for i := range n.Children {
			items[i] = summary(f.file, &n.Children[i])
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return summary(f.file, n)
}

// spell returns what to write for a text that was typed.
func (v value) spell(layout script.Layout, typed string) edit.Value {
	if layout.Holds == script.HoldsText || layout.Holds == script.HoldsLiteral && v.isText {
		return edit.String(typed)
	}
	typed = strings.TrimSpace(typed)
	if layout.Holds == script.HoldsName {
		return edit.String(typed)
	}
	if strings.HasPrefix(typed, "[") && strings.HasSuffix(typed, "]") {
		if list, err := edit.Parse(typed); err == nil {
			return list
		}
	}
	return edit.Expr(typed)
}

// declaredAt returns the name that a key or a value declares, if it does.
func (f *Form) declaredAt(n *source.Node) symbol.Name {
	if use := f.session.Project.Index.At(f.file.Name, n.End-1); use != nil && use.Access == symbol.Define && use.Text == n.Text {
		return use.Name
	}
	return symbol.Name{}
}

// nameRow returns the row that changes the key of a value. If that declares a name, all its uses follow.
func (f *Form) nameRow(v value) *Row {
	key := v.node.Key
	row := &Row{ID: v.long.String() + " name", Text: key.Text, span: key.Span}
	if name := f.declaredAt(key); name.Kind != 0 && name.Kind != symbol.EntityVariable {
		row.Doc, row.Renames = "Changing it changes all its uses.", true
		row.set = func(to string) (edit.Result, error) { return f.session.Project.Rename(name, strings.TrimSpace(to)) }
		return row
	}
	row.write = func(d *edit.Document, to string) error {
		if strings.TrimSpace(to) == "" {
			return errors.New("a name cannot be empty")
		}
		return d.Move(v.at, v.at.Parent().KeyAt(strings.TrimSpace(to), indexIn(d, v)))
	}
	return row
}

// indexIn returns a value's position among the entries of its mapping.
func indexIn(d *edit.Document, v value) int {
	parent, err := d.Node(v.at.Parent())
	if err != nil {
		return 0
	}
	return slices.IndexFunc(parent.Children, func(n source.Node) bool { return n.Start == v.node.Start })
}

// adder returns the row that adds to a list or a mapping. It takes the new item's main value, or the new entry's name.
func (f *Form) adder(to value, layout script.Layout) *Row {
	row := &Row{Control: AddControl, ID: to.long.String() + " add", Hint: "Add…"}
	item := layout.Item.Layout(nil)
	main, hasMain := mainMember(item)
	switch {
	case layout.Kind == script.Named:
		row.Hint = "Add a name…"
	case hasMain && len(main.Short) == 0:
		row.Hint = "Add: " + main.Name + "…"
	}
	if layout.SingleName != "" && to.given() && to.node.Kind != source.Mapping {
		to.expansions = append(slices.Clip(to.expansions), expansion{to.long, []string{layout.SingleName}})
	}
	row.write = func(d *edit.Document, text string) error {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		if err := to.expand(d); err != nil {
			return err
		}
		if layout.Kind == script.Named {
			return addEntry(d, to, layout, strings.TrimSpace(text))
		}
		single, _ := value{shape: layout.Item}.main()
		added := single.spell(single.layout(), text)
		if hasMain && len(main.Short) == 0 && !main.Whole {
			added = edit.Map(edit.Entry(main.Name, added))
		}
		return d.Insert(to.long.End(), added)
	}
	return row
}

// addEntry adds a name whose value has yet to be filled in.
func addEntry(d *edit.Document, to value, layout script.Layout, name string) error {
	blank := edit.Map()
	if _, isSingle := (value{shape: layout.Item}).main(); isSingle {
		blank = edit.Expr("")
	}
	switch {
	case layout.Item.Layout(nil).Kind == script.Items && to.entry(name).given():
		return d.Insert(to.long.Key(name).End(), blank)
	case to.node != nil && to.node.Kind == source.Scalar && layout.SingleName == "": // as in `ring: true`
		return d.Set(to.long, edit.Map(edit.Entry(name, blank)))
	}
	return d.Insert(to.long.Key(name), blank)
}
