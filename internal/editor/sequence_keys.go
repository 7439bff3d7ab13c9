package editor

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// KeyField is one field of a key, such as its value or its zoom.
type KeyField struct {
	Name  string
	Value edit.Value
}

// SetKey gives some fields to the key that a track has at a time. It adds the key if there is none, and the track too.
// It returns where the key stands.
func (s *Sequence) SetKey(d *edit.Document, id TrackID, seconds float64, fields ...KeyField) (edit.Path, error) {
	track := s.decisiveTrack(id)
	if key := s.KeyAt(track, seconds); key != nil {
		return key.Path, setFields(d, key.Path, fields)
	}
	return s.AddKey(d, track, seconds, fields...)
}

func setFields(d *edit.Document, key edit.Path, fields []KeyField) error {
	for _, field := range fields {
		if err := d.Set(key.Key(field.Name), field.Value); err != nil {
			return err
		}
	}
	return nil
}

// AddKey adds a key to a track, and the track to the sequence if it is not written yet. It returns where the key stands.
func (s *Sequence) AddKey(d *edit.Document, track *Track, seconds float64, fields ...KeyField) (edit.Path, error) {
	list, err := s.keyList(d, track)
	if err != nil {
		return list, err
	}
	at := list.Item(track.indexFor(seconds))
	time := s.Spell(seconds)
	if len(track.Keys) == 0 && track.Kind != "events" {
		// With no neighbour to be like, a key takes one line.
		key, _ := edit.Parse("{at: " + time + "}") // it is well formed
		if err = d.Insert(at, key); err == nil {
			err = setFields(d, at, fields)
		}
	} else {
		entries := []edit.Value{edit.Entry("at", edit.Expr(time))}
		for _, field := range fields {
			entries = append(entries, edit.Entry(field.Name, field.Value))
		}
		err = d.Insert(at, edit.Map(entries...))
	}
	if err != nil {
		return at, err
	}
	return at, s.lengthen(d, seconds)
}

// indexFor returns where among the written keys a new one goes, so that a track which is in the order of time stays so.
func (t *Track) indexFor(seconds float64) int {
	for i, key := range slices.Backward(t.Keys) {
		if key.At.Seconds < seconds+sameTime {
			return i + 1
		}
	}
	return 0
}

// keyList returns the path of a track's keys. It first writes a track that is new.
func (s *Sequence) keyList(d *edit.Document, track *Track) (edit.Path, error) {
	if slices.Contains(s.Tracks, track) {
		return track.Path.Key(track.listKey()), nil
	}
	// An empty list would let the whole track be written on one line.
	empty, err := edit.Parse(track.with().YAML())
	at := StepList{Path: s.Path.Key("tracks")}.End(d).Path()
	if err == nil {
		err = d.Insert(at, empty)
	}
	return at.Key(track.listKey()), err
}

func (id TrackID) listKey() string {
	if id.Kind == "property" {
		return "keys"
	}
	return id.Kind
}

// MoveKeys makes keys later by some seconds, or earlier. Only their times change, not their order in the file. The
// sequence grows if one would start after its end.
func (s *Sequence) MoveKeys(d *edit.Document, keys []*Key, by float64) error {
	var operations []operation
	var last float64
	for _, key := range distinct(keys) {
		operations = append(operations, s.setTime(key.Path.Key("at"), key.At, key.At.Seconds+by))
		last = max(last, key.At.Seconds+by)
	}
	if err := atOnce(d, operations); err != nil || by < 0 {
		return err
	}
	return s.lengthen(d, last)
}

// distinct returns keys in the order of the text. Of those that aliases have made of one, it keeps the first.
func distinct(keys []*Key) []*Key {
	byPosition := func(a, b *Key) int {
		p, q := a.source.Start(), b.source.Start()
		return cmp.Or(p.Line-q.Line, p.Column-q.Column)
	}
	return slices.CompactFunc(slices.SortedStableFunc(slices.Values(keys), byPosition), func(a, b *Key) bool { return byPosition(a, b) == 0 })
}

// EarliestStart returns how far to the left a clip can be stretched.
func (k *Key) EarliestStart() float64 {
	if k.Track.Kind == "sequences" {
		return max(k.At.Seconds-k.offset.Seconds/k.speed, 0)
	}
	return 0
}

// LatestEnd returns how far to the right a clip can be stretched: for a sub-sequence that does not loop, to its end.
func (s *Sequence) LatestEnd(key *Key) float64 {
	if inner := s.SubSequence(key); inner != nil {
		if length, loops := s.linked.Sequencer.Extent(s.linked.Program, inner); !loops {
			return key.At.Seconds + max(length-key.offset.Seconds, 0)/key.speed
		}
	}
	return math.Inf(1)
}

