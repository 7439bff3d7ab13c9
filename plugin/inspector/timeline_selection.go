package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// timelineSelection is some keys, a track or a marker, all of one part.
type timelineSelection struct {
	part   *timelinePart
	keys   []*timelineKey // the form shows the last
	track  *editor.Track
	marker string
	// following are the markers that move with the selected one, and lengthFollows is set if the part's end does.
	following     map[string]bool
	lengthFollows bool

	// The form and the picture had these when the timeline last looked. If they change, something else has selected.
	inForm selection
	picked *core.Place
	// written is where the keys stand that an edit has just made.
	written []edit.Path
}

// last returns the key that the form shows, or nil.
func (s *timelineSelection) last() *timelineKey {
	if len(s.keys) == 0 {
		return nil
	}
	return s.keys[len(s.keys)-1]
}

// editorKeys returns the selected keys as the text has them.
func (s *timelineSelection) editorKeys() (keys []*editor.Key) {
	for _, key := range s.keys {
		keys = append(keys, key.Key)
	}
	return keys
}

func (p *timelinePart) marker(name string) editor.Marker {
	return p.Markers[slices.IndexFunc(p.Markers, func(marker editor.Marker) bool { return marker.Name == name })]
}

// choose selects something, and shows it in the form.
func (t *timeline) choose(s timelineSelection) {
	var place *core.Place
	var inForm selection
	switch key := s.last(); {
	case key != nil:
		place, inForm = key.Place, selection{s.part.File, key.Path}
	case s.track != nil:
		place, inForm = s.track.Place, selection{s.part.File, s.track.Path}
	case s.marker != "":
		inForm = selection{s.part.File, s.part.MarkerPath(s.marker)}
	case s.part != nil && s.part.playing != nil:
		inForm = selection{s.part.File, s.part.Path}
	}
	t.in.scripts.picked = place
	if t.in.editing != nil {
		t.in.editing.selection = inForm
	}
	if key := s.last(); key != nil && len(s.keys) == 1 && s.part.editable() {
		t.showOnlyStep(key)
	}
	t.highlight(s)
}

// showOnlyStep shows the step of an event key that has just one. The form's Back button leads to the key.
func (t *timeline) showOnlyStep(key *timelineKey) {
	if key.Place == nil || len(key.Place.Children) != 1 {
		return
	}
	if path, found := t.in.pathOf(key.Place.Children[0]); found {
		t.in.openItem(selection{t.inForm().file, path}, []selection{t.inForm()})
	}
}

func (t *timeline) chooseKeys(keys ...*timelineKey) {
	if len(keys) == 0 {
		t.choose(timelineSelection{})
	} else {
		t.choose(timelineSelection{part: keys[0].row.part, keys: keys})
	}
}

// chooseWritten selects the keys that an edit has made, once the timeline has them.
func (t *timeline) chooseWritten(part *timelinePart, paths ...edit.Path) {
	t.in.editing.selection = selection{part.File, paths[len(paths)-1]}
	t.selected.part, t.selected.written = part, paths
}

// highlight takes a selection as the timeline's own, and lights its keys.
func (t *timeline) highlight(s timelineSelection) {
	lit := map[*editor.Key]bool{}
	for _, key := range s.keys {
		lit[key.Key] = true
	}
	if s.marker != "" {
		lit, s.following, s.lengthFollows = s.part.Followers(s.part.marker(s.marker))
	}
	for _, row := range t.rows {
		row.lit = nil
		for _, key := range row.keys {
			key.lit = lit[key.Key]
			if key.lit {
				row.lit = append(row.lit, key)
			}
		}
	}
	s.inForm, s.picked = t.inForm(), t.in.scripts.picked
	t.selected = s
}

func (t *timeline) inForm() selection {
	if t.in.editing == nil {
		return selection{}
	}
	return t.in.editing.selection
}

func (s selection) equal(other selection) bool {
	return s.file == other.file && s.path.Equal(other.path)
}

// followForm takes over what was selected elsewhere, such as in the game's picture or by a search.
func (t *timeline) followForm() {
	s := &t.selected
	isBehind := t.draft != nil && t.in.editing.changed
	if !isBehind && (!s.inForm.equal(t.inForm()) || s.picked != t.in.scripts.picked) {
		t.highlight(t.findSelection())
		t.revealSelection()
		if t.drag.active != 0 {
			t.drag.Payload = timelineGrip{}
		}
	}
}

