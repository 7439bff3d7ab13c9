package index

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// context tells where the walk is.
type context struct {
	src      *flow.Source
	place    *core.Place
	places   map[flow.Pos]*core.Place // of the script, by where each starts
	owner    symbol.Name              // the declaration that the walk is inside
	disabled bool
}

// add notes a use of a name. An empty name is a field that was left out.
func (r *recorder) add(c context, name symbol.Name, access symbol.Access, pos flow.Pos, at Target) {
	if name.Text != "" {
		r.uses = append(r.uses, Use{Name: name, Access: access, At: at, Place: c.place, Pos: pos, Disabled: c.disabled})
	}
}

// walk visits every spec within a value. It goes by reflection, so that a spec is found wherever a field holds one.
func (r *recorder) walk(value reflect.Value, c context) {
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
func (r *recorder) enter(spec any, c *context) bool {
	if script, isScript := r.scriptOf(spec); isScript {
		if script == nil {
			return false
		}
		c.place, c.places = script.Place, placesBelow(script.Place)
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

func (r *recorder) enterDisabled(step flow.Step, c *context) {
	if !r.compileDisabled {
		return
	}
	r.inDisabled = true
	root := r.linked.CompileDisabled(step, c.place.Script)
	r.inDisabled = false
	c.places = placesBelow(root)
	if place := c.places[c.src.Start()]; place != nil {
		c.place = place
	}
}

// placesBelow returns the places within another by where they start. Of several that start together, it has the outermost.
func placesBelow(root *core.Place) map[flow.Pos]*core.Place {
	places := map[flow.Pos]*core.Place{}
	for place := range root.All {
		if place != root && place.Pos.Line != 0 && places[place.Pos] == nil {
			places[place.Pos] = place
		}
	}
	return places
}
