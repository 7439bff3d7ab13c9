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
// are cosmetic: a skip or a jump passes keys by, and the level of detail thins the calls out.
func Track[P any](on Any, name string, show func(cue cinematics.Cue, fields P)) {
	s := on.base()
	kinds := &s.parts.Game.Sequencer.TrackKinds
	s.mustPrecedeLoad("kind of track", name, kinds.Find(name) != nil || slices.Contains(script.TrackKinds(), name))
	p, fields := payloadOf[P](s, "the kind of track "+name), new(P)
	if slices.ContainsFunc(p.fields, func(f flow.Field) bool { return f.Name == "at" || f.Name == "for" }) {
		panic("stagecraft: every key has at and for, so the fields of the kind of track " + name + " need other names")
	}
	setters := p.setters(s, reflect.ValueOf(fields))
	kinds.Add(name, &sequence.TrackKind{
		TrackKind: cinematics.TrackKind{Name: name, Fields: p.fields},
		Show: func(cue cinematics.Cue, values []flow.Value) {
			for i, set := range setters {
				set(values[i])
			}
			show(cue, *fields)
		},
	})
}
