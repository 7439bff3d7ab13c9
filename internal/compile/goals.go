package compile

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// Query is a condition that belongs to no script, and that only the search for soft-locks asks.
type Query struct {
	Place     *core.Place
	Condition *expr.Condition // nil if it is not given
}

// Goal is a compiled goal. Its Query is its reach or its never.
type Goal struct {
	flow.Goal
	Query
	GameOver *expr.Condition // its unless, or nil
}

// goals compiles the goals, and the `reachable` of entities.
func (c *compiler) goals() {
	first := map[string]flow.Pos{}
	for _, spec := range c.Project.Goals {
		pos := spec.Source.Head()
		if earlier, seen := first[spec.Name]; seen {
			c.duplicate("a goal", spec.Name, pos, earlier)
		}
		first[spec.Name] = pos
		key := "reach"
		if spec.Never != "" {
			key = "never"
		}
		switch {
		case (spec.Reach == "") == (spec.Never == ""):
			c.Errorf(flow.CodeMissingKey, pos, "the goal %s needs either reach or never", spec.Name)
		case spec.Never != "" && spec.Missable:
			c.Errorf(flow.CodeBadValue, spec.Source.At("missable").Head(), "only a goal with reach can be missable")
		}
		goal := Goal{Goal: spec, Query: c.query("goal", spec.Name, cmp.Or(spec.Reach, spec.Never), spec.Source.At(key))}
		if spec.Unless != "" {
			scope := c.Scope(goal.Place)
			goal.GameOver = scope.Awaited([]flow.Expr{spec.Unless}, spec.Source.At("unless"))
		}
		c.Goals = append(c.Goals, goal)
	}

	// A prefab comes before the entities that are made from it, so a mistake in its condition is reported there, once.
	c.Reachable = map[*core.Template]Query{}
	byText := map[flow.Expr]Query{}
	for _, t := range c.Linked.Program.Templates {
		text := t.Spec.Reachable
		if text == "" {
			continue
		}
		if _, known := byText[text]; !known {
			byText[text] = c.query("reachable", t.Spec.Name, text, t.Spec.Source.At("reachable"))
		}
		c.Reachable[t] = byText[text]
	}
}

// query compiles a condition that does not hold, and is no error, while an entity that it names is absent.
func (c *compiler) query(kind, name string, text flow.Expr, src *flow.Source) Query {
	q := Query{Place: &core.Place{Script: c.Linked.Program.Scripts.List[0], Kind: kind, Name: name, Pos: src.Start()}}
	if text != "" {
		scope := c.Scope(q.Place)
		q.Condition = scope.Awaited([]flow.Expr{text}, src)
	}
	return q
}

// possibleValues returns the `values` of a declared function, as values of its type.
func (c *compiler) possibleValues(spec flow.Function, typ flow.Type) []flow.Value {
	var values []flow.Value
	for i, value := range spec.Values {
		item := flow.Variable{Name: spec.Name, Value: value, Source: spec.Source.At("values").Item(i)}
		if c.checkFirstValue(&item, typ) {
			values = append(values, item.Value)
		}
	}
	return values
}
