package stage

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// Track adds a kind of track, whose keys have at, for, and the exported fields of P as an Action's steps do.
// Call it before Load.
//
// Show is called at the end of each Update for each key that is live, and once more when it is over. Such tracks
// are cosmetic: a skip or a jump passes keys by, and the level of detail thins the calls out. A key with an entity
// among its fields is live only while that is in the world.
func Track[P any](on Any, name string, show func(cue cinematics.Cue, fields P)) {
	s := on.base()
	kinds := &s.parts.Game.Sequencer.TrackKinds
	s.mustPrecedeLoad("kind of track", name, kinds.Find(name) != nil || slices.Contains(script.TrackKinds(), name))
	p, fields := payloadOf[P](s, "the kind of track "+name), new(P)
	if slices.ContainsFunc(p.fields, func(f flow.Field) bool { return f.Name == "at" || f.Name == "for" }) {
		panic("stagecraft: every key has at and for, so the fields of the kind of track " + name + " need other names")
	}
	setters := p.setters(s, reflect.ValueOf(fields))
	fill := func(values []flow.Value) P {
		for i, set := range setters {
			set(values[i])
		}
		return *fields
	}
	kind := &sequence.TrackKind{TrackKind: cinematics.TrackKind{Name: name, Fields: p.fields}}
	if slices.ContainsFunc(p.fields, func(f flow.Field) bool { return f.Type == flow.TypeEntity }) {
		kind.Show = (&entityTrack[P]{stage: s, fill: fill, show: show, shown: map[uint64]shownCue[P]{}}).showWhilePresent
	} else {
		kind.Show = func(cue cinematics.Cue, values []flow.Value) { show(cue, fill(values)) }
	}
	kinds.Add(name, kind)
}

// entityTrack is a kind of track whose keys have entities among their fields.
type entityTrack[P any] struct {
	stage *Base
	fill  func(values []flow.Value) P
	show  func(cue cinematics.Cue, fields P)
	shown map[uint64]shownCue[P] // the last call for each key that the game takes to be live, by its id
}

type shownCue[P any] struct {
	cue    cinematics.Cue
	fields P
}

// showWhilePresent begins a key when its entities are there, and ends it when one goes. The last call repeats the one
// before, so it has the handles that they had.
func (t *entityTrack[P]) showWhilePresent(cue cinematics.Cue, values []flow.Value) {
	last, wasShown := t.shown[cue.ID]
	isAbsent := func(v flow.Value) bool {
		return v.Type() == flow.TypeEntity && v.Entity() != 0 && !t.stage.host.Present(v.Entity())
	}
	if !cue.Last && !slices.ContainsFunc(values, isAbsent) {
		cue.First = !wasShown
		fields := t.fill(values)
		t.shown[cue.ID] = shownCue[P]{cue, fields}
		t.show(cue, fields)
	} else if wasShown {
		delete(t.shown, cue.ID)
		last.cue.First, last.cue.Last = false, true
		t.show(last.cue, last.fields)
	}
}
