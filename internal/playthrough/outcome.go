package playthrough

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/headless"
)

// outcome returns conditions that tell what the play has changed: global variables, quests, the tags of the game and of
// the player, and which declared entities are gone or have been switched. It leaves out decimal numbers and positions,
// which are seldom the point of a test.
func (r *Recorder) outcome() (conditions []string) {
	e := r.parts.Engine
	add := func(format string, args ...any) {
		// What does not hold here, as with a name that is no identifier, is of no use in a scenario.
		condition := fmt.Sprintf(format, args...)
		if holds, err := r.parts.Linked.Evaluate(e, flow.Expr(condition), flow.TypeBool); err == nil && holds.Bool() {
			conditions = append(conditions, condition)
		}
	}
	for _, v := range e.Program.Globals.List {
		value := e.Globals[v.Slot]
		switch typ := v.Type.Plain(); {
		case v.Place != nil || strings.Contains(v.Name, ":") || value == v.Initial || !value.IsSet():
		case typ == flow.TypeBool && value.Bool():
			add("%s", v.Name)
		case typ == flow.TypeBool:
			add("not %s", v.Name)
		case typ.Item() == flow.TypeInt || typ.Item() == flow.TypeText:
			add("%s == %s", v.Name, literal(value))
		}
	}
	for _, quest := range r.stage.Quests() {
		add("quest(%s) == %s", quoted(quest.Name), quoted(string(quest.Status)))
	}
	for _, tag := range r.gainedTags(e.Game()) {
		add("tagged(%s)", quoted(tag))
	}
	if player := e.Entity(headless.PlayerOf(r.stage)); player != nil {
		for _, tag := range r.gainedTags(player) {
			add("tagged(%s, %s)", player.Name, quoted(tag))
		}
	}
	for _, template := range e.Program.Templates {
		if !template.Declared || template.Spec.External || template.Spec.Name == "" || !e.Levels[template.Level].Loaded {
			continue
		}
		switch name := template.Spec.Name; {
		case e.Named(name) == 0:
			add("not alive(%s)", name)
		case template.Disabled():
			add("enabled(%s)", name)
		case e.Entity(e.Named(name)).Flags&core.EntityDisabled != 0:
			add("not enabled(%s)", name)
		}
	}
	return conditions
}

// gainedTags returns the tags that an entity has, and was not declared with. Of A and A.B it returns only the second,
// which implies the first.
func (r *Recorder) gainedTags(entity *core.Entity) (names []string) {
	e := r.parts.Engine
	for _, tag := range e.Tags.From(core.Left, core.Index(entity.ID)) {
		if entity.ID == 0 || !slices.Contains(e.TemplateOf(entity).Tags, tag) {
			names = append(names, e.Program.Tags.Names[tag])
		}
	}
	all := slices.Sorted(slices.Values(names))
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return slices.ContainsFunc(all, func(other string) bool { return strings.HasPrefix(other, name+".") })
	})
}

// literal writes a whole number, a text or a list of either, as an expression has it.
func literal(value flow.Value) string {
	switch {
	case value.Type().IsList():
		var items []string
		for item := range value.Items() {
			items = append(items, literal(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case value.Type() == flow.TypeText:
		return quoted(value.Text())
	}
	return value.String()
}

// quoted writes a text as an expression has it.
func quoted(text string) string {
	if double := strconv.Quote(text); strings.ContainsAny(double, `'\`) {
		return double
	}
	return "'" + text + "'"
}
