package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// lengthOffset returns how far a drag has carried the end of a part.
func (t *timeline) lengthOffset(part *timelinePart) float64 {
	switch {
	case t.drag.Payload.part != part:
		return 0
	case t.selected.lengthFollows && t.drag.active == gripMarker:
		return t.drag.by
	}
	return t.drag.offset(gripLength)
}

// drawMarkers draws a part's markers and its end in a row, each with a line down to some height, and takes the
// gestures on them.
func (t *timeline) drawMarkers(part *timelinePart, row ui.Rect, foot float64) {
	const mostWidth = 140
	u, s := &t.in.ui, &t.selected
	t.drawEnd(part, row, foot)
	var under *editor.Marker
	for i := range part.markers {
		marker := &part.markers[i]
		at, width := part.outer(marker.At.Seconds), min(u.Font.Width(marker.Name)+10, mostWidth)
		x, fill, edge := t.x(at), ui.Panel.Mix(ui.Violet, 0.3), ui.Violet
		if i+1 < len(part.markers) {
			width = max(min(width, t.x(part.outer(part.markers[i+1].At.Seconds))-x), keyRadius)
		}
		if s.part == part && s.following[marker.Name] {
			x += t.drag.offset(gripMarker) * t.scale
		}
		if s.part == part && s.marker == marker.Name {
			fill, edge = ui.Panel.Mix(ui.Violet, 0.5), ui.Bright
		}
		flag := ui.Rect{X: math.Round(x), Y: row.Centre().Y - 8, W: width, H: 16}
		if !flag.Meets(row) {
			continue
		}
		u.Rect(ui.Rect{X: flag.X, Y: flag.Y, W: 1, H: foot - flag.Y}, ui.Violet.Alpha(0.7))
		u.Box(flag, 2, fill, edge, 1)
		u.Label(flag.Inset(4, 0), marker.Name, ui.Bright)
		if flag = flag.Inset(-2, -1); u.Over(flag) {
			under = marker
			t.offer(flag, timelineGrip{kind: gripMarker, part: part, marker: marker.Name, start: at})
			u.Tooltip(flag, u.Join(marker.Name, ": ", string(marker.At.Written)))
		}
	}
	if part.editable() {
		t.clickMarkers(part, row, under)
	}
}

// drawEnd draws the handle that sets how long a part lasts.
func (t *timeline) drawEnd(part *timelinePart, row ui.Rect, foot float64) {
	u, at := &t.in.ui, part.outer(part.Length.Seconds)
	x, y, ink := math.Round(t.x(at+t.lengthOffset(part))), row.Centre().Y, ui.Dim
	handle := ui.Rect{X: x - 9, Y: row.Y, W: 14, H: row.H}
	if u.Over(handle) && part.editable() {
		ink = ui.Bright
		u.Tooltip(handle, "The end. Drag it to change the length.")
	}
	u.Rect(ui.Rect{X: x, Y: y - 7, W: 1, H: foot - y + 7}, ink.Alpha(0.7))
	u.Shape([]flow.Vec{{X: x, Y: y - 6}, {X: x, Y: y + 6}, {X: x - 7, Y: y}}, ink, ink, 1)
	t.offer(handle, timelineGrip{kind: gripLength, part: part, start: at})
}

func (t *timeline) clickMarkers(part *timelinePart, row ui.Rect, under *editor.Marker) {
	u := &t.in.ui
	right := u.RightClicked(row)
	if !right && !u.Clicked(row) {
		return
	}
	if under == nil {
		if t.choose(timelineSelection{part: part}); right {
			u.OpenMenu(t.timeMenu(part, t.cursorTime(part))...)
		} else if u.DoubleClicked(row) {
			t.askForMarker(part, t.cursorTime(part))
		}
		return
	}
	marker := *under
	if t.choose(timelineSelection{part: part, marker: marker.Name}); right {
		u.OpenMenu(
			ui.Choice{Label: "Rename…", Shortcut: "Ctrl+R", Do: func() { t.renameMarker(part, marker) }},
			ui.Choice{Label: "Delete", Shortcut: "Del", Do: t.delete},
		)
	} else if u.DoubleClicked(row) {
		t.renameMarker(part, marker)
	}
}

// askToChange asks for a text, and makes the edit of a part that goes with it. It refuses a text for which that fails.
func (t *timeline) askToChange(prompt ui.Prompt, label string, part *timelinePart, operation func(d *edit.Document, text string) error, done func(text string)) {
	t.in.askToEdit(prompt, label, func(text string) (edit.Result, error) {
		return t.prepare(part, func(d *edit.Document) error { return operation(d, text) })
	}, done)
}

func (t *timeline) askForMarker(part *timelinePart, seconds float64) {
	prompt := ui.Prompt{Title: "The name of the marker at " + part.Spell(seconds), Text: part.FreeMarkerName(), Action: "Add"}
	t.askToChange(prompt, "Add the marker", part, func(d *edit.Document, name string) error { return part.AddMarker(d, name, seconds) },
		func(name string) { t.in.selectPath(part.File, part.MarkerPath(name)) })
}

// renameMarker renames a marker, in the times that use it too.
func (t *timeline) renameMarker(part *timelinePart, marker editor.Marker) {
	t.in.askToEdit(ui.Prompt{Title: "Rename the marker " + marker.Name, Text: marker.Name, Action: "Rename"}, "Rename the marker",
		func(to string) (edit.Result, error) {
			if to == marker.Name {
				return edit.Result{}, nil
			}
			return t.in.editing.Project.Rename(part.MarkerName(marker.Name), to)
		},
		func(to string) { t.in.selectPath(part.File, part.MarkerPath(to)) })
}

// offerAnchors asks which marker the selected keys are to follow.
func (t *timeline) offerAnchors() {
	part, keys := t.selected.part, t.selected.editorKeys()
	if keys == nil {
		return // the text has changed meanwhile
	}
	anchor := func(label, marker string) ui.Choice {
		return ui.Choice{Label: label, Do: func() {
			t.change("Follow a marker", part, func(d *edit.Document) error { return part.AnchorKeys(d, keys, marker) })
		}}
	}
	var choices []ui.Choice
	for _, marker := range part.markers {
		choices = append(choices, anchor(marker.Name, marker.Name))
	}
	t.in.ui.OpenPalette("Move with the marker", append(choices, anchor("No marker", "")))
}
