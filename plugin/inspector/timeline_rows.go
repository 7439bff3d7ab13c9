package inspector

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
)

// timelinePart is one sequence on the timeline: the open one, or a sub-sequence that is open in place.
type timelinePart struct {
	*editor.Sequence
	project *edit.Project // that it was read from; nil without the editor
	id      string        // stays the same after an edit
	playing *timelineKey  // the key that plays it; nil for the open sequence
	depth   int
	origin  float64 // when its time 0 is on the timeline
	speed   float64
	keys    []*timelineKey
	markers []editor.Marker // in the order of time
}

// outer and inner convert between the part's own times and the timeline's.
func (p *timelinePart) outer(seconds float64) float64 { return p.origin + seconds/p.speed }
func (p *timelinePart) inner(seconds float64) float64 { return (seconds - p.origin) * p.speed }

func (p *timelinePart) editable() bool { return p.File != "" }

// timelineRow is one line of the timeline. A track whose clips overlap has several.
type timelineRow struct {
	part    *timelinePart
	track   *editor.Track  // nil for the heading of a sub-sequence
	first   bool           // it has its track's name
	keys    []*timelineKey // in the order of time; none overlap
	lit     []*timelineKey // those of them that are selected, or follow the selected marker
	problem string
}

// timelineKey is a key, with the timeline's times.
type timelineKey struct {
	*editor.Key
	row        *timelineRow
	start, end float64
	limit      float64      // the latest end that it can have
	before     *timelineKey // the key of its track that its ease leads from, or nil
	easing     cinematics.Easing
	level      float64 // its number, from 0 for the track's least to 1 for its greatest; NaN unless all are numbers
	sound      *waveform
	opens      string      // the id of the part that shows its sub-sequence, or ""
	live       *core.Place // in the running program
	lit        bool
	text       string // once it has been shown
	problem    string
}

// keyEdge is the start or the end of a key, to which a drag snaps.
type keyEdge struct {
	at  float64
	key *timelineKey
}

func (t *timeline) makeRows() {
	t.parts, t.rows, t.edges = nil, nil, nil
	t.addPart(t.script.Name, &timelinePart{speed: 1})
	slices.SortFunc(t.edges, func(a, b keyEdge) int { return cmp.Compare(a.at, b.at) })
	if t.draft != nil {
		t.markProblems()
	}
}

// read returns a sequence as the text has it, or else as the game does.
func (t *timeline) read(name string) (*editor.Sequence, *edit.Project) {
	if t.draft == nil {
		return editor.ReadSequence(t.in.parts.Linked, name), nil
	}
	if sequence := t.in.editing.Sequence(name); sequence != nil {
		return sequence, t.in.editing.Project
	}
	return editor.ReadSequence(t.draft.Linked, name), nil
}

func (t *timeline) addPart(name string, part *timelinePart) {
	part.Sequence, part.project = t.read(name)
	part.markers = slices.SortedStableFunc(slices.Values(part.Markers), func(a, b editor.Marker) int { return cmp.Compare(a.At.Seconds, b.At.Seconds) })
	t.parts = append(t.parts, part)
	if part.playing != nil {
		t.rows = append(t.rows, &timelineRow{part: part})
	}
	plays := map[flow.Expr]int{} // how often each sub-sequence has come so far
	for _, track := range part.Tracks {
		for _, key := range t.addTrack(part, track) {
			if part.SubSequence(key.Key) == nil {
				continue
			}
			plays[key.Value]++
			key.opens = fmt.Sprintf("%s/%s %d", part.id, key.Value, plays[key.Value])
			if t.opened[key.opens] {
				speed := part.speed * key.Speed()
				origin := key.start - key.InnerTime(key.At.Seconds)/speed
				t.addPart(string(key.Value), &timelinePart{id: key.opens, playing: key, depth: part.depth + 1, origin: origin, speed: speed})
			}
		}
	}
}

