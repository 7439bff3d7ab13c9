package inspector

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

func (t *timeline) shortcuts() {
	u, s := &t.in.ui, &t.selected
	if len(u.Keys) == 0 || t.draft == nil || u.Down || t.in.beside && s.part == nil { // beside the game, the keys are the player's
		return
	}
	part := cmp.Or(s.part, t.root())
	now := max(part.inner(t.now), 0)
	switch {
	case u.Shortcut(ui.Plain, ebiten.KeyF):
		t.frameSelection()
	case t.previewing && u.Shortcut(ui.Ctrl, ebiten.KeyArrowLeft):
		t.scrubToKey(-1)
	case t.previewing && u.Shortcut(ui.Ctrl, ebiten.KeyArrowRight):
		t.scrubToKey(1)
	case u.Shortcut(ui.Ctrl, ebiten.KeyA):
		t.chooseKeys(slices.Clone(part.keys)...)
	case !part.editable():
	case u.Shortcut(ui.Plain, ebiten.KeyM):
		t.askForMarker(part, now)
	case u.Shortcut(ui.Ctrl, ebiten.KeyV):
		t.paste(part, u.Clipboard.Read(), now, s.track)
	case s.part == nil:
	case u.Shortcut(ui.Plain, ebiten.KeyDelete), u.Shortcut(ui.Plain, ebiten.KeyBackspace):
		t.delete()
	case s.marker != "" && u.Shortcut(ui.Ctrl, ebiten.KeyR):
		t.renameMarker(part, part.marker(s.marker))
	case s.last() != nil:
		t.keyShortcuts()
	}
}

func (t *timeline) keyShortcuts() {
	u, tick := &t.in.ui, t.selected.part.Tick()
	switch {
	case u.Shortcut(ui.Ctrl, ebiten.KeyC):
		t.copyKeys()
	case u.Shortcut(ui.Ctrl, ebiten.KeyX):
		t.cutKeys()
	case u.Shortcut(ui.Ctrl, ebiten.KeyD):
		t.repeatKeys()
	case u.Shortcut(ui.Alt, ebiten.KeyArrowLeft):
		t.moveKeys(-min(tick, earliest(t.selected.editorKeys())))
	case u.Shortcut(ui.Alt, ebiten.KeyArrowRight):
		t.moveKeys(tick)
	}
}

// selectedTimes returns from when until when the selected keys last.
func (t *timeline) selectedTimes() (from, to float64) {
	from, to = t.selected.last().start, t.selected.last().end
	for _, key := range t.selected.keys {
		from, to = min(from, key.start), max(to, key.end)
	}
	return from, to
}

// frameSelection zooms to the selected keys if they last for some time, and otherwise to the whole sequence.
func (t *timeline) frameSelection() {
	t.frame(0, t.extent())
	if t.selected.last() != nil {
		if from, to := t.selectedTimes(); to > from {
			t.frame(from, to)
		}
	}
}

// scrubToKey moves the playhead to the next start or end of a key, or for -1 to the one before.
func (t *timeline) scrubToKey(direction int) {
	beyond := t.now + float64(direction)*t.root().Tick()/2
	at := sort.Search(len(t.edges), func(i int) bool { return t.edges[i].at > beyond }) + min(direction, 0)
	if at >= 0 && at < len(t.edges) {
		t.in.scrubTo(t.edges[at].at)
	}
}

// moveKeys makes the selected keys later by some seconds of their part.
func (t *timeline) moveKeys(by float64) {
	part, keys := t.selected.part, t.selected.editorKeys()
	t.change("Move the keys", part, func(d *edit.Document) error { return part.MoveKeys(d, keys, by) })
}

// delete deletes the selected keys, track or marker.
func (t *timeline) delete() {
	s := t.selected
	deleted := s.part != nil && t.change("Delete", s.part, func(d *edit.Document) error {
		switch {
		case s.track != nil:
			return s.part.DeleteTrack(d, s.track)
		case s.marker != "":
			return s.part.DeleteMarker(d, s.part.marker(s.marker))
		}
		return s.part.DeleteKeys(d, s.editorKeys())
	})
	if deleted {
		t.chooseKeys()
	}
}

// keysAsText returns the selected keys as a text to paste.
func (t *timeline) keysAsText() (string, bool) {
	if t.selected.last() == nil {
		return "", false
	}
	text, err := t.selected.part.CopyKeys(t.selected.editorKeys())
	return text, t.in.succeeded(err)
}

func (t *timeline) copyKeys() bool {
	text, ok := t.keysAsText()
	if ok {
		t.in.ui.Clipboard.Write(text)
	}
	return ok
}

func (t *timeline) cutKeys() {
	if t.copyKeys() {
		t.delete()
	}
}

// repeatKeys copies the selected keys to just after themselves. After a key that is a point in time, it leaves a gap.
func (t *timeline) repeatKeys() {
	const gap = 0.5
	if t.selected.last() == nil {
		return
	}
	from, to := t.selectedTimes()
	by := (to - from) * t.selected.part.speed
	if slices.ContainsFunc(t.selected.keys, func(key *timelineKey) bool { return key.start == to }) {
		by += gap
	}
	t.duplicateKeys(by)
}

// duplicateKeys copies the selected keys to some seconds later in their part.
func (t *timeline) duplicateKeys(by float64) {
	if text, ok := t.keysAsText(); ok {
		t.paste(t.selected.part, text, earliest(t.selected.editorKeys())+by, t.selected.last().Track)
	}
}

func (t *timeline) paste(part *timelinePart, text string, seconds float64, into *editor.Track) {
	var pasted []edit.Path
	if t.change("Paste", part, func(d *edit.Document) (err error) {
		pasted, err = part.PasteKeys(d, text, seconds, into)
		return err
	}) {
		t.chooseWritten(part, pasted...)
	}
}

// earliest returns the time of the first of some keys.
func earliest(keys []*editor.Key) float64 {
	first := math.Inf(1)
	for _, key := range keys {
		first = min(first, key.At.Seconds)
	}
	return first
}
