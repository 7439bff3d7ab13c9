package index

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Build compiles a project that was read with the given problems, and returns its index and all its errors. What the
// project only declares counts as part of the game. The index covers the steps that are switched off too, for which
// it compiles them, so its program is not fit to run. For one that is, use a Recorder.
func Build(project *script.Project, problems flow.Diagnostics, game compile.Game) (*Index, flow.Diagnostics) {
	r := &Recorder{compileDisabled: true}
	game.Absent, game.OnMention = true, r.Add
	linked, problems := compile.Load(project, problems, &game)
	if linked == nil || slices.ContainsFunc(problems, func(d flow.Diagnostic) bool { return d.Code == flow.CodeTooLarge }) {
		return newIndex(nil, nil), problems
	}
	return r.Index(linked), problems
}

// A Recorder makes an index while a project is compiled. Set compile.Game.OnMention to its Add, compile, and then call
// Index before the project is shrunk. The zero Recorder is ready.
type Recorder struct {
	linked          *compile.Linked
	env             *expr.Env
	uses            []Use
	compileDisabled bool
	inDisabled      bool // the mentions that come are from a step that is switched off
}

// Add takes a name that the expression compiler has met.
func (r *Recorder) Add(m expr.Mention) {
	use := Use{Name: m.Name, Access: m.Access, Place: m.Place, Pos: m.Start, Tested: m.Tested, Disabled: r.inDisabled}
	if m.Access == symbol.Set { // the compiler knows which variable is written, and the table knows how
		for _, ref := range verbs.For(m.Place.Spec).Refers {
			if isTarget(ref) {
				use.Access = ref.Access
			}
		}
	}
	r.uses = append(r.uses, use)
}

// Index adds the names outside expressions, and returns the index of the compiled project.
func (r *Recorder) Index(linked *compile.Linked) *Index {
	r.linked, r.env = linked, expr.NewEnv(linked.Program)
	top := linked.Program.Scripts.List[0].Place
	r.walk(reflect.ValueOf(linked.Specs).Elem(), context{place: top})

	scenarios := map[string]bool{}
	for _, scenario := range linked.Scenarios {
		scenarios[scenario.Name] = true
	}
	spans := newSpanFinder(linked.Project)
	for i := range r.uses {
		r.uses[i].InScenario = scenarios[r.uses[i].Script()]
		spans.locate(&r.uses[i])
	}
	return newIndex(linked, withoutRepeats(r.uses))
}

// withoutRepeats drops a use that was met twice, and a Read of an entity of which something more is known at that spot.
func withoutRepeats(uses []Use) []Use {
	type spot struct {
		name  symbol.Name
		pos   flow.Pos
		place *core.Place
	}
	changed := map[spot]bool{}
	for _, use := range uses {
		if use.Kind == symbol.Entity && use.Access != symbol.Read && use.Pos.Line != 0 {
			changed[spot{use.Name, use.Pos, use.Place}] = true
		}
	}
	seen := make(map[Use]bool, len(uses))
	return slices.DeleteFunc(uses, func(use Use) bool {
		repeated := seen[use] || use.Access == symbol.Read && changed[spot{use.Name, use.Pos, use.Place}]
		seen[use] = true
		return repeated
	})
}

// context tells where the walk is.
type context struct {
	src      *flow.Source
	place    *core.Place
	places   map[flow.Pos]*core.Place // of the script, by where each starts
	owner    symbol.Name              // the declaration that the walk is inside
	disabled bool
}

// add notes a use of a name. An empty name is a field that was left out.
func (r *Recorder) add(c context, name symbol.Name, access symbol.Access, pos flow.Pos, at Target) {
	if name.Text != "" {
		r.uses = append(r.uses, Use{Name: name, Access: access, At: at, Place: c.place, Pos: pos, Disabled: c.disabled})
	}
}

// walk visits every spec within a value. It goes by reflection, so that a spec is found wherever a field holds one.
func (r *Recorder) walk(value reflect.Value, c context) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		r.walk(value.Elem(), c)
	case reflect.Slice:
		for i := range value.Len() {
			r.walk(value.Index(i), c)
		}
	case reflect.Struct:
		shape := shapeOf(value.Type())
		if shape.source != nil {
			c.src = value.FieldByIndex(shape.source).Interface().(*flow.Source)
		}
		spec := value.Interface()
		if !r.enter(spec, &c) {
			return
		}
		r.declaration(spec, &c)
		r.references(value, verbs.For(spec), c)
		for _, field := range shape.holders {
			r.walk(value.FieldByIndex(field), c)
		}
	}
}

// enter moves the context to a spec's script and place. It reports false for a script that was not compiled.
func (r *Recorder) enter(spec any, c *context) bool {
	if script, isScript := r.scriptOf(spec); isScript {
		if script == nil {
			return false
		}
		c.place, c.places = script.Place, map[flow.Pos]*core.Place{}
		for place := range script.Place.All {
			if c.places[place.Pos] == nil && place.Pos.Line != 0 {
				c.places[place.Pos] = place
			}
		}
		return true
	}
	step, isStep := spec.(flow.Step)
	if place := c.places[c.src.Head()]; place != nil && !isStep {
		c.place = place
	} else if place := c.places[c.src.Start()]; place != nil {
		c.place = place
	}
	if isStep && step.Common().Disabled {
		c.disabled = true
		r.enterDisabled(step, c)
	}
	return true
}

func (r *Recorder) enterDisabled(step flow.Step, c *context) {
	if !r.compileDisabled {
		return
	}
	r.inDisabled = true
	root := r.linked.CompileDisabled(step, c.place.Script)
	r.inDisabled = false
	c.places = map[flow.Pos]*core.Place{}
	for place := range root.All {
		if c.places[place.Pos] == nil && place != root {
			c.places[place.Pos] = place
		}
	}
	if place := c.places[c.src.Start()]; place != nil {
		c.place = place
	}
}