// addTrack adds the rows of a track, and returns its keys. Each clip goes in the first row that has room for it.
func (t *timeline) addTrack(part *timelinePart, track *editor.Track) (keys []*timelineKey) {
	const overlap = 0.002 // less than this comes from writing times to the millisecond
	rows := []*timelineRow{{part: part, track: track, first: true}}
	for _, written := range track.InTimeOrder() {
		key := t.newKey(part, written)
		if len(keys) > 0 {
			key.before = keys[len(keys)-1]
		}
		at := slices.IndexFunc(rows, func(row *timelineRow) bool {
			return len(row.keys) == 0 || row.keys[len(row.keys)-1].end < key.start+overlap
		})
		if at < 0 {
			at, rows = len(rows), append(rows, &timelineRow{part: part, track: track})
		}
		key.row, rows[at].keys, keys = rows[at], append(rows[at].keys, key), append(keys, key)
		t.edges = append(t.edges, keyEdge{key.start, key})
		if key.end > key.start {
			t.edges = append(t.edges, keyEdge{key.end, key})
		}
	}
	if track.HasCurve() {
		setLevels(keys)
	}
	t.rows, part.keys = append(t.rows, rows...), append(part.keys, keys...)
	return keys
}

func (t *timeline) newKey(part *timelinePart, written *editor.Key) *timelineKey {
	key := &timelineKey{
		Key: written, start: part.outer(written.At.Seconds), end: part.outer(written.End), limit: part.outer(part.LatestEnd(written)),
		level: math.NaN(), live: t.in.livePlace(written.Place),
	}
	key.easing, _ = written.Curve.Easing() // one with a mistake is drawn as linear
	if written.Track.Kind == "audio" {
		key.sound = t.waveformOf(string(written.Value))
	}
	if key.sound != nil && !written.Loops && written.For.Written == "" {
		key.end = min(key.end, part.outer(written.At.Seconds+key.sound.seconds))
	}
	return key
}

// setLevels scales the values of a track's keys to its height, if all of them are numbers.
func setLevels(keys []*timelineKey) {
	values := make([]float64, len(keys))
	for i, key := range keys {
		numbers := editor.Numbers(key.Value)
		if len(numbers) != 1 {
			return
		}
		values[i] = numbers[0]
	}
	least, greatest := 0.0, 1.0
	for _, value := range values {
		least, greatest = min(least, value), max(greatest, value)
	}
	for i, key := range keys {
		key.level = (values[i] - least) / (greatest - least)
	}
}

// markProblems gives each error of the text to the key or the track that it is in.
func (t *timeline) markProblems() {
	for _, problem := range t.in.editing.refused {
		document := t.draft.document(problem.Pos.File)
		if problem.Severity != flow.Error || document == nil {
			continue
		}
		path, _ := document.PathAt(problem.Pos)
		for _, part := range t.parts {
			switch key, row := t.locate(part, selection{problem.Pos.File, path}); {
			case key != nil:
				key.problem = cmp.Or(key.problem, problem.Message)
			case row != nil:
				row.problem = cmp.Or(row.problem, problem.Message)
			}
		}
	}
}

// locate returns the key of a part that has a value of the text in it, or else the first row of the track that has.
func (t *timeline) locate(part *timelinePart, value selection) (*timelineKey, *timelineRow) {
	for at := value.path; value.file == part.File && at.String() != ""; at = at.Parent() {
		if i := slices.IndexFunc(part.keys, func(key *timelineKey) bool { return key.Path.Equal(at) }); i >= 0 {
			return part.keys[i], nil
		}
		if i := slices.IndexFunc(t.rows, func(row *timelineRow) bool { return row.part == part && row.first && row.track.Path.Equal(at) }); i >= 0 {
			return nil, t.rows[i]
		}
	}
	return nil, nil
}

// label returns what a key does, without its time, which the ruler shows.
func (k *timelineKey) label() string {
	switch kind := k.Track.Kind; {
	case k.text != "":
	case kind == "events" && k.Place != nil:
		k.text = strings.TrimSpace(strings.TrimPrefix(diagram.KeyText(k.Place), string(k.At.Written)))
		if k.Holds {
			k.text = "hold: " + k.text
		}
	case k.Who != "":
		k.text = string(k.Who + ": " + k.Value)
	case k.Value != "" && kind != "camera":
		k.text = string(k.Value)
	default:
		k.text = k.row.part.Summary(k.Key)
	}
	return k.text
}
