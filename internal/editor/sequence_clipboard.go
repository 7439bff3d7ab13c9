package editor

import (
	"errors"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

var errNoKeys = errors.New("the clipboard holds no keys")

// CopyKeys returns some keys as the text of a list of tracks. Their times are plain, so that they suit any sequence.
func (s *Sequence) CopyKeys(keys []*Key) (string, error) {
	keys = distinct(keys)
	var operations []operation
	for _, key := range keys {
		key.eachTime(func(at edit.Path, t Time) {
			if t.Written != "" && !plainTime.MatchString(string(t.Written)) {
				operations = append(operations, setText(at, t.Written, s.Spell(t.Seconds)))
			}
		})
	}
	d := edit.Open(s.file) // this document is only copied from
	if err := atOnce(d, operations); err != nil {
		return "", err
	}
	copies := map[*Track][]edit.Value{}
	for _, key := range keys {
		value, err := d.Copy(key.Path)
		if err != nil {
			return "", err
		}
		copies[key.Track] = append(copies[key.Track], value)
	}
	var tracks []edit.Value
	for _, track := range s.Tracks {
		if copies[track] != nil {
			tracks = append(tracks, track.with(copies[track]...))
		}
	}
	return edit.List(tracks...).YAML(), nil
}

// with returns a track that has some keys, as it is written.
func (id TrackID) with(keys ...edit.Value) edit.Value {
	list := edit.Entry(id.listKey(), edit.List(keys...))
	if id.Kind == "property" {
		return edit.Map(edit.Entry("property", edit.String(id.Property)), list)
	}
	return edit.Map(list)
}

// PasteKeys adds the keys of a text that CopyKeys gave, with the earliest at a time, and returns where they stand. Each
// goes to a track like its own, which is added if there is none. Those of a single track go to the track `into` instead,
// if that is of their kind. The copies leave out the ids that are in use.
func (s *Sequence) PasteKeys(d *edit.Document, text string, seconds float64, into *Track) (pasted []edit.Path, err error) {
	file, project := readCopied(text, "sequences", "Copied", "tracks")
	if len(project.Sequences) == 0 {
		return nil, errNoKeys
	}
	copied := newSequence(s.linked, &project.Sequences[0])
	copied.locate(file.File)
	keys := copied.AllKeys()
	if len(keys) == 0 || slices.ContainsFunc(keys, func(key *Key) bool { return key.At.Written == "" }) {
		return nil, errNoKeys
	}
	first, last := math.Inf(1), 0.0
	for _, key := range keys {
		first, last = min(first, key.At.Seconds), max(last, key.At.Seconds)
	}
	by, clipboard := seconds-first, edit.Open(file.File)
	if err := copied.MoveKeys(clipboard, keys, by); err != nil {
		return nil, err
	}
	if err := deleteTakenIDs(clipboard, copied.Path, project, s.linked.Project); err != nil {
		return nil, err
	}
	for _, group := range s.destinations(copied, into) {
		paths, err := s.insertKeys(d, group.track, clipboard, group.keys, by)
		if err != nil {
			return nil, err
		}
		pasted = append(pasted, paths...)
	}
	return pasted, s.lengthen(d, last+by)
}

// destination is a track, with the copied keys that go to it.
type destination struct {
	track *Track
	keys  []*Key
}

// destinations pairs the copied tracks with this sequence's. Of several that are alike, the first goes with the first,
// and so on.
func (s *Sequence) destinations(copied *Sequence, into *Track) (all []destination) {
	if only := copied.Tracks[0]; len(copied.Tracks) == 1 && into != nil && into.Kind == only.Kind {
		return []destination{{into, only.InTimeOrder()}}
	}
	free := slices.Clone(s.Tracks)
	for _, from := range copied.Tracks {
		track := &Track{TrackID: from.TrackID}
		if at := slices.IndexFunc(free, func(own *Track) bool { return own.TrackID == from.TrackID }); at >= 0 {
			track = free[at]
			free = slices.Delete(free, at, at+1)
		}
		if len(from.Keys) > 0 {
			all = append(all, destination{track, from.InTimeOrder()})
		}
	}
	return all
}

// insertKeys copies keys, which are in the order of time and have been moved by some seconds, from a document to a track.
func (s *Sequence) insertKeys(d *edit.Document, track *Track, from *edit.Document, keys []*Key, by float64) (paths []edit.Path, err error) {
	list, err := s.keyList(d, track)
	if err != nil {
		return nil, err
	}
	var values []edit.Value
	var operations []operation
	for i, key := range keys {
		value, err := from.Copy(key.Path)
		if err != nil {
			return nil, err
		}
		index := track.indexFor(key.At.Seconds + by)
		values, paths = append(values, value), append(paths, list.Item(index+i))
		operations = append(operations, func(d *edit.Document) error { return d.Insert(list.Item(index), value) })
	}
	if node, err := d.Node(list); err == nil && node.Kind == source.List && len(node.Children) > 0 {
		return paths, atOnce(d, operations)
	}
	// Only a list that has items can take many at once.
	if len(track.Keys) == 0 {
		return paths, d.Set(list, edit.List(values...))
	}
	slices.Reverse(operations)
	return paths, InOrder(operations...)(d)
}
