package plugin

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/director"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Track adds a kind of track, whose keys have at, for, and the exported fields of P as an Action's steps do.
// Call it before Load.
//
// Show is called at the end of each Update for each key that is live, and once more when it is over. Such tracks
// are cosmetic: a skip or a jump passes keys by, and the level of detail thins the calls out.
func Track[P any](s *Stage, name string, show func(cue cinematics.Cue, fields P)) {
	kinds := &s.parts.Game.Sequencer.TrackKinds
	s.mustPrecedeLoad("kind of track", name, kinds.Find(name) != nil || slices.Contains(script.TrackKinds(), name))
	p, fields := payloadOf[P]("the kind of track "+name), new(P)
	if slices.ContainsFunc(p.fields, func(f flow.Field) bool { return f.Name == "at" || f.Name == "for" }) {
		panic("stagecraft: every key has at and for, so the fields of the kind of track " + name + " need other names")
	}
	setters := p.setters(s, reflect.ValueOf(fields))
	kinds.Add(name, &director.TrackKind{
		TrackKind: cinematics.TrackKind{Name: name, Fields: p.fields},
		Show: func(cue cinematics.Cue, values []flow.Value) {
			for i, set := range setters {
				set(values[i])
			}
			show(cue, *fields)
		},
	})
}

// SetDetail sets the levels of detail of ambient sequences, by their distance from the viewpoint. With none, which
// is the default, all play in full. Only the game's properties and kinds of track, and what Frame shows, are thinned
// out: script state is the same at every level.
func (s *Stage) SetDetail(bands ...cinematics.Band) {
	s.parts.Game.Sequencer.Bands = slices.SortedFunc(slices.Values(bands), func(a, b cinematics.Band) int { return cmp.Compare(a.From, b.From) })
	if d := s.director(); d != nil {
		d.ChangeDetail()
	}
}

// SetViewpoint tells where the camera looks, for the levels of detail.
func (s *Stage) SetViewpoint(at flow.Vec) { s.parts.Game.Sequencer.Viewpoint = at }
