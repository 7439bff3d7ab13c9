package editor

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Sequence is one sequence of the text with its times worked out, as far as its mistakes allow. It lasts until the text
// changes. Times are in seconds.
//
// The methods that take a Document find keys where the text had them, so each must be the first to change its tracks.
type Sequence struct {
	Spec   *cinematics.Sequence
	Script *core.Script
	// File is "" if the sequence cannot be edited, and then it has no paths.
	File    string
	Path    edit.Path
	Tracks  []*Track // in the order written
	Markers []Marker // likewise
	// Length is how long it plays. The Written is "" if the keys decide that.
	Length Time

	linked   *compile.Linked
	file     *source.File
	document *edit.Document // as it was read
	markers  map[string]flow.Value
}

// Marker is a named time of a Sequence.
type Marker struct {
	Name string
	At   Time
}

// Sequence returns the sequence of a name, or nil.
func (s *Session) Sequence(name string) *Sequence {
	linked := s.Project.Index.Linked
	if linked == nil {
		return nil
	}
	sequence := ReadSequence(linked, name)
	if sequence != nil && sequence.Spec.Source != nil {
		sequence.locate(s.File(sequence.Spec.Source.Start().File))
	}
	return sequence
}

// ReadSequence returns a sequence only to be shown, or nil if the project has none of that name.
func ReadSequence(linked *compile.Linked, name string) *Sequence {
	at := slices.IndexFunc(linked.Project.Sequences, func(spec cinematics.Sequence) bool { return spec.Name == name })
	script := linked.Program.Scripts.Find(name)
	if at < 0 || script == nil || script.Kind != flow.KindSequence {
		return nil
	}
	s := newSequence(linked, &linked.Project.Sequences[at])
	s.Script = script
	s.Length.Seconds, _ = linked.Sequencer.Extent(linked.Program, script)
	if s.Spec.Length != "" {
		s.Length = s.time(s.Spec.Length)
	}
	places := slices.DeleteFunc(slices.Clone(script.Place.Children), func(place *core.Place) bool { return place.Kind == "role" })
	for i, track := range s.Tracks[:min(len(s.Tracks), len(places))] {
		track.Place = places[i]
		for j, key := range track.Keys[:min(len(track.Keys), len(track.Place.Children))] {
			key.Place = track.Place.Children[j]
		}
		s.findEnds(track)
	}
	return s
}

func newSequence(linked *compile.Linked, spec *cinematics.Sequence) *Sequence {
	s := &Sequence{Spec: spec, linked: linked, markers: map[string]flow.Value{}}
	for _, marker := range spec.Markers {
		at := s.time(marker.At)
		s.Markers, s.markers[marker.Name] = append(s.Markers, Marker{marker.Name, at}), flow.Seconds(at.exact)
	}
	for _, track := range trackSpecs(spec) {
		s.Tracks = append(s.Tracks, s.readTrack(track))
	}
	return s
}

// locate finds the paths of the sequence and its parts in their file.
func (s *Sequence) locate(file *source.File) {
	d := edit.Open(file)
	path, found := d.PathOf(s.Spec.Source)
	if !found {
		return
	}
	s.File, s.Path, s.file, s.document = file.Name, path, file, d
	for i, spec := range trackSpecs(s.Spec) {
		track := s.Tracks[i]
		track.Path, _ = d.PathOf(fieldOf[*flow.Source](spec, "Source"))
		for _, key := range track.Keys {
			key.Path, _ = d.PathOf(key.source)
		}
	}
}

// SubSequence returns the sequence that a key plays, or nil.
func (s *Sequence) SubSequence(key *Key) *core.Script {
	inner := s.linked.Program.Scripts.Find(string(key.Value))
	if key.Track.Kind != "sequences" || inner == nil || inner.Kind != flow.KindSequence {
		return nil
	}
	return inner
}

// Track returns the first track that does something. If there is none, it returns one that is not written yet.
func (s *Sequence) Track(id TrackID) *Track {
	if at := slices.IndexFunc(s.Tracks, func(track *Track) bool { return track.TrackID == id }); at >= 0 {
		return s.Tracks[at]
	}
	return &Track{TrackID: id}
}

// KeyAt returns the last key of a track that is in the same tick as a time, or nil.
func (s *Sequence) KeyAt(track *Track, seconds float64) *Key {
	for _, key := range slices.Backward(track.Keys) {
		if s.linked.Program.Ticks(key.At.Seconds) == s.linked.Program.Ticks(seconds) {
			return key
		}
	}
	return nil
}

// Summary returns the fields of a key as they are written, but for its times and its curve.
func (s *Sequence) Summary(key *Key) string {
	if s.document == nil {
		return string(key.Value)
	}
	node, err := s.document.Node(key.Path)
	if err != nil {
		return string(key.Value)
	}
	var fields []string
	for i := range node.Children {
		if field := &node.Children[i]; field.Key != nil && !slices.Contains([]string{"at", "for", "ease", "handles"}, field.Key.Text) {
			fields = append(fields, strings.TrimPrefix(field.Key.Text+" ", "look ")+summary(s.file, field))
		}
	}
	return strings.Join(fields, ", ")
}

// Field returns a single value of a key as it is written, or "".
func (s *Sequence) Field(key *Key, name string) string {
	if s.document == nil {
		return ""
	}
	node, err := s.document.Node(key.Path.Key(name))
	if err != nil {
		return ""
	}
	return (&Form{file: s.file}).textOf(node)
}
