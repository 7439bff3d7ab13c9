package director

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// maxNesting is how deeply sub-sequences may be nested.
const maxNesting = 100

type progress uint8

const (
	unmeasured progress = iota
	measuring
	measured
)

// Link works out what depends on more than one sequence, and compiles the triggers,
// with a builder at a place that belongs to no script.
func (d *Director) Link(b *tree.Builder, specs []cinematics.Trigger) {
	p := b.Program
	for _, seq := range d.sequences {
		if seq != nil {
			seq.measure(b.Env)
		}
	}
	d.afterglow.layer = p.Globals.Len()
	for i := range layerSize {
		hidden(p, "camera:"+strconv.Itoa(i), flow.TypeFloat)
	}
	d.afterglow.since, d.afterglow.length = hiddenTime(p, "camera:since").Slot, hiddenTime(p, "camera:length").Slot
	d.linkTriggers(b, specs)
}

// hidden adds a global that no script can name.
func hidden(p *core.Program, name string, typ flow.Type) *core.Variable {
	return p.Globals.Add(&core.Variable{Name: name, Type: typ, Home: core.InGlobals})
}

func hiddenTime(p *core.Program, name string) *core.Variable {
	v := hidden(p, name, flow.TypeInt)
	v.Time = true
	return v
}

func (s *sequence) measure(env *expr.Env) {
	if s.measured != unmeasured {
		return
	}
	s.measured = measuring
	// A cycle is reported with those of the other scripts.
	s.cues = slices.DeleteFunc(s.cues, func(c cue) bool { return c.part != nil && c.part.child.measured == measuring })
	for _, c := range s.cues {
		if c.part != nil {
			c.part.measure(env, s)
		}
	}
	if s.length < 0 {
		s.length = s.last
	}
	s.length = max(s.length, core.SubTicks)
	s.byEnd = slices.SortedStableFunc(slices.Values(s.properties), func(a, b *propertyTrack) int { return cmp.Compare(a.end, b.end) })

	for _, track := range s.properties {
		s.width[track.audience()]++
	}
	size := float64(len(s.properties))
	s.shows = !s.empty()
	s.index()
	for i := range s.cues {
		c := &s.cues[i]
		if scope := env.Scope(c.place); c.at > s.length && c.marker == "" {
			scope.Errorf(flow.CodeBadValue, c.place.Pos, "this key comes after the end of %s, so it would never fire", s.script.Name)
		}
		if c.part == nil {
			size += float64(c.count(s.length))
			continue
		}
		p := c.part
		p.end = min(p.end, float64(s.length))
		passes := 1.0
		if p.child.loop != cinematics.LoopNone {
			passes = (p.unrolled(p.end)-float64(p.offset))/float64(p.child.length) + 2
		}
		for a, width := range p.child.width {
			s.width[a] = min(s.width[a]+width, maxMoments)
		}
		size += float64(passes * float64(p.child.size+2))
		s.shows, s.depth = s.shows || p.child.shows, max(s.depth, p.child.depth+1)
	}
	if scope := env.Scope(s.script.Place); s.depth == maxNesting+1 {
		scope.Errorf(flow.CodeTooLarge, flow.Pos{}, "sub-sequences are nested more than %d deep", maxNesting)
	}
	if s.size, s.measured = int(size), measured; size > maxMoments {
		scope := env.Scope(s.script.Place)
		scope.Errorf(flow.CodeTooLarge, flow.Pos{}, "with its sub-sequences and their loops, %s has more than %d keys", s.script.Name, maxMoments)
		s.width, s.size = [audiences]int{}, 0
	}
}

func (p *part) measure(env *expr.Env, parent *sequence) {
	if p.child.measure(env); p.child.loop != cinematics.LoopNone {
		return
	}
	if scope := env.Scope(p.step.Place); p.offset > p.child.length {
		scope.Errorf(flow.CodeBadValue, flow.Pos{}, "the offset lies after the end of %s", p.child.script.Name)
	}
	p.end = min(p.end, float64(p.at)+float64(max(p.child.length-p.offset, 0))/p.speed)
	const longest = 1 << 62
	parent.last = max(parent.last, (round(min(p.end, longest))+core.SubTicks-1)/core.SubTicks*core.SubTicks)
}
