package editor

import (
	"fmt"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// MarkerPath returns where a marker stands.
func (s *Sequence) MarkerPath(name string) edit.Path { return s.Path.Key("markers", name) }

// MarkerName returns the name by which the index knows a marker.
func (s *Sequence) MarkerName(name string) symbol.Name {
	return symbol.Name{Kind: symbol.Marker, Owner: s.Spec.Name, Text: name}
}

// FreeMarkerName returns a name that no marker has.
func (s *Sequence) FreeMarkerName() string {
	return freeName("beat", func(name string) bool { return s.markers[name].IsSet() })
}

// AddMarker names a time.
func (s *Sequence) AddMarker(d *edit.Document, name string, seconds float64) error {
	switch {
	case !expr.IsIdentifier(name):
		return fmt.Errorf("%q cannot name a marker: use letters, digits and _, and start with no digit", name)
	case s.markers[name].IsSet():
		return fmt.Errorf("%s already has a marker called %s", s.Spec.Name, name)
	}
	return s.declare(d, "markers", name, edit.Expr(s.Spell(seconds)))
}

// declare adds a marker or a role. The first of either goes above the tracks, which use them.
func (s *Sequence) declare(d *edit.Document, section, name string, v edit.Value) error {
	if tracks := indexOf(d, s.Path, "tracks"); tracks >= 0 && indexOf(d, s.Path, section) < 0 {
		return d.Insert(s.Path.KeyAt(section, tracks), edit.Map(edit.Entry(name, v)))
	}
	return d.Insert(s.Path.Key(section, name), v)
}

// Followers returns what moves with a marker: keys, markers by name (itself too), and perhaps the end.
func (s *Sequence) Followers(marker Marker) (keys map[*Key]bool, markers map[string]bool, end bool) {
	moved := s.withMarkerAt(marker, marker.At.Seconds+1)
	keys, markers = map[*Key]bool{}, map[string]bool{}
	for i, track := range s.Tracks {
		for j, key := range track.Keys {
			if key.At != moved.Tracks[i].Keys[j].At {
				keys[key] = true
			}
		}
	}
	for i, other := range s.Markers {
		if other.At != moved.Markers[i].At {
			markers[other.Name] = true
		}
	}
	return keys, markers, s.Length != moved.Length
}

// withMarkerAt returns the times that the sequence would have if a marker were moved.
func (s *Sequence) withMarkerAt(marker Marker, seconds float64) *Sequence {
	spec := *s.Spec
	spec.Markers = slices.Clone(spec.Markers)
	spec.Markers[slices.Index(s.Markers, marker)].At = flow.Expr(s.Moved(marker.At, seconds))
	moved := newSequence(s.linked, &spec)
	moved.Length = s.Length
	if spec.Length != "" {
		moved.Length = moved.time(spec.Length)
	}
	return moved
}

// MoveMarker gives a marker another time, which all that is relative to it follows. The sequence grows if a key would
// then start after its end.
func (s *Sequence) MoveMarker(d *edit.Document, marker Marker, seconds float64) error {
	moved := s.withMarkerAt(marker, seconds)
	if err := s.setTime(s.MarkerPath(marker.Name), marker.At, seconds)(d); err != nil {
		return err
	}
	moved.Path = s.Path
	return moved.lengthen(d, moved.LastStart())
}

// DeleteMarker deletes a marker. The times that were relative to it stay where they are.
func (s *Sequence) DeleteMarker(d *edit.Document, marker Marker) error {
	var operations []operation
	s.eachTime(func(at edit.Path, t Time) {
		if slices.Contains(dottedName.FindAllString(string(t.Written), -1), marker.Name) {
			operations = append(operations, setText(at, t.Written, s.Spell(t.Seconds)))
		}
	})
	if err := atOnce(d, operations); err != nil {
		return err
	}
	if len(s.Markers) == 1 {
		return d.Delete(s.Path.Key("markers"))
	}
	return d.Delete(s.MarkerPath(marker.Name))
}

// eachTime visits the length, the markers, and the times of the keys.
func (s *Sequence) eachTime(visit func(at edit.Path, t Time)) {
	visit(s.Path.Key("length"), s.Length)
	for _, marker := range s.Markers {
		visit(s.MarkerPath(marker.Name), marker.At)
	}
	for _, key := range distinct(s.AllKeys()) {
		key.eachTime(visit)
	}
}

func (k *Key) eachTime(visit func(at edit.Path, t Time)) {
	visit(k.Path.Key("at"), k.At)
	visit(k.Path.Key("for"), k.For)
	visit(k.Path.Key("offset"), k.offset)
}

// AllKeys returns the keys of all the tracks.
func (s *Sequence) AllKeys() (keys []*Key) {
	for _, track := range s.Tracks {
		keys = append(keys, track.Keys...)
	}
	return keys
}

// LastStart returns when the last key starts.
func (s *Sequence) LastStart() (seconds float64) {
	for _, key := range s.AllKeys() {
		seconds = max(seconds, key.At.Seconds)
	}
	return seconds
}

// AnchorKeys writes the times of keys relative to a marker, or for "" to the start. The keys stay where they are.
func (s *Sequence) AnchorKeys(d *edit.Document, keys []*Key, marker string) error {
	var operations []operation
	for _, key := range distinct(keys) {
		text := s.respell(flow.Expr(marker), s.evaluate(flow.Expr(marker), s.markers), key.At.Seconds)
		operations = append(operations, setText(key.Path.Key("at"), key.At.Written, text))
	}
	return atOnce(d, operations)
}

// InsertTime makes all that comes from a time on later: keys, the ends of clips, markers and the end of the sequence.
func (s *Sequence) InsertTime(d *edit.Document, at, seconds float64) error {
	return s.remap(d, s.AllKeys(), func(t float64, isEnd bool) float64 {
		if t < at-sameTime || isEnd && t < at+sameTime {
			return t
		}
		return t + seconds
	})
}

// keysWithin returns the keys that RemoveTime would delete: those between two times, but for clips that last beyond them.
func (s *Sequence) keysWithin(from, to float64) []*Key {
	return slices.DeleteFunc(s.AllKeys(), func(key *Key) bool {
		starts := key.At.Seconds > from+sameTime || key.For.Written != "" && key.At.Seconds > from-sameTime
		return !starts || key.At.Seconds > to-sameTime || key.For.Written != "" && key.End > to+sameTime
	})
}

// RemoveTime takes out the time between two others, with its keys. All that is later follows.
func (s *Sequence) RemoveTime(d *edit.Document, from, to float64) error {
	gone := s.keysWithin(from, to)
	isGone := map[*Key]bool{}
	for _, key := range gone {
		isGone[key] = true
	}
	staying := slices.DeleteFunc(s.AllKeys(), func(key *Key) bool { return isGone[key] })
	if err := s.remap(d, staying, func(t float64, _ bool) float64 { return max(t-(to-from), min(t, from)) }); err != nil {
		return err
	}
	return s.DeleteKeys(d, gone)
}

// remap moves the markers, the end and some keys to the times that a function gives. A time that follows its marker
// there by itself is not written again.
func (s *Sequence) remap(d *edit.Document, keys []*Key, to func(seconds float64, isEnd bool) float64) error {
	var operations []operation
	markers := map[string]flow.Value{}
	move := func(at edit.Path, t Time, seconds float64) flow.Expr {
		text := string(t.Written)
		// By how much it is to move counts, so that a time which stays is not rounded.
		if now := s.evaluate(t.Written, markers); text != "" && math.Abs(now-t.exact-(seconds-t.Seconds)) > sameTime {
			text = s.respell(t.Written, now, seconds)
		}
		operations = append(operations, setText(at, t.Written, text))
		return flow.Expr(text)
	}
	for _, marker := range s.Markers {
		text := move(s.MarkerPath(marker.Name), marker.At, to(marker.At.Seconds, false))
		markers[marker.Name] = flow.Seconds(s.evaluate(text, markers))
	}
	move(s.Path.Key("length"), s.Length, to(s.Length.Seconds, false))
	for _, key := range distinct(keys) {
		start := to(key.At.Seconds, false)
		move(key.Path.Key("at"), key.At, start)
		move(key.Path.Key("for"), key.For, max(to(key.At.Seconds+key.For.Seconds, true)-start, 0))
	}
	return atOnce(d, operations)
}
