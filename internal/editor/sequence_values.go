package editor

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// This file works out the fields that a new key starts with.

// Numbers returns the one number or the two that a value is written as, or nil for any other expression.
func Numbers(text flow.Expr) (numbers []float64) {
	inner, isPoint := strings.CutPrefix(strings.TrimSpace(string(text)), "[")
	for part := range strings.SplitSeq(strings.TrimSuffix(inner, "]"), ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(number-number) {
			return nil
		}
		numbers = append(numbers, number)
	}
	if isPoint != (len(numbers) == 2) || len(numbers) > 2 {
		return nil
	}
	return numbers
}

// valueAt returns what a field of a track's keys has come to at a time. Between keys that are not plain numbers, that
// is the earlier one's. There is none before the first key that gives the field.
func (s *Sequence) valueAt(track *Track, name string, seconds float64) (edit.Value, bool) {
	keys := track.InTimeOrder()
	next, _ := slices.BinarySearchFunc(keys, seconds+sameTime, func(key *Key, t float64) int { return int(math.Copysign(1, key.At.Seconds-t)) })
	var text string
	for i := next - 1; i >= 0 && text == ""; i-- {
		text = s.Field(keys[i], name)
	}
	numbers := Numbers(flow.Expr(text))
	if numbers == nil {
		return edit.Expr(text), text != ""
	}
	if next < len(keys) {
		from, to := keys[next-1], keys[next]
		easing, _ := to.Curve.Easing() // one with a mistake is linear
		share := easing.At((seconds - from.At.Seconds) / (to.At.Seconds - from.At.Seconds))
		if goal := Numbers(flow.Expr(s.Field(to, name))); len(goal) == len(numbers) {
			for i := range numbers {
				numbers[i] = s.blend(track, numbers[i], goal[i], share)
			}
		}
	}
	if len(numbers) == 2 {
		return edit.Vec(flow.Vec{X: numbers[0], Y: numbers[1]}), true
	}
	return edit.Number(numbers[0]), true
}

func (s *Sequence) blend(track *Track, from, to, share float64) float64 {
	way := to - from
	if track.isAngle {
		way = math.Remainder(way, 360)
	}
	if s.zeroOf(track.Property).Type() == flow.TypeInt {
		return math.Round(from + way*share)
	}
	return exact.Round(from+way*share, 3)
}

// zeroOf returns a value of the type that a property has. A colour is a text.
func (s *Sequence) zeroOf(property string) flow.Value {
	program, dot := s.linked.Program, strings.LastIndexByte(property, '.')
	name, layouts := property[dot+1:], []*core.Layout{&s.Script.Locals, &program.Globals}
	if dot >= 0 {
		layouts = []*core.Layout{&program.EntityVars}
		if name == "position" {
			return flow.Vector(flow.Vec{})
		}
		if games := s.linked.Sequencer.Properties.Find(name); games != nil {
			return map[cinematics.PropertyType]flow.Value{
				cinematics.PropertyFloat: flow.Float(0), cinematics.PropertyInt: flow.Int(0), cinematics.PropertyBool: flow.Bool(false),
				cinematics.PropertyVec: flow.Vector(flow.Vec{}), cinematics.PropertyColor: flow.Text("#ffffff"),
			}[games.Type]
		}
	}
	for _, layout := range layouts {
		if variable := layout.Find(name); variable != nil {
			return variable.Type.Zero()
		}
	}
	return flow.Float(0)
}

// literal returns how a script writes a value.
func literal(value flow.Value) edit.Value {
	switch value.Type() {
	case flow.TypeVec:
		return edit.Vec(flow.Vec{X: exact.Round(value.Vec().X, 3), Y: exact.Round(value.Vec().Y, 3)})
	case flow.TypeDuration:
		return edit.Seconds(value.Float())
	case flow.TypeText:
		return edit.Text(value.Text())
	case flow.TypeEntity:
		return edit.Expr("self")
	}
	return edit.Expr(value.Brief())
}

