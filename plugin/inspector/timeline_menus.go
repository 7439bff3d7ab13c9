package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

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

// timeMenu returns what can be done at a time of a part.
func (t *timeline) timeMenu(part *timelinePart, seconds float64) []ui.Choice {
	at, from, lasts := part.Spell(seconds), seconds, "1s"
	remove := "Remove time from " + at
	if start, end, loops := t.in.loopRange(); loops && t.previewing && part == t.root() && seconds >= start && seconds <= end {
		from, lasts, remove = start, part.Spell(end-start), "Remove the time of the loop"
	}
	ask := func(title, first, action string, operation func(d *edit.Document, seconds float64) error) func() {
		return func() {
			t.askToChange(ui.Prompt{Title: title, Text: first, Action: action}, action+" time", part, func(d *edit.Document, text string) error {
				duration, err := part.Duration(text)
				if err != nil {
					return err
				}
				return operation(d, duration)
			}, nil)
		}
	}
	return []ui.Choice{
		{Label: "Add a marker at " + at + "…", Shortcut: "M", Do: func() { t.askForMarker(part, seconds) }},
		{Label: "Insert time at " + at + "…", Divided: true, Do: ask("How much time to insert at "+at, "1s", "Insert",
			func(d *edit.Document, duration float64) error { return part.InsertTime(d, seconds, duration) })},
		{Label: remove + "…", Do: ask("How much time to remove from "+part.Spell(from)+", with its keys", lasts, "Remove",
			func(d *edit.Document, duration float64) error { return part.RemoveTime(d, from, from+duration) })},
		{Label: "Select all keys from " + at, Divided: true, Do: func() {
			t.selectWhere(part, func(key *timelineKey) bool { return key.At.Seconds > seconds-part.Tick()/2 })
		}},
	}
}
