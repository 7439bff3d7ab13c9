package compile

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// typeAndValue returns a declared variable's type and first value, or TypeNone after reporting why it has none.
func (c *compiler) typeAndValue(v flow.Variable) (flow.Type, flow.Value) {
	pos := v.Source.Head()
	typ := c.resolve(cmp.Or(v.Type, v.Value.Type()), v.Source.At("type").Start())
	switch {
	case !c.CheckIdentifier("a variable", v.Name, pos):
	case v.Type == flow.TypeNone && !v.Value.IsSet():
		c.Errorf(flow.CodeMissingKey, pos, "the variable %s needs a first value or a type", v.Name)
	case typ == flow.TypeNone: // it has been reported
	case c.checkFirstValue(&v, typ):
		return typ, v.Value
	}
	c.refusedVariables = append(c.refusedVariables, v.Name)
	return flow.TypeNone, flow.Value{}
}

// checkFirstValue converts a variable's first value to the type, and reports false after saying why it cannot.
func (c *compiler) checkFirstValue(v *flow.Variable, typ flow.Type) bool {
	if !v.Value.IsSet() || v.Value == flow.List(flow.TypeEntity) && typ == v.Value.Type() {
		return true
	}
	if v.Value.Type().Item() == flow.TypeEntity {
		c.Errorf(flow.CodeTypeMismatch, v.Source.Head(), "the first value of %s must be an entity's name, as a text", v.Name)
		return false
	}
	if core.NamesEntities(typ, v.Value) {
		typ = v.Value.Type()
	}
	value, err := core.Checked(v.Value, typ, v.Name)
	if err != nil {
		src := v.Source.At("value")
		wrong := slices.IndexFunc(slices.Collect(v.Value.Items()), func(item flow.Value) bool {
			_, fits := typ.Item().Convert(item)
			return !fits
		})
		if wrong >= 0 {
			src = src.Item(wrong)
		}
		problem := core.AsDiagnostic(err)
		c.Errorf(problem.Code, src.Start(), "%s", problem.Message)
	}
	v.Value = value
	return err == nil
}

// declare adds a variable to a layout, and returns it unless it is wrong.
func (c *compiler) declare(layout *core.Layout, home core.Home, v flow.Variable) *core.Variable {
	if first := layout.Find(v.Name); first != nil {
		c.duplicate("a variable", v.Name, v.Source.Head(), first.Pos)
		return nil
	}
	typ, value := c.typeAndValue(v)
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
		case f.Type == flow.TypeNone:
			c.Errorf(flow.CodeMissingKey, pos, "the field %s needs a type", f.Name)
		default:
			f.Type = c.resolve(f.Type, f.Source.At("type").Start())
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

// declareActions takes the game's actions, and then those that the project declares. A declaration of a registered action adds to it.
func (c *compiler) declareActions() {
	table, taken := &c.Linked.Program.Actions, append(verbs.Names(verbs.Steps()), "id", "enabled", "as", "when")
	for _, action := range c.game.Actions.List {
		own := *action
		own.Fields = slices.Clone(own.Fields)
		for i, field := range own.Fields {
			own.Fields[i].Type = c.resolve(field.Type, flow.Pos{})
		}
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
		action.Result = c.resolve(action.Result, action.Source.At("result").Start())
		if slices.Contains(taken, action.Name) {
			c.Errorf(flow.CodeDuplicateName, action.Source.Head(), "the action %s has the name of a built-in verb or key", action.Name)
		}
	}
}

// standIn binds a call of an action that is only declared, which is an error unless the game may be absent.
func (c *compiler) standIn(site *core.CallSite) {
	if !c.game.Absent {
		place := site.Step.Place
		c.top.Errorf(flow.CodeUnknownName, place.Pos, "the action %s is declared, but the game has not registered it", site.Action.Name)
	} else if c.game.StandIn != nil {
		c.game.StandIn(site)
	}
}

// declareFunctions takes the game's functions and, where the game may be absent, those that are only declared.
func (c *compiler) declareFunctions() {
	table := &c.Linked.Program.Functions
	for _, f := range c.game.Functions.List {
		table.Add(f.Name, c.resolveFunction(*f))
	}
	first := map[string]flow.Pos{}
	for _, spec := range c.Project.Functions {
		pos := spec.Source.Head()
		if earlier, seen := first[spec.Name]; seen {
			c.duplicate("a function", spec.Name, pos, earlier)
			continue
		}
		first[spec.Name] = pos
		f := c.resolveFunction(core.Function{Function: spec})
		if spec.Returns == flow.TypeNone {
			f.Returns = spec.Value.Type()
		}
		result := flow.Variable{Name: spec.Name, Value: spec.Value, Source: spec.Source}
		switch {
		case !c.CheckFunctionName(spec.Name, pos):
		case spec.Returns == flow.TypeNone && !spec.Value.IsSet():
			c.Errorf(flow.CodeMissingKey, pos, "the function %s needs the type that it returns", spec.Name)
		case f.Returns != flow.TypeNone && c.checkFirstValue(&result, f.Returns) && table.Find(spec.Name) == nil && c.game.Absent:
			f.Value, f.Values = result.Value, c.possibleValues(spec, f.Returns)
			table.Add(spec.Name, f)
		}
	}
}

func (c *compiler) declareChoosers() {
	for i := range c.Project.Choosers {
		if spec := &c.Project.Choosers[i]; !c.DeclareChooser(spec) {
			c.duplicate("a chooser", spec.Name, spec.Source.Head(), flow.Pos{})
			c.NoteRepeatedChooser(spec.Name)
		}
	}
}
