package editor

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// NewStep is a step that the palette offers.
type NewStep struct {
	Name, Doc string
	// Value has the fields that it needs, with values to start from where some can be guessed.
	Value edit.Value
	// Holds is the key under which it has steps of its own, or "".
	Holds string
}

// firstValues are what required fields start with, by their keys. The others start empty, which is marked as a mistake.
var firstValues = map[string]edit.Value{
	"cond": edit.Bool(true), "for": edit.Seconds(1), "after": edit.Seconds(5), "times": edit.Number(2), "entity": edit.Expr("self"),
	"text": edit.Text("Hello."), "to": edit.Vec(flow.Vec{}), "velocity": edit.Vec(flow.Vec{}), "speed": edit.Number(60),
	"options": edit.List(edit.Text("Go on."), edit.Text("Goodbye.")),
}

// NewSteps returns the verbs of scripts, and then some actions of the game's.
func NewSteps(actions []flow.Action) (steps []NewStep) {
	for _, entry := range verbs.Steps() {
		if !entry.ScenarioOnly && !entry.Unwritten && !entry.NamedByGame {
			steps = append(steps, NewOf(entry))
		}
	}
	for _, action := range actions {
		var fields []edit.Value
		for _, field := range action.Fields {
			if field.Required {
				fields = append(fields, edit.Entry(field.Name, edit.String("")))
			}
		}
		steps = append(steps, NewStep{Name: action.Name, Doc: "An action of the game's.", Value: edit.Map(edit.Entry(action.Name, edit.Map(fields...)))})
	}
	return steps
}

// NewOf returns a new step, node or track of a kind.
func NewOf(entry *verbs.Entry) NewStep {
	step := NewStep{Name: entry.Name, Doc: entry.Doc}
	var (
		own           = edit.Map() // the value of the verb's key
		inside, outer []edit.Value
		hasEither     bool
	)
	for _, field := range script.MembersOf(entry.Spec) {
		holdsSteps := field.Type == stepsType
		if !field.Required && (!field.Either || hasEither) && (!holdsSteps || !field.Whole) {
			continue
		}
		hasEither = hasEither || field.Either
		value := firstValue(field)
		switch {
		case field.Within == "":
			outer = append(outer, edit.Entry(field.Name, value))
		case field.Whole, slices.Equal(field.Short, []string{field.Name}) && len(inside) == 0:
			own = value
		default:
			inside = append(inside, edit.Entry(field.Name, value))
		}
		if holdsSteps && field.Whole {
			step.Holds = entry.Name
		} else if holdsSteps {
			step.Holds = field.Name
		}
	}
	if len(inside) > 0 {
		own = edit.Map(inside...)
	}
	step.Value = edit.Map(append([]edit.Value{edit.Entry(entry.Name, own)}, outer...)...)
	return step
}

func firstValue(field script.Member) edit.Value {
	value, known := firstValues[field.Name]
	switch {
	case known:
		return value
	case field.Type == reflect.TypeFor[[]flow.Assign]():
		return edit.Map()
	case field.Type.Kind() == reflect.Slice:
		return edit.List()
	}
	return edit.String("")
}
