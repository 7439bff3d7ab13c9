package sequence

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

func (c *compiler) cameraTrack(specs []cinematics.CameraKey) {
	if len(specs) == 0 {
		return
	}
	var track cameraTrack
	var shot cameraKey // what a key leaves out stays as the key before had it
	for _, k := range timeKeys(c, specs, func(k cinematics.CameraKey) keyHeader { return keyHeader{k.At, "", string(k.Look), k.Source} }) {
		if k.addToCurve(&track.curve, k.start, k.spec.Curve, k.src) {
			track.keys = append(track.keys, cameraKey{})
		}
		if k.spec.Look != "" {
			shot.look = k.cameraTarget(k.spec.Look, k.src)
		}
		if k.spec.Zoom != "" {
			shot.zoom = k.field("zoom", k.spec.Zoom, flow.TypeFloat, k.src)
			if zoom := shot.zoom.constant; zoom.IsSet() && zoom.Float() <= 0 {
				k.Errorf(flow.CodeBadValue, k.src.At("zoom").Start(), "a zoom is above 0; 1 is the game's own")
			}
		}
		if k.spec.Shake != "" {
			shot.shake = k.field("shake", k.spec.Shake, flow.TypeFloat, k.src)
		}
		track.keys = append(track.keys, shot)
	}
	c.seq.cameras = append(c.seq.cameras, track)
}

// cameraTarget compiles a camera key's look, which is a point or an entity.
func (c *compiler) cameraTarget(text flow.Expr, src *flow.Source) cameraTarget {
	declared := c.EntityName(text)
	if declared == nil {
		x := c.Expression(text, src.At("look"))
		if x.Type != flow.TypeEntity {
			if x.OK() {
				x = c.Scope.Field(text, flow.TypeVec, src.At("look"))
			}
			return cameraTarget{point: c.operand("look", x)}
		}
	}
	entity := c.actor("look", text, src)
	point := c.capture("seen", flow.TypeVec, func(e *core.Engine) flow.Value {
		actor := entity.value(e, e.Current).Entity()
		if e.Entity(actor) == nil {
			return flow.Value{}
		}
		return flow.Vector(e.World.Pose(actor).At)
	})
	target := cameraTarget{point: point, entity: entity, declared: declared, lastName: c.hiddenLocal("name", flow.TypeText)}
	c.seq.followed = append(c.seq.followed, target)
	c.sequencer.followsEntities = true
	return target
}

func (c *compiler) fadeTrack(specs []cinematics.FadeKey) {
	if len(specs) == 0 {
		return
	}
	var track fadeTrack
	colour, coloured := operand{constant: parseColour("#000000")}, false
	for _, k := range timeKeys(c, specs, func(k cinematics.FadeKey) keyHeader { return keyHeader{k.At, "", string(k.Value), k.Source} }) {
		if k.addToCurve(&track.curve, k.start, k.spec.Curve, k.src) {
			track.amounts, track.colours = append(track.amounts, operand{}), append(track.colours, colour)
		}
		if k.spec.Color != "" {
			colour = k.colour("color", flow.Expr(k.spec.Color), k.src)
			if !coloured {
				// The first colour also applies to the keys before it, so that a fade to white does not pass through grey.
				track.colours, coloured = slices.Repeat([]operand{colour}, len(track.colours)), true
			}
		}
		track.amounts = append(track.amounts, k.field("value", k.spec.Value, flow.TypeFloat, k.src))
		track.colours = append(track.colours, colour)
	}
	c.seq.fades = append(c.seq.fades, track)
}

// endAtNextKey ends each key that has no `for` when the next later key of its group starts. The keys are in time order.
func endAtNextKey[K any](keys []timedKey[K], groupOf func(K) flow.Expr) {
	type starts struct{ nearest, next int64 } // the two earliest different times among the keys seen so far
	groups := map[flow.Expr]starts{}
	for i, k := range slices.Backward(keys) {
		later, known := groups[groupOf(k.spec)]
		if !known {
			later = starts{never, never}
		}
		if k.start < later.nearest {
			later = starts{k.start, later.nearest}
		}
		groups[groupOf(k.spec)] = later
		if k.end == never {
			keys[i].end = later.next
		}
	}
}

func oneGroup[K any](K) flow.Expr { return "" }

// words compiles a subtitle's speaker and text. What fills their ${...} is captured.
func (c *compiler) words(k cinematics.SubtitleKey, src *flow.Source) *dialogue.Words {
	spec := dialogue.WordsSpec{Kind: locale.Subtitle, Who: k.Who, Text: k.Text, Info: k.LineInfo, Source: src}
	return c.sequencer.dialogue.CompileWords(&c.Scope, spec, func(name string, typ flow.Type, read func(*core.Engine) flow.Value) *core.Variable {
		return c.capture(name, typ, read).variable
	})
}

