package compile

import (
	"reflect"
	"strings"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/locale"
)

// Language returns the language in which the scripts are written.
func (l *Linked) Language() language.Tag {
	tag, _ := locale.ParseLanguage(l.Program.Settings.Language) // mergeSettings has checked it
	return tag
}

// Texts lists every text that the project can show to the player.
func (l *Linked) Texts() []locale.Use {
	t := textList{uses: l.Dialogue.Uses()}
	for _, template := range l.Program.Templates {
		if spec := &template.Spec; spec.Interactable != nil {
			t.add(locale.Use{Kind: locale.Prompt, Pos: spec.Source.At("interactable", "prompt").Start()}, spec.Interactable.Prompt, true)
		}
	}
	phrases := &l.env.Phrases
	for _, chooser := range l.Specs.Choosers {
		for _, c := range chooser.Cases {
			use := locale.Use{Kind: locale.Phrase, Script: chooser.Name, Pos: c.Source.At("value").Start(), Optional: !phrases.Shown[chooser.Name]}
			t.addValue(use, c.Value, false)
		}
	}
	for _, enum := range l.Specs.Enums {
		for i, member := range enum.Members {
			t.add(locale.Use{Kind: locale.Phrase, Script: enum.Name, Pos: enum.Source.Item(i).Start(), Optional: !phrases.Shown[enum.Name]}, member, true)
		}
	}
	for _, literal := range phrases.Literals {
		t.add(locale.Use{Kind: locale.Phrase, Pos: literal.Pos}, literal.Text, true)
	}
	if len(phrases.Variables) > 0 {
		t.addValuesOf(phrases.Variables, reflect.ValueOf(*l.Specs), flow.Pos{})
	}
	for _, word := range locale.ViewWords() {
		t.add(locale.Use{Kind: locale.View, Optional: true}, word, true)
	}
	return t.uses
}

type textList struct{ uses []locale.Use }

func (t *textList) add(use locale.Use, text string, verbatim bool) {
	use.Text = locale.Text{Written: text, Verbatim: verbatim}
	t.uses = append(t.uses, use)
}

// addValue adds a value if it is a text, or its items if it is a list of them.
func (t *textList) addValue(use locale.Use, value flow.Value, verbatim bool) {
	if value.Type() == flow.TypeText {
		t.add(use, value.Text(), verbatim)
	}
	for i := range value.Len() {
		t.addValue(use, value.Index(i), true)
	}
}

// addValuesOf adds each literal text that any part of a spec gives to a variable or a field with one of the names.
// Those are the ones that are passed to translate, which may then get any of these.
func (t *textList) addValuesOf(names map[string]bool, spec reflect.Value, near flow.Pos) {
	switch spec.Kind() {
	case reflect.Pointer, reflect.Interface:
		if spec.Type() != reflect.TypeFor[*flow.Source]() {
			t.addValuesOf(names, spec.Elem(), near)
		}
	case reflect.Slice:
		for i := range spec.Len() {
			t.addValuesOf(names, spec.Index(i), near)
		}
	case reflect.Struct:
		if field := spec.FieldByName("Source"); field.IsValid() {
			if src, _ := field.Interface().(*flow.Source); src != nil {
				near = src.Start()
			}
		}
		t.addGiven(names, spec, near)
		for i := range spec.NumField() {
			if field := spec.Type().Field(i); field.IsExported() && field.Name != "Scenarios" {
				t.addValuesOf(names, spec.Field(i), near)
			}
		}
	}
}

func (t *textList) addGiven(names map[string]bool, spec reflect.Value, pos flow.Pos) {
	use := locale.Use{Kind: locale.Phrase, Pos: pos, Optional: true}
	switch given := spec.Interface().(type) {
	case flow.Variable:
		if names[given.Name] && given.Type != flow.TypeEntity {
			t.addValue(use, given.Value, true)
		}
	case flow.Assign:
		name := given.Name[strings.LastIndexByte(given.Name, '.')+1:]
		if names[name] && !strings.Contains(string(given.Value), "${") {
			t.add(use, string(given.Value), true)
		}
	}
}
