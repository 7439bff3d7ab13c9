package compile

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/director"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func (c *compiler) sequences() []unit {
	d := director.New(c.Linked.Program, c.verbs, &c.game.Sequencer)
	c.declareProperties(d)
	c.declareTrackKinds(d)
	units := make([]unit, len(c.Project.Sequences))
	for i := range units {
		spec := &c.Project.Sequences[i]
		units[i] = unit{
			header: spec.Header, kind: flow.KindSequence,
			declare: func(b *tree.Builder) { d.Declare(c.Env, b.Place.Script, spec) },
			compile: func(b *tree.Builder) { d.Compile(b, spec) },
		}
	}
	return units
}

func (c *compiler) triggers() {
	program := c.Linked.Program
	program.Director.(*director.Director).Link(c.builder(program.Scripts.List[0]), c.Project.Triggers)
}

func (c *compiler) declareProperties(d *director.Director) {
	first := map[string]flow.Pos{}
	for _, p := range c.game.Sequencer.Properties.List {
		d.Properties.Add(p.Name, p)
	}
	for _, spec := range c.Project.Properties {
		if needsStandIn(c, &d.Properties, first, "a property", spec.Name, spec.Source, "position", "rotation") {
			d.Properties.Add(spec.Name, &director.Property{Property: spec})
		}
	}
}

func (c *compiler) declareTrackKinds(d *director.Director) {
	first := map[string]flow.Pos{}
	for _, kind := range c.game.Sequencer.TrackKinds.List {
		d.TrackKinds.Add(kind.Name, kind)
	}
	for _, spec := range c.Project.Tracks {
		if needsStandIn(c, &d.TrackKinds, first, "a kind of track", spec.Name, spec.Source, script.TrackKinds()...) {
			spec.Fields = c.fields(spec.Fields)
			d.TrackKinds.Add(spec.Name, &director.TrackKind{TrackKind: spec})
		}
	}
}

// needsStandIn checks a declaration of something of the game's, and reports whether it is to stand in for that.
func needsStandIn[T any](c *compiler, registered *core.Table[*T], first map[string]flow.Pos, what, name string, src *flow.Source, builtIn ...string) bool {
	if earlier, seen := first[name]; seen || slices.Contains(builtIn, name) {
		c.duplicate(what, name, src.Head(), earlier)
		return false
	}
	first[name] = src.Head()
	return c.game.Absent && registered.Find(name) == nil
}
