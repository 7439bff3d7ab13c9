package sequence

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
		c.child("property", track.Property, track.Source).propertyTrack(track)
	case cinematics.EventTrack:
		c.child("events", "", track.Source).eventTrack(track.Keys)
	case cinematics.SequenceTrack:
		c.child("sequences", "", track.Source).sequenceTrack(track.Keys)
	case cinematics.CameraTrack:
		c.child("camera", "", track.Source).cameraTrack(track.Keys)
	case cinematics.FadeTrack:
		c.child("fade", "", track.Source).fadeTrack(track.Keys)
	case cinematics.SubtitleTrack:
		c.child("subtitles", "", track.Source).subtitleTrack(track.Keys)
	case cinematics.AudioTrack:
		c.child("audio", "", track.Source).audioTrack(track.Keys)
	case cinematics.AnimationTrack:
		c.child("animation", "", track.Source).animationTrack(track.Keys)
	case cinematics.CustomTrack:
		c.child(track.Kind, "", track.Source).customTrack(track)
	}
}

// keyHeader is what all kinds of key have in common.
type keyHeader struct {
	at, lasts flow.Expr
	label     string // follows the time in the text of the key's place
	src       *flow.Source
}

// timedKey is a key with its times compiled, and a compiler at its place. Without `for`, its end is never.
type timedKey[K any] struct {
	*compiler
	span
	spec K
	src  *flow.Source
}

// timeKeys compiles the times of a track's keys and sorts the keys by them. Those at one time stay as written.
func timeKeys[K any](c *compiler, specs []K, headerOf func(K) keyHeader) []timedKey[K] {
	keys := make([]timedKey[K], len(specs))
	for i, spec := range specs {
		header := headerOf(spec)
		text := strings.TrimSpace(string(header.at) + " " + header.label)
		k := timedKey[K]{compiler: c.child("key", text, header.src), spec: spec, src: header.src}
		k.start, k.end = k.time(header.at, k.src.At("at")), never
		last := k.start
		if header.lasts != "" {
			k.end = k.start + k.time(header.lasts, k.src.At("for"))
			last = k.end
		}
		keys[i] = k
		c.seq.lastKey = max(c.seq.lastKey, last)
	}
	slices.SortStableFunc(keys, func(a, b timedKey[K]) int { return cmp.Compare(a.start, b.start) })
	return keys
}

// addToCurve appends a key to a curve. A curve begins at 0, so if its first key is later, a lead-in key is put
// before that one. It reports whether that happened.
func (c *compiler) addToCurve(to *curve, at int64, spec cinematics.Curve, src *flow.Source) (leadIn bool) {
	ease, err := spec.Easing()
	if errors.Is(err, cinematics.ErrUnknownEase) {
		c.Unknown(src.At("ease").Start(), "ease", spec.Ease, cinematics.Eases())
	} else if err != nil {
		c.Errorf(flow.CodeBadValue, src.At("handles").Start(), "%v", err)
	}
	leadIn = len(to.times) == 0 && at > 0
	if leadIn {
		to.times, to.eases = append(to.times, 0), append(to.eases, cinematics.Easing{})
	}
	to.times, to.eases = append(to.times, at), append(to.eases, ease)
	return leadIn
}

func (c *compiler) eventTrack(specs []cinematics.EventKey) {
	for _, k := range timeKeys(c, specs, func(k cinematics.EventKey) keyHeader { return keyHeader{at: k.At, src: k.Source} }) {
		key := timelineKey{at: k.start, place: k.Place, hold: k.spec.Hold, cosmetic: k.spec.Cosmetic}
		k.Cosmetic = key.cosmetic
		if key.hold {
			key.block = k.Waiting(k.spec.Do)
		} else {
			key.block, key.access = k.instantKey(k.spec.Do)
		}
		c.seq.keys = append(c.seq.keys, key)
	}
}

func (c *compiler) sequenceTrack(specs []cinematics.SequenceKey) {
	for _, k := range timeKeys(c, specs, func(k cinematics.SequenceKey) keyHeader { return keyHeader{k.At, k.For, k.Play, k.Source} }) {
		if sub := k.subSequence(k.spec, k.span); sub != nil {
			c.sequencer.subSequences[sub.step.Index] = sub
			c.seq.keys = append(c.seq.keys, timelineKey{at: k.start, place: k.Place, sub: sub})
		}
	}
}

// subSequence compiles a key that plays another sequence. After an error it returns nil.
func (c *compiler) subSequence(spec cinematics.SequenceKey, when span) *subSequence {
	src := spec.Source
	script := Named(&c.Scope, spec.Play, src.At("play").Start())
	if script == nil {
		return nil
	}
	c.Calls(script, src.At("play").Start())
	sub := &subSequence{
		child: c.sequencer.sequences[script.Index], start: when.start, end: float64(when.end),
		offset: c.time(spec.Offset, src.At("offset")), speed: 1,
	}
	if spec.Speed != "" {
		if speed := c.Literal(spec.Speed, flow.TypeFloat, src.At("speed")); speed.IsSet() {
			sub.speed = speed.Float()
		}
	}
	const slowest, fastest = 1.0 / cinematics.MaxSpeed, cinematics.MaxSpeed
	if sub.speed < slowest || sub.speed > fastest {
		c.Errorf(flow.CodeBadValue, src.At("speed").Start(), "the speed of a sub-sequence is from %v to %v", slowest, fastest)
		return nil
	}
	with := spec.With
	givesInstigator := slices.ContainsFunc(with, func(a flow.Assign) bool { return a.Name == tree.Instigator })
	if script.Input(tree.Instigator) != nil && !givesInstigator {
		with = append(slices.Clip(with), flow.Assign{Name: tree.Instigator, Value: tree.Instigator})
	}
	sub.starter = c.Starter(script, with, src.At("with"))
	sub.links = c.Program.NewTopic()

	block := &core.Block{Place: c.Place}
	sub.step = c.Program.NewStep(block, c.Place, "")
	sub.step.Callee, sub.step.Restore = script, sub.list
	sub.step.Begin = func(*core.Engine, *core.Thread) flow.Status { return flow.Done }
	block.Entry = sub.step
	return sub
}
