package inspector

import (
	"cmp"
	"slices"
	"sort"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/journal"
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

func (t *timeline) keyMenu(key *timelineKey) (choices []ui.Choice) {
	part := key.row.part
	switch {
	case key.opens != "":
		label := "Open in place"
		if t.opened[key.opens] {
			label = "Close"
		}
		choices = append(choices, ui.Choice{Label: label, Do: func() { t.toggleOpen(key.opens) }},
			ui.Choice{Label: "Open by itself", Do: func() {
				t.in.scripts.show(string(key.Value), 0)
				t.in.selectPlace(nil)
			}})
	case key.Track.Kind == "events" && key.Place != nil:
		choices = append(choices, ui.Choice{Label: "Show its steps", Do: func() { t.showSteps(key) }})
		if part.editable() {
			choices = append(choices, ui.Choice{Label: "Add a step…", Do: func() {
				t.in.offerSteps(part.File, editor.StepList{Path: key.Path.Key("do")}.End(t.draft.document(part.File)))
			}})
		}
	case key.Track.HasCurve() && part.editable():
		choices = append(choices, ui.Choice{Label: "Ease…", Do: t.offerEases})
	}
	if key.live != nil && journal.Breakable(key.live) {
		label, on := "Break here", journal.Breaks(key.live)
		if on {
			label = "Do not break here"
		}
		choices = append(choices, ui.Choice{Label: label, Do: func() { t.in.journal.SetBreak(key.live, !on) }})
	}
	if !part.editable() {
		return choices
	}
	follow := ui.Choice{Label: "Move with a marker…", Do: t.offerAnchors}
	if len(part.Markers) == 0 {
		follow.Disabled = "this sequence has no markers"
	}
	return append(choices, follow,
		ui.Choice{Label: "Cut", Shortcut: "Ctrl+X", Divided: true, Do: t.cutKeys}, ui.Choice{Label: "Copy", Shortcut: "Ctrl+C", Do: func() { t.copyKeys() }},
		ui.Choice{Label: "Duplicate", Shortcut: "Ctrl+D", Do: t.repeatKeys}, ui.Choice{Label: "Delete", Shortcut: "Del", Do: t.delete})
}

// rowMenu returns what can be done in a row, at a time of its part.
func (t *timeline) rowMenu(row *timelineRow, seconds float64) []ui.Choice {
	part, track, at := row.part, row.track, row.part.Spell(seconds)
	paste := ui.Choice{Label: "Paste at " + at, Shortcut: "Ctrl+V", Do: func() { t.paste(part, t.in.ui.Clipboard.Read(), seconds, track) }}
	add := ui.Choice{Label: "Add a track…", Divided: true, Do: func() { t.offerTracks(part) }}
	if track == nil {
		return []ui.Choice{paste, add}
	}
	index := slices.Index(part.Tracks, track)
	move := func(label string, before int, possible bool) ui.Choice {
		choice := ui.Choice{Label: label, Do: func() {
			var to edit.Path
			if t.change("Move the track", part, func(d *edit.Document) (err error) {
				to, err = part.MoveTrack(d, track, before)
				return err
			}) {
				t.chooseWritten(part, to)
			}
		}}
		if !possible {
			choice.Disabled = "there is no track beyond it"
		}
		return choice
	}
	return []ui.Choice{
		{Label: "Add a key at " + at, Do: func() { t.addKey(part, track, seconds) }}, paste,
		{Label: "Select the track's keys", Do: func() { t.selectWhere(part, func(key *timelineKey) bool { return key.Track == track }) }},
		add, move("Move the track up", index-1, index > 0), move("Move the track down", index+2, index+1 < len(part.Tracks)),
		{Label: "Delete the track", Do: func() {
			t.choose(timelineSelection{part: part, track: track})
			t.delete()
		}},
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
