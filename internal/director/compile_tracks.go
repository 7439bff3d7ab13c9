package director

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func (c *compiler) track(track cinematics.Track) {
	switch track := track.(type) {
	case cinematics.PropertyTrack:
		c.row("property", track.Property, track.Source).property(track)
	case cinematics.EventTrack:
		c.row("events", "", track.Source).events(track.Keys)
	case cinematics.SequenceTrack:
		c.row("sequences", "", track.Source).parts(track.Keys)
	case cinematics.CameraTrack:
		c.row("camera", "", track.Source).camera(track.Keys)
	case cinematics.FadeTrack:
		c.row("fade", "", track.Source).fade(track.Keys)
	case cinematics.SubtitleTrack:
		c.row("subtitles", "", track.Source).subtitles(track.Keys)
	case cinematics.AudioTrack:
		c.row("audio", "", track.Source).audio(track.Keys)
	case cinematics.AnimationTrack:
		c.row("animation", "", track.Source).animation(track.Keys)
	case cinematics.CustomTrack:
		c.row(track.Kind, "", track.Source).custom(track)
	}
}

// row starts a track.
func (c *compiler) row(kind, text string, src *flow.Source) *compiler {
	c = c.at(kind, text, src)
	c.seq.outline = append(c.seq.outline, row{place: c.Place})
	return c
}

// timing is what all kinds of key have.
type timing struct {
	at, lasts flow.Expr
	label     string
	src       *flow.Source
}

// timed is a key with its place and its span, which ends never if it has no `for`.
type timed[K any] struct {
	*compiler
	span
	key K
	src *flow.Source
}

// inOrder sorts a track's keys by time. Those at one time stay as they were written.
func inOrder[K any](c *compiler, keys []K, timingOf func(K) timing) []timed[K] {
	list, row := make([]timed[K], len(keys)), &c.seq.outline[len(c.seq.outline)-1]
	for i, key := range keys {
		t := timingOf(key)
		k := timed[K]{c.at("key", strings.TrimSpace(string(t.at)+" "+t.label), t.src), span{end: never}, key, t.src}
		k.span.at = k.time(t.at, t.src.At("at"))
		last := k.span.at
		if t.lasts != "" {
			k.end = k.span.at + k.time(t.lasts, t.src.At("for"))
			last = k.end
		}
		list[i], c.seq.last = k, max(c.seq.last, last)
		row.keys = append(row.keys, rowKey{k.Place, span{k.span.at, last}})
	}
	slices.SortStableFunc(list, func(a, b timed[K]) int { return cmp.Compare(a.span.at, b.span.at) })
	return list
}

// add appends a key to a curve, and reports whether a key at 0 had to go before it.
func (c *compiler) add(to *curve, at int64, way cinematics.Curve, src *flow.Source) (leadIn bool) {
	ease, err := way.Easing()
	if errors.Is(err, cinematics.ErrUnknownEase) {
		c.Unknown(src.At("ease").Start(), "ease", way.Ease, cinematics.Eases())
	} else if err != nil {
		c.Errorf(flow.CodeBadValue, src.At("handles").Start(), "%v", err)
	}
	if leadIn = len(to.times) == 0 && at > 0; leadIn {
		to.times, to.eases = append(to.times, 0), append(to.eases, shape{})
	}
	to.times, to.eases = append(to.times, at), append(to.eases, c.d.shape(ease))
	return leadIn
}

func (c *compiler) events(keys []cinematics.EventKey) {
	for _, k := range inOrder(c, keys, func(k cinematics.EventKey) timing { return timing{at: k.At, src: k.Source} }) {
		key := cue{at: k.span.at, place: k.Place, hold: k.key.Hold, cosmetic: k.key.Cosmetic}
		if k.Cosmetic = key.cosmetic; key.hold {
			key.block = k.Waiting(k.key.Do)
		} else {
			key.block = k.Instant("a key without hold: true", k.key.Do)
		}
		c.seq.cues = append(c.seq.cues, key)
	}
}

func (c *compiler) parts(keys []cinematics.SequenceKey) {
	for _, k := range inOrder(c, keys, func(k cinematics.SequenceKey) timing { return timing{k.At, k.For, k.Play, k.Source} }) {
		script := findSequence(&k.Scope, k.key.Play, k.src.At("play").Start())
		if script == nil {
			continue
		}
		k.Calls(script, k.src.At("play").Start())
		p := &part{child: c.d.sequences[script.Index], at: k.span.at, end: float64(k.end), speed: 1}
		p.offset = k.time(k.key.Offset, k.src.At("offset"))
		if k.key.Speed != "" {
			if speed := k.Literal(k.key.Speed, flow.TypeFloat, k.src.At("speed")); isSet(speed) {
				p.speed = speed.Float()
			}
		}
		if p.speed < 1.0/cinematics.MaxSpeed || p.speed > cinematics.MaxSpeed {
			k.Errorf(flow.CodeBadValue, k.src.At("speed").Start(), "the speed of a sub-sequence is from %v to %v", 1.0/cinematics.MaxSpeed, cinematics.MaxSpeed)
			continue
		}
		with := k.key.With
		if script.Input(tree.Instigator) != nil && !slices.ContainsFunc(with, func(a flow.Assign) bool { return a.Name == tree.Instigator }) {
			with = append(slices.Clip(with), flow.Assign{Name: tree.Instigator, Value: tree.Instigator})
		}
		p.starter = k.Starter(script, with, k.src.At("with"))
		block := &core.Block{Place: k.Place}
		p.step = c.Program.NewStep(block, k.Place, "")
		p.step.Callee, p.step.Restore, p.links = script, p.listen, c.Program.NewTopic()
		block.Entry, p.step.Begin = p.step, func(*core.Engine, *core.Thread) flow.Status { return flow.Done }
		c.d.parts[p.step.Index], c.seq.cues = p, append(c.seq.cues, cue{at: p.at, place: k.Place, part: p})
	}
}