// findSelection returns what the form shows, or else what is picked. A sequence that shows several times keeps the part
// that was selected in.
func (t *timeline) findSelection() (found timelineSelection) {
	for _, part := range t.parts {
		if s, has := t.selectionIn(part); has && (found.part == nil || t.selected.part != nil && t.selected.part.id == part.id) {
			found = s
		}
	}
	return found
}

func (t *timeline) selectionIn(part *timelinePart) (s timelineSelection, found bool) {
	s, inForm := timelineSelection{part: part}, t.inForm()
	key, row := t.locate(part, inForm)
	for place := t.in.scripts.picked; inForm.file == "" && key == nil && place != nil; place = place.Parent {
		if at := slices.IndexFunc(part.keys, func(key *timelineKey) bool { return key.Place == place }); at >= 0 {
			key = part.keys[at]
		}
	}
	switch {
	case key != nil:
		s.keys = []*timelineKey{key}
	case row != nil:
		s.track = row.track
	}
	for _, marker := range part.Markers {
		if inForm.equal(selection{part.File, part.MarkerPath(marker.Name)}) {
			s.marker = marker.Name
		}
	}
	return s, key != nil || row != nil || s.marker != ""
}

// reselect finds the selection again among rows that have been made anew.
func (t *timeline) reselect() {
	old, s := t.selected, t.findSelection()
	paths := old.written
	if paths == nil && old.last() != nil && old.inForm.equal(t.inForm()) {
		if key := s.last(); key == nil || len(s.part.keys) != len(old.part.keys) {
			t.chooseKeys() // keys have come or gone, so the paths may lead to others
			return
		}
		for _, key := range old.keys {
			paths = append(paths, key.Path)
		}
	}
	if last := s.last(); last != nil && len(paths) > 1 {
		wanted := map[string]bool{}
		for _, path := range paths {
			wanted[path.String()] = true
		}
		others := slices.DeleteFunc(slices.Clone(s.part.keys), func(key *timelineKey) bool { return key == last || !wanted[key.Path.String()] })
		s.keys = append(others, last)
	}
	t.highlight(s)
	if !old.inForm.equal(t.inForm()) {
		t.revealSelection()
	}
}

// revealSelection scrolls to the row of the key that the form shows.
func (t *timeline) revealSelection() {
	if key := t.selected.last(); key != nil && t.lanes.H > 0 {
		t.list.Reveal(slices.Index(t.rows, key.row), trackHeight, t.lanes.H)
	}
}

// clickKey selects a key. With Shift, it adds it to the selection or takes it out.
func (t *timeline) clickKey(key *timelineKey) {
	keys := t.selected.keys
	switch at := slices.Index(keys, key); {
	case !t.in.ui.Shift || key.row.part != t.selected.part:
		t.chooseKeys(key)
	case at >= 0:
		t.chooseKeys(slices.Delete(keys, at, at+1)...)
	default:
		t.chooseKeys(append(keys, key)...)
	}
}

// grabKey selects a key that a drag or a menu starts on, unless it is among the selected ones.
func (t *timeline) grabKey(key *timelineKey) {
	if !slices.Contains(t.selected.keys, key) {
		t.clickKey(key)
	}
}

// selectBand selects the keys that a band touches, of the first part that has any. With Shift, it adds them.
func (t *timeline) selectBand(band ui.Rect) {
	var keys []*timelineKey
	adds := t.in.ui.Shift && t.selected.last() != nil
	if adds {
		keys = t.selected.keys
	}
	from, to := t.timeAt(band.X-keyRadius), t.timeAt(band.X+band.W+keyRadius)
	for i := max(t.rowAt(band.Y), 0); i < len(t.rows) && i <= t.rowAt(band.Y+band.H); i++ {
		for _, key := range t.rows[i].keys {
			if key.end >= from && key.start <= to && (!adds || !key.lit) && (keys == nil || key.row.part == keys[0].row.part) {
				keys = append(keys, key)
			}
		}
	}
	t.chooseKeys(keys...)
}

// selectWhere selects the keys of a part that pass a test.
func (t *timeline) selectWhere(part *timelinePart, test func(*timelineKey) bool) {
	t.chooseKeys(slices.DeleteFunc(slices.Clone(part.keys), func(key *timelineKey) bool { return !test(key) })...)
}
