package editor

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
)

// actionFields returns the fields that the game declares for a step, if that calls one of its actions.
func (f *Form) actionFields(layout script.Layout) ([]flow.Field, bool) {
	linked := f.session.Project.Index.Linked
	if linked == nil || layout.Spec != reflect.TypeFor[flow.Call]() {
		return nil, false
	}
	action := linked.Program.Actions.Find(layout.Verb.Name)
	if action == nil {
		return nil, false
	}
	return action.Fields, true
}

// addActionFields adds a row for each field of an action, and for each that the step gives although there is none.
func (f *Form) addActionFields(given value, fields []flow.Field, depth int) {
	layout := given.layout()
	for _, field := range fields {
		entry := given.entry(field.Name)
		entry.shape = layout.Item
		v, _ := entry.main()
		v.required, v.whole = field.Required, false
		row := &Row{ID: v.long.String(), Label: field.Name, Hint: field.Type.String(), Depth: depth}
		f.bind(row, v)
		offerValuesOf(row, field.Type, field.Required)
		f.Rows = append(f.Rows, row)
	}
	for _, item := range given.items(layout) {
		if !slices.ContainsFunc(fields, func(field flow.Field) bool { return field.Name == item.node.Key.Text }) {
			row := f.itemRow(item)
			row.Depth, row.order = depth, nil
			f.labelEntry(row, item)
			f.Rows = append(f.Rows, row)
		}
	}
}

// enumMembers returns the members of the type that a declaration gives, if that is an enum.
func (f *Form) enumMembers(of value, layout script.Layout) (members []string) {
	name, linked := declaredType(of, layout), f.session.Project.Index.Linked
	if name == "" || linked == nil {
		return nil
	}
	for _, enum := range linked.Specs.Enums {
		if enum.Name == name {
			members = enum.Members
		}
	}
	return members
}

// offerValuesOf gives a row the control that suits a type. One that holds an expression stays a text field.
func offerValuesOf(row *Row, typ flow.Type, required bool) {
	switch {
	case typ.IsEnum() && (row.Text == "" || slices.Contains(typ.Members(), row.Text)):
		offerWords(row, typ.Members(), "", required)
	case typ == flow.TypeBool && row.Text == "" && !required:
		row.Control, row.Text = CheckboxControl, "false"
	case typ == flow.TypeBool && row.Text == "":
		offerWords(row, []string{"true", "false"}, "", required)
	case typ == flow.TypeBool && script.SwitchWord(row.Text) != "":
		row.Control, row.Text = CheckboxControl, script.SwitchWord(row.Text)
	}
	row.TakesExpression = row.Control != TextControl
}