// PropertyKey returns the fields of a new key of a property track: what the track has come to at that time, or else
// what the property is now. That may be unset.
func (s *Sequence) PropertyKey(track *Track, seconds float64, now flow.Value) []KeyField {
	value, found := s.valueAt(track, "value", seconds)
	switch zero := s.zeroOf(track.Property); {
	case found:
	case !now.IsSet():
		value = literal(zero)
	case zero.Type() == flow.TypeText && now.Type() == flow.TypeInt:
		value = edit.String(strings.TrimSuffix(fmt.Sprintf("#%08x", now.Int()), "ff"))
	default:
		value = literal(now)
	}
	return []KeyField{{"value", value}}
}

// CameraKey returns the fields of a new key of a camera track, with which the shot at that time stays as it is.
func (s *Sequence) CameraKey(track *Track, seconds float64) (fields []KeyField) {
	for _, name := range []string{"look", "zoom"} {
		if value, found := s.valueAt(track, name, seconds); found {
			fields = append(fields, KeyField{name, value})
		}
	}
	if fields == nil {
		return []KeyField{{"zoom", edit.Number(1)}}
	}
	return fields
}

// FadeKey is CameraKey for a fade track. Before its first key, a new one covers the screen.
func (s *Sequence) FadeKey(track *Track, seconds float64) []KeyField {
	value, found := s.valueAt(track, "value", seconds)
	if !found {
		value = edit.Number(1)
	}
	return []KeyField{{"value", value}}
}

// SubtitleKey returns the fields of a new line, which lasts as long as it takes to read. As in Yarn, a speaker comes
// first, with a colon.
func SubtitleKey(line string) []KeyField {
	who, text, spoken := strings.Cut(line, ": ")
	if !spoken {
		who, text = "", line
	}
	fields := []KeyField{{"for", edit.Seconds(math.Ceil(sequence.ReadingTime(text).Seconds()*10) / 10)}}
	if who != "" {
		fields = append(fields, KeyField{"who", edit.String(who)})
	}
	return append(fields, KeyField{"text", edit.String(text)})
}

// EventKey returns the fields of a new key that runs a step. One whose step waits holds the playhead.
func EventKey(step NewStep) []KeyField {
	fields := []KeyField{{"do", step.Value}}
	if slices.ContainsFunc(verbs.Steps(), func(verb *verbs.Entry) bool { return verb.Name == step.Name && verb.Timing == verbs.Waits }) {
		return append([]KeyField{{"hold", edit.Bool(true)}}, fields...)
	}
	return fields
}

// AnimationClips returns the names of the clips that a project's animation tracks play, in order.
func AnimationClips(project *script.Project) (clips []string) {
	for _, key := range keysOf[cinematics.AnimationKey](project) {
		clips = append(clips, string(key.Clip))
	}
	slices.Sort(clips)
	return slices.Compact(clips)
}

// Playable returns the names of the other sequences.
func (s *Sequence) Playable() (names []string) {
	for _, script := range s.linked.Authored() {
		if script.Kind == flow.KindSequence && script != s.Script {
			names = append(names, script.Name)
		}
	}
	return names
}

// SubSequenceKey returns the fields of a new key that plays a sequence. Each input that it requires gets what this
// sequence has of that name, or is left to be filled in.
func (s *Sequence) SubSequenceKey(name string) []KeyField {
	var with []edit.Value
	for _, input := range s.linked.Program.Scripts.Find(name).Inputs {
		switch {
		case input.Optional:
		case s.Script.Locals.Find(input.Name) != nil:
			with = append(with, edit.Entry(input.Name, edit.Expr(input.Name)))
		default:
			with = append(with, edit.Entry(input.Name, edit.String("")))
		}
	}
	fields := []KeyField{{"play", edit.String(name)}}
	if with != nil {
		fields = append(fields, KeyField{"with", edit.Map(with...)})
	}
	return fields
}

// CustomKey returns the fields of a new key of one of the game's kinds of track.
func (s *Sequence) CustomKey(track *Track) []KeyField {
	fields := []KeyField{{"for", edit.Seconds(1)}}
	if kind := s.linked.Sequencer.TrackKinds.Find(track.Kind); kind != nil {
		for _, field := range kind.Fields {
			fields = append(fields, KeyField{field.Name, literal(field.Type.Zero())})
		}
	}
	return fields
}