func (c *compiler) subtitleTrack(specs []cinematics.SubtitleKey) {
	keys := timeKeys(c, specs, func(k cinematics.SubtitleKey) keyHeader { return keyHeader{k.At, k.For, string(k.Text), k.Source} })
	endAtNextKey(keys, oneGroup)
	for _, k := range keys {
		c.seq.subtitles = append(c.seq.subtitles, subtitle{
			span: k.span, words: k.words(k.spec, k.src),
			readingTime: c.Program.Ticks(readingSeconds(string(k.spec.Text))) * core.SubTicks,
		})
	}
}

// readingSeconds is how long a text needs to be on screen. It goes by the text as written, so that a sequence has the
// same length in every language.
func readingSeconds(text string) float64 {
	const leastSeconds, charactersPerSecond = 2, 15
	if strings.TrimSpace(text) == "" {
		return 0
	}
	return max(leastSeconds, float64(utf8.RuneCountInString(text))/charactersPerSecond)
}

func (c *compiler) audioTrack(specs []cinematics.AudioKey) {
	for _, k := range timeKeys(c, specs, func(k cinematics.AudioKey) keyHeader { return keyHeader{k.At, k.For, string(k.Clip), k.Source} }) {
		c.seq.sounds = append(c.seq.sounds, sound{
			span: k.span, loop: k.spec.Loop,
			clip:    k.field("clip", k.spec.Clip, flow.TypeText, k.src),
			volume:  k.field("volume", cmp.Or(k.spec.Volume, "1"), flow.TypeFloat, k.src),
			fadeIn:  k.time(k.spec.FadeIn, k.src.At("fade_in")),
			fadeOut: k.time(k.spec.FadeOut, k.src.At("fade_out")),
		})
	}
}

func (c *compiler) animationTrack(specs []cinematics.AnimationKey) {
	keys := timeKeys(c, specs, func(k cinematics.AnimationKey) keyHeader { return keyHeader{k.At, k.For, string(k.Clip), k.Source} })
	endAtNextKey(keys, func(k cinematics.AnimationKey) flow.Expr { return k.Role })
	for _, k := range keys {
		actor := k.actor("role", k.spec.Role, k.src)
		c.seq.clips = append(c.seq.clips, clip{k.span, actor, k.field("clip", k.spec.Clip, flow.TypeText, k.src), k.spec.Loop})
		// The interval is exact in a cutscene too, or the markers would drift away from the clip.
		interval := exactTime(k.Program, c.seq.seconds(k.Scope, k.spec.Every, k.src.At("every")))
		if interval != 0 {
			interval = max(interval, core.SubTicks)
			if !k.spec.Loop {
				k.Errorf(flow.CodeBadValue, k.src.At("every").Head(), "every is the length of one round of a clip with loop: true")
			}
		}
		for _, marker := range k.spec.Markers {
			at := k.start + k.time(marker.At, marker.Source.At("at"))
			if at > k.end {
				k.Errorf(flow.CodeBadValue, marker.Source.At("at").Start(), "the marker comes after its clip has ended; its time counts from the clip's start")
			}
			c.seq.lastKey = max(c.seq.lastKey, at)
			c.seq.keys = append(c.seq.keys, timelineKey{
				at: at, place: k.Place, animationMarker: marker.Name, actor: actor, interval: interval, until: k.end,
			})
		}
	}
}

func (c *compiler) customTrack(spec cinematics.CustomTrack) {
	kinds := &c.sequencer.TrackKinds
	kind := kinds.Find(spec.Kind)
	if kind == nil {
		c.Unknown(spec.Source.At(spec.Kind).Head(), "kind of track", spec.Kind, script.TrackKinds(), kinds.Names)
		return
	}
	if kind.Show != nil {
		c.sequencer.hasCustomTracks = true
	}
	keys := timeKeys(c, spec.Keys, func(k cinematics.CustomKey) keyHeader { return keyHeader{k.At, k.For, "", k.Source} })
	endAtNextKey(keys, oneGroup)
	for _, k := range keys {
		key := customKey{span: k.span, kind: kind, place: k.Place}
		for i, x := range verbs.Fields(k.Builder, "field of "+kind.Name+" called", kind.Fields, k.spec.Fields, k.src) {
			key.fields = append(key.fields, k.operand(kind.Fields[i].Name, x))
		}
		c.seq.customKeys = append(c.seq.customKeys, key)
	}
}
