package director

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// A key sees all properties as of its own time, so each track is written before each key. A skip does that for all
// the keys in one tick, and so spares the writes that nobody can see: those before a key that only works with
// variables which it names. It errs on the safe side, and takes each word of the key for such a name.

// sight is what a key can see.
type sight struct {
	all    bool
	names  []string
	events []string // that it emits, whose listeners can see all
}

func (c *cue) sight(p *core.Program) *sight {
	if c.seen == nil {
		c.seen = &sight{all: c.hold}
		if c.block == nil {
			c.seen.events = []string{p.Events.List[core.AnimationMarker].Name}
			return c.seen
		}
		for place := range c.place.All {
			if place.Spec != nil {
				c.seen.add(p, place)
			}
		}
	}
	return c.seen
}

func (s *sight) add(p *core.Program, step *core.Place) {
	text := step.Label()
	for _, condition := range step.Spec.Common().When {
		text += " " + string(condition)
	}
	switch spec := step.Spec.(type) {
	case flow.Sequence, flow.Selector, flow.If, flow.Succeed, flow.Log:
	case flow.Set:
		// To give a role another actor ends the tracks of the old one.
		s.all = s.all || slices.ContainsFunc(spec.Values, func(a flow.Assign) bool {
			v := step.Script.Locals.Find(strings.TrimSpace(a.Name))
			return v != nil && v.Type == flow.TypeEntity
		})
	case flow.Emit:
		s.events = append(s.events, string(spec.Event))
		s.all = s.all || strings.Contains(string(spec.Event), "$")
	default:
		s.all = true
	}
	s.all = s.all || strings.Contains(text, "(") // a function can read anything
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }) {
		for _, layout := range []*core.Layout{&step.Script.Locals, &p.Globals, &p.EntityVars} {
			if v := layout.Find(name); v != nil {
				s.all = s.all || v.Topic != 0 // setting it wakes others
				s.names = append(s.names, name)
			}
		}
	}
}

// glimpse is poseAll before some moments of a skip, which come at one time.
func (p *player) glimpse(moments []moment) {
	d := p.d
	if !p.seq.animates() {
		return
	}
	if p.seq.indexTracks(); p.seq.watched || slices.ContainsFunc(moments, d.seesAll) {
		p.poseAll()
		return
	}
	d.posed = d.posed[:0]
	for _, m := range moments {
		if m.dropped(skipping) {
			continue
		}
		for _, name := range m.cue.seen.names {
			if _, animated := p.seq.tracksOf[name]; animated {
				p.poseVariable(name)
			}
		}
	}
}

func (d *Director) seesAll(m moment) bool {
	if m.dropped(skipping) {
		return false
	}
	return m.kind != fire || m.cue.sight(d.e.Program).all || slices.ContainsFunc(m.cue.seen.events, func(name string) bool {
		event := d.e.Program.Events.Find(name)
		return d.e.Program.HearsAll || event != nil && d.e.HasListeners(event)
	})
}

func (p *player) poseVariable(name string) {
	d := p.d
	if len(d.posed) == 0 {
		d.posed = d.spread(d.posed, p.anchor(), float64(-p.heading()))
	}
	for _, s := range d.posed {
		d.pose(s, s.seq.tracksOf[name])
	}
}

// indexTracks waits for the first skip, since only a whole program tells which variables are waited on.
func (s *sequence) indexTracks() {
	if s.tracksOf != nil {
		return
	}
	s.tracksOf = map[string][]*propertyTrack{}
	for _, track := range s.properties {
		if track.target <= toEntityVariable {
			s.tracksOf[track.variable.Name] = append(s.tracksOf[track.variable.Name], track)
			s.watched = s.watched || track.variable.Topic != 0
		}
	}
	children := map[*sequence]bool{}
	for _, c := range s.cues {
		if c.part == nil || children[c.part.child] {
			continue
		}
		children[c.part.child] = true
		c.part.child.indexTracks()
		s.watched = s.watched || c.part.child.watched
		for name := range c.part.child.tracksOf {
			s.tracksOf[name] = slices.Clip(s.tracksOf[name])
		}
	}
}
