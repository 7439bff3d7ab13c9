package core

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Place is a part of a script as its author wrote it: a step, a state, a node or a track. Places form the script's
// outline, which errors, traces and diagrams show. They also let a save find a step or a variable again after an edit.
type Place struct {
	Script   *Script
	Parent   *Place
	Children []*Place
	Kind     string    // a verb, or "state", "node" and the like; "then", "do" and the like group steps
	Name     string    // an id, or a state's or node's name
	Text     string    // what it says, where there is no Spec
	Spec     flow.Step // set for a step
	Pos      flow.Pos
	Steps    []*Step
	// Entry is the first step that it runs. OnDone and OnFailed point to where it leads, and are nil if it cannot end that
	// way. The three are set for a step.
	Entry            *Step
	OnDone, OnFailed **Step
	// Detail is what a save must compare besides the Label, such as the time of a state's `after`.
	Detail string
	// Detours is set if the runs that its step starts are parts of the same conversation as its own.
	Detours bool
	// Marks are the Tracer's own.
	Marks uint8

	label, content string // once they have been worked out
}

// Add returns a new last child of p. Without a position it takes p's.
func (p *Place) Add(kind, name string, pos flow.Pos) *Place {
	if pos == (flow.Pos{}) {
		pos = p.Pos
	}
	child := &Place{Script: p.Script, Parent: p, Kind: kind, Name: name, Pos: pos}
	p.Children = append(p.Children, child)
	return child
}

// Label returns the place on one line for people to read, without its children. An ask's options are its children.
func (p *Place) Label() string {
	if p.Spec == nil {
		// The compiler may ask before it has set the Text.
		if text := cmp.Or(p.Text, p.Name); len(p.label) != len(p.Kind)+len(" ")+len(text) || !strings.HasSuffix(p.label, text) {
			p.label = p.labelWith(text)
		}
	} else if p.label == "" {
		p.label = p.labelOf(withoutOptions(p.Spec))
	}
	return p.label
}

// Content is Label with an ask's options. Saves hold digests of it to find the place again, so its wording must not
// change.
func (p *Place) Content() string {
	if p.Kind != "ask" || p.Spec == nil {
		return p.Label()
	}
	if p.content == "" {
		p.content = p.labelOf(p.Spec)
	}
	return p.content
}

func withoutOptions(spec flow.Step) flow.Step {
	ask, isAsk := spec.(flow.Ask)
	if !isAsk {
		return spec
	}
	ask.Options = nil
	return ask
}

func (p *Place) labelOf(spec flow.Step) string {
	return p.labelWith(strings.Join(ownFields(nil, reflect.Indirect(reflect.ValueOf(spec))), ", "))
}

func (p *Place) labelWith(text string) string {
	if text == "" {
		return p.Kind
	}
	return p.Kind + " " + text
}

// Within reports whether p is another place, or lies below it.
func (p *Place) Within(outer *Place) bool {
	for p != nil && p != outer {
		p = p.Parent
	}
	return p != nil
}

// All yields the place and all below it, in the order written.
func (p *Place) All(yield func(*Place) bool) { p.visit(yield) }

func (p *Place) visit(yield func(*Place) bool) bool {
	return yield(p) && !slices.ContainsFunc(p.Children, func(child *Place) bool { return !child.visit(yield) })
}

// ownFields appends the words of a spec for its label, leaving out its Meta and the steps inside it.
func ownFields(words []string, v reflect.Value) []string {
	switch v.Kind() {
	case reflect.Struct:
		if assign, ok := v.Interface().(flow.Assign); ok {
			return append(words, assign.Name+" = "+cmp.Or(string(assign.Value), "''"))
		}
		for i := range v.NumField() {
			field, value := v.Type().Field(i), v.Field(i)
			switch {
			case field.Anonymous || value.IsZero() || field.Type == reflect.TypeFor[flow.Steps]():
			case field.Name == "Action" || field.Tag.Get("script") == "-":
			case value.Kind() == reflect.Bool:
				words = append(words, strings.ToLower(field.Name))
			case value.Kind() == reflect.String && len(words) > 0:
				words = append(words, strings.ToLower(field.Name)+" "+value.String())
			default:
				words = ownFields(words, value)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			words = ownFields(words, v.Index(i))
		}
	case reflect.Pointer:
	default:
		words = append(words, fmt.Sprint(v.Interface()))
	}
	return words
}

// Arrow joins two states or nodes.
type Arrow struct {
	From, To       *Place // To is nil for a machine's end
	FromPin, ToPin string // a transition's FromPin is its event
	Place          *Place // of the transition or the wire, as trace notes give it; nil for Data
	Data           bool   // To reads From's output in an expression
}
