package compile

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/trigger"
)

func (c *compiler) sequences() []unit {
	c.Dialogue = dialogue.New(c.Linked.Program, c.verbs, &c.game.Translator)
	sequencer := sequence.New(c.Linked.Program, c.verbs, &c.game.Sequencer, c.Dialogue)
	c.Sequencer = sequencer
	c.declareProperties(sequencer)
	c.declareTrackKinds(sequencer)
	units := make([]unit, len(c.Project.Sequences))
	for i := range units {
		spec := &c.Project.Sequences[i]
		units[i] = unit{
			header: spec.Header, kind: flow.KindSequence,
			declare: func(b *tree.Builder) { sequencer.Declare(c.Env, b.Place.Script, spec) },
			compile: func(b *tree.Builder) { sequencer.Compile(b, spec) },
		}
	}
	return units
}

// triggers links the sequences, which have all been compiled, and then compiles the triggers that ask for them.
func (c *compiler) triggers() {
	c.Sequencer.Link(c.Env)
	c.Triggers = trigger.Compile(c.builder(c.Linked.Program.Scripts.List[0]), c.Project.Triggers, c.Sequencer)
}

func (c *compiler) declareProperties(sequencer *sequence.Sequencer) {
	first := map[string]flow.Pos{}
	for _, p := range c.game.Sequencer.Properties.List {
		sequencer.Properties.Add(p.Name, p)
	}
	for _, spec := range c.Project.Properties {
		if needsStandIn(c, &sequencer.Properties, first, "a property", spec.Name, spec.Source, "position", "rotation") {
			sequencer.Properties.Add(spec.Name, &sequence.Property{Property: spec})
		}
	}
}

func (c *compiler) declareTrackKinds(sequencer *sequence.Sequencer) {
	first := map[string]flow.Pos{}
	for _, kind := range c.game.Sequencer.TrackKinds.List {
		sequencer.TrackKinds.Add(kind.Name, kind)
	}
	for _, spec := range c.Project.Tracks {
		if needsStandIn(c, &sequencer.TrackKinds, first, "a kind of track", spec.Name, spec.Source, script.TrackKinds()...) {
			spec.Fields = c.fields(spec.Fields)
			sequencer.TrackKinds.Add(spec.Name, &sequence.TrackKind{TrackKind: spec})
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

// SequenceTime works out a time such as "reveal + 1s" for a tool, given the times of some markers.
func (l *Linked) SequenceTime(text flow.Expr, markers map[string]flow.Value) (seconds float64, err error) {
	scope := l.detached("time").Scope
	scope.Markers = markers
	seconds = sequence.Seconds(scope, text, nil)
	return seconds, l.takeDiagnostics().Err()
}
