package director

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

func (c *compiler) camera(keys []cinematics.CameraKey) {
	var track cameraTrack
	var shot cameraKey
	for _, k := range inOrder(c, keys, func(k cinematics.CameraKey) timing { return timing{k.At, "", string(k.Look), k.Source} }) {
		if k.add(&track.curve, k.span.at, k.key.Curve, k.src) {
			track.keys = append(track.keys, cameraKey{})
		}
		if k.key.Look != "" {
			shot.follow, shot.look = k.look(k.key.Look, k.src)
		}
		if k.key.Zoom != "" {
			if shot.zoom = k.field("zoom", k.key.Zoom, flow.TypeFloat, k.src); isSet(shot.zoom.fixed) && shot.zoom.fixed.Float() <= 0 {
				k.Errorf(flow.CodeBadValue, k.src.At("zoom").Start(), "a zoom is above 0; 1 is the game's own")
			}
		}
		if k.key.Shake != "" {
			shot.shake = k.field("shake", k.key.Shake, flow.TypeFloat, k.src)
		}
		track.keys = append(track.keys, shot)
	}
	if len(keys) > 0 {
		c.seq.cameras = append(c.seq.cameras, track)
	}
}

func (c *compiler) look(text flow.Expr, src *flow.Source) (follow, look operand) {
	if c.EntityName(text) == nil {
		x := c.Expression(text, src.At("look"))
		if x.Type != flow.TypeEntity && x.OK() {
			x = c.Scope.Field(text, flow.TypeVec, src.At("look"))
		}
		if x.Type != flow.TypeEntity {
			return operand{}, c.operand("look", x)
		}
	}
	follow = c.actor("look", text, src)
	return follow, c.capture("seen", flow.TypeVec, func(e *core.Engine) flow.Value {
		if actor := follow.of(e, e.Current).Entity(); e.Entity(actor) != nil {
			return flow.Vector(e.World.Pose(actor).At)
		}
		return flow.Value{}
	})
}

func (c *compiler) fade(keys []cinematics.FadeKey) {
	var track fadeTrack
	colour, coloured := operand{fixed: parseColour("#000000")}, false
	for _, k := range inOrder(c, keys, func(k cinematics.FadeKey) timing { return timing{k.At, "", string(k.Value), k.Source} }) {
		if k.add(&track.curve, k.span.at, k.key.Curve, k.src) {
			track.amounts, track.colours = append(track.amounts, operand{}), append(track.colours, colour)
		}
		if k.key.Color != "" {
			colour = k.colour("color", flow.Expr(k.key.Color), k.src)
			for i := 0; i < len(track.colours) && !coloured; i++ {
				track.colours[i] = colour
			}
			coloured = true
		}
		track.amounts, track.colours = append(track.amounts, k.field("value", k.key.Value, flow.TypeFloat, k.src)), append(track.colours, colour)
	}
	if len(keys) > 0 {
		c.seq.fades = append(c.seq.fades, track)
	}
}

// untilNext ends each key that has no `for` at the next later one of its group.
func untilNext[K any](keys []timed[K], group func(K) flow.Expr) []timed[K] {
	next := map[flow.Expr]span{}
	for i, k := range slices.Backward(keys) {
		later, known := next[group(k.key)]
		if !known {
			later = span{never, never}
		}
		if later.at > k.span.at {
			later = span{k.span.at, later.at}
		}
		if next[group(k.key)] = later; k.end == never {
			keys[i].end = later.end
		}
	}
	return keys
}

func together[K any](K) flow.Expr { return "" }

func (c *compiler) text(key string, written flow.Expr, src *flow.Source) dialogue.Text {
	x := dialogue.Text{Written: string(written)}
	if fills := dialogue.CompileFills(&c.Scope, written, src.At(key)); fills != nil {
		x.Fills = c.capture(key, flow.TypeText, fills).kept
	}
	return x
}

func (c *compiler) subtitles(keys []cinematics.SubtitleKey) {
	list := inOrder(c, keys, func(k cinematics.SubtitleKey) timing { return timing{k.At, k.For, string(k.Text), k.Source} })
	for _, k := range untilNext(list, together) {
		c.seq.subtitles = append(c.seq.subtitles, subtitle{k.span, k.text("who", k.key.Who, k.src), k.text("text", k.key.Text, k.src)})
	}
}

func (c *compiler) audio(keys []cinematics.AudioKey) {
	for _, k := range inOrder(c, keys, func(k cinematics.AudioKey) timing { return timing{k.At, k.For, string(k.Clip), k.Source} }) {
		c.seq.sounds = append(c.seq.sounds, sound{
			span: k.span, loop: k.key.Loop,
			clip:    k.field("clip", k.key.Clip, flow.TypeText, k.src),
			volume:  k.field("volume", cmp.Or(k.key.Volume, "1"), flow.TypeFloat, k.src),
			fadeIn:  k.time(k.key.FadeIn, k.src.At("fade_in")),
			fadeOut: k.time(k.key.FadeOut, k.src.At("fade_out")),
		})
	}
}

func (c *compiler) animation(keys []cinematics.AnimationKey) {
	list := inOrder(c, keys, func(k cinematics.AnimationKey) timing { return timing{k.At, k.For, string(k.Clip), k.Source} })
	for _, k := range untilNext(list, func(k cinematics.AnimationKey) flow.Expr { return k.Role }) {
		actor, every := k.actor("role", k.key.Role, k.src), k.time(k.key.Every, k.src.At("every"))
		c.seq.clips = append(c.seq.clips, clip{k.span, actor, k.field("clip", k.key.Clip, flow.TypeText, k.src), k.key.Loop})
		if every != 0 && !k.key.Loop {
			k.Errorf(flow.CodeBadValue, k.src.At("every").Head(), "every is the length of one round of a clip with loop: true")
		}
		for _, marker := range k.key.Markers {
			at := k.span.at + k.time(marker.At, marker.Source.At("at"))
			if at > k.end {
				k.Errorf(flow.CodeBadValue, marker.Source.At("at").Start(), "the marker comes after its clip has ended; its time counts from the clip's start")
			}
			c.seq.last = max(c.seq.last, at)
			c.seq.cues = append(c.seq.cues, cue{at: at, place: k.Place, marker: marker.Name, actor: actor, every: every, until: k.end})
		}
	}
}

func (c *compiler) custom(spec cinematics.CustomTrack) {
	kind := c.d.TrackKinds.Find(spec.Kind)
	if kind == nil {
		c.Unknown(spec.Source.At(spec.Kind).Head(), "kind of track", spec.Kind, script.TrackKinds(), c.d.TrackKinds.Names)
		return
	}
	c.d.customised = c.d.customised || kind.Show != nil
	list := inOrder(c, spec.Keys, func(k cinematics.CustomKey) timing { return timing{k.At, k.For, "", k.Source} })
	for _, k := range untilNext(list, together) {
		key := custom{span: k.span, kind: kind, place: k.Place}
		for i, x := range verbs.Fields(k.Builder, "field of "+kind.Name+" called", kind.Fields, k.key.Fields, k.src) {
			key.fields = append(key.fields, k.operand(kind.Fields[i].Name, x))
		}
		c.seq.customs = append(c.seq.customs, key)
	}
}