// ResizeClip gives a clip another start or another end, given the end that the timeline shows. A sub-sequence that starts
// later is cut at its beginning, so the rest of it stays where it was.
func (s *Sequence) ResizeClip(d *edit.Document, key *Key, start, end, shownEnd float64) error {
	operations := []operation{s.setTime(key.Path.Key("at"), key.At, start)}
	switch {
	case end > s.LatestEnd(key)-sameTime:
		operations = append(operations, deleteField(key.Path, "for"))
	case key.For.Written != "" || end != shownEnd || key.Track.Kind == "audio": // without `for`, only a sound's end depends on its start
		operations = append(operations, s.setTime(key.Path.KeyAt("for", indexOf(d, key.Path, "at")+1), key.For, end-start))
	}
	if offset := key.InnerTime(start); key.Track.Kind == "sequences" && start != key.At.Seconds {
		if offset < sameTime {
			operations = append(operations, deleteField(key.Path, "offset"))
		} else {
			operations = append(operations, s.setTime(key.Path.Key("offset"), key.offset, offset))
		}
	}
	return InOrder(operations...)(d)
}

// indexOf returns the position of a key among the entries of a mapping, or -1.
func indexOf(d *edit.Document, mapping edit.Path, key string) int {
	node, err := d.Node(mapping)
	if err != nil {
		return -1
	}
	return slices.IndexFunc(node.Children, func(entry source.Node) bool { return entry.Key != nil && entry.Key.Text == key })
}

// deleteField returns the operation that takes a field away, if it is given.
func deleteField(of edit.Path, name string) operation {
	return func(d *edit.Document) error {
		if indexOf(d, of, name) < 0 {
			return nil
		}
		return d.Delete(of.Key(name))
	}
}

// SetCurve gives keys an ease. The zero Curve is linear.
func (s *Sequence) SetCurve(d *edit.Document, keys []*Key, curve cinematics.Curve) error {
	var eases, handles []operation
	for _, key := range distinct(keys) {
		if !key.Track.HasCurve() {
			continue
		}
		ease, points := deleteField(key.Path, "ease"), deleteField(key.Path, "handles")
		if curve.Ease != "" && curve.Ease != "linear" {
			ease = setText(key.Path.Key("ease"), "", curve.Ease)
		}
		if curve.Handles != nil {
			points = func(d *edit.Document) error { return d.Set(key.Path.Key("handles"), numbers(curve.Handles)) }
		}
		eases, handles = append(eases, ease), append(handles, points)
	}
	if err := atOnce(d, eases); err != nil {
		return err
	}
	return atOnce(d, handles)
}

// numbers returns a list of numbers in brackets.
func numbers(values []float64) edit.Value {
	text := "["
	for i, value := range values {
		if i > 0 {
			text += ", "
		}
		text += strconv.FormatFloat(value, 'f', -1, 64)
	}
	list, _ := edit.Parse(text + "]") // it is well formed
	return list
}

// DeleteKeys deletes keys. A property track goes with its last key, since it cannot be without one.
func (s *Sequence) DeleteKeys(d *edit.Document, keys []*Key) error {
	keys = distinct(keys)
	count := map[*Track]int{}
	for _, key := range keys {
		count[key.Track]++
	}
	var operations []operation
	var emptied []*Track
	for _, key := range keys {
		switch track := key.Track; {
		case count[track] < len(track.Keys):
			operations = append(operations, func(d *edit.Document) error { return d.Delete(key.Path) })
		case key != track.Keys[0]:
		case track.Kind == "property":
			emptied = append(emptied, track)
		default:
			operations = append(operations, func(d *edit.Document) error { return d.Set(track.Path.Key(track.Kind), edit.List()) })
		}
	}
	if err := atOnce(d, operations); err != nil {
		return err
	}
	for _, track := range slices.Backward(emptied) {
		if err := s.DeleteTrack(d, track); err != nil {
			return err
		}
	}
	return nil
}

// DeleteTrack deletes a track with its keys.
func (s *Sequence) DeleteTrack(d *edit.Document, track *Track) error {
	return deleteItem(d, track.Path)
}

// MoveTrack puts a track before the one that has an index, or after the last. It returns where the track then stands.
func (s *Sequence) MoveTrack(d *edit.Document, track *Track, before int) (edit.Path, error) {
	return Gap{StepList{Path: s.Path.Key("tracks")}, before}.Move(d, track.Path)
}
