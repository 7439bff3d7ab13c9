package compile

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// typed returns a declared variable's type and first value, or TypeNone after reporting why it has none.
func (c *compiler) typed(v flow.Variable) (flow.Type, flow.Value) {
	pos := v.Source.Head()
	switch {
	case !c.CheckIdentifier("a variable", v.Name, pos):
	case v.Type > flow.TypeDuration || v.Type == flow.TypeNone && v.Value.Type() == flow.TypeNone:
		c.Errorf(flow.CodeMissingKey, pos, "the variable %s needs a first value or a type", v.Name)
	case v.Value.Type() == flow.TypeNone, v.Type == flow.TypeEntity && v.Value.Type() == flow.TypeText:
		return v.Type, v.Value
	case v.Value.Type() == flow.TypeEntity:
		c.Errorf(flow.CodeTypeMismatch, pos, "the first value of %s must be an entity's name, as a text", v.Name)
	default:
		typ := cmp.Or(v.Type, v.Value.Type())
		value, err := core.Checked(v.Value, typ, v.Name)
		if err == nil {
			return typ, value
		}
		problem := core.AsDiagnostic(err)
		c.Errorf(problem.Code, v.Source.Start(), "%s", problem.Message)
	}
	c.refusedVariables = append(c.refusedVariables, v.Name)
	return flow.TypeNone, flow.Value{}
}

// declare adds a variable to a layout, and returns it unless it is wrong.
func (c *compiler) declare(layout *core.Layout, home core.Home, v flow.Variable) *core.Variable {
	if first := layout.Find(v.Name); first != nil {
		c.duplicate("a variable", v.Name, v.Source.Head(), first.Pos)
		return nil
	}
	typ, value := c.typed(v)
	if typ == flow.TypeNone {
		return nil
	}
	return layout.Add(&core.Variable{Name: v.Name, Type: typ, Home: home, Initial: value, Pos: v.Source.Head()})
}

func (c *compiler) declareVariables() {
	for _, v := range c.Project.Variables {
		c.declare(&c.Linked.Program.Globals, core.InGlobals, v)
	}
}

// fields checks the fields of an event or an action, and returns the good ones.
func (c *compiler) fields(fields []flow.Field, reserved ...string) []flow.Field {
	var good []flow.Field
	taken := map[string]bool{}
	for _, f := range fields {
		switch pos := f.Source.Head(); {
		case slices.Contains(reserved, f.Name):
			c.Errorf(flow.CodeBadName, pos, "every event has %s, so a field needs another name", f.Name)
		case taken[f.Name]:
			c.duplicate("a field", f.Name, pos, flow.Pos{})
		case f.Type == flow.TypeNone || f.Type > flow.TypeDuration:
			c.Errorf(flow.CodeMissingKey, pos, "the field %s needs a type", f.Name)
		default:
			good, taken[f.Name] = append(good, f), true
		}
	}
	return good
}

func (c *compiler) declareEvents() {
	first := map[string]flow.Pos{}
	for _, spec := range c.Project.Events {
		t, pos := c.Linked.Program.EventType(spec.Name), spec.Source.Head()
		if t.Declared {
			c.duplicate("an event", spec.Name, pos, first[spec.Name])
			continue
		}
		first[spec.Name], t.Declared, t.Fields = pos, true, c.fields(spec.Fields, "target", "other")
		for _, f := range t.Fields {
			c.CheckIdentifier("a field", f.Name, f.Source.Head())
		}
	}
}

func (c *compiler) declareActions() {
	table, taken := &c.Linked.Program.Actions, append(verbs.Names(verbs.Steps()), "id", "enabled", "as", "when")
	for _, action := range c.game.Actions.List {
		own := *action
		table.Add(own.Name, &own)
	}
	for _, spec := range c.Project.Actions {
		switch action, pos := table.Find(spec.Name), spec.Source.Head(); {
		case action == nil:
			spec.Fields = c.fields(spec.Fields)
			table.Add(spec.Name, &core.Action{Action: spec, Bind: c.standIn})
		case action.Source != nil:
			c.duplicate("an action", spec.Name, pos, action.Source.Head())
		default:
			action.Source, action.Waits = spec.Source, action.Waits || spec.Waits
			action.Result = cmp.Or(action.Result, spec.Result)
		}
	}
	for _, action := range table.List {
		if slices.Contains(taken, action.Name) {
			c.Errorf(flow.CodeDuplicateName, action.Source.Head(), "the action %s has the name of a built-in verb or key", action.Name)
		}
	}
}

func (c *compiler) standIn(site *core.CallSite) {
	if !c.game.Absent {
		place := site.Step.Place
		c.top.Errorf(flow.CodeUnknownName, place.Pos, "the action %s is declared, but the game has not registered it", site.Action.Name)
	} else if c.game.StandIn != nil {
		c.game.StandIn(site)
	}
}

func (c *compiler) declareFunctions() {
	table := &c.Linked.Program.Functions
	for _, f := range c.game.Functions.List {
		table.Add(f.Name, f)
	}
	first := map[string]flow.Pos{}
	for _, spec := range c.Project.Functions {
		pos := spec.Source.Head()
		if earlier, seen := first[spec.Name]; seen {
			c.duplicate("a function", spec.Name, pos, earlier)
			continue
		}
		if first[spec.Name] = pos; spec.Value.Type() == flow.TypeNone && spec.Returns <= flow.TypeDuration {
			spec.Value = core.Zero(spec.Returns)
		}
		spec.Returns, spec.Value = c.typed(flow.Variable{Name: spec.Name, Type: spec.Returns, Value: entityless(spec.Value), Source: spec.Source})
		if table.Find(spec.Name) == nil && c.game.Absent && spec.Returns != flow.TypeNone {
			table.Add(spec.Name, &core.Function{Function: spec})
		}
	}
}

// entityless drops the zero entity, which no script can spell and which reads the same unset.
func entityless(v flow.Value) flow.Value {
	if v.Type() == flow.TypeEntity {
		return flow.Value{}
	}
	return v
}

func (c *compiler) declareChoosers() {
	for i := range c.Project.Choosers {
		if spec := &c.Project.Choosers[i]; !c.DeclareChooser(spec) {
			c.duplicate("a chooser", spec.Name, spec.Source.Head(), flow.Pos{})
		}
	}
}
