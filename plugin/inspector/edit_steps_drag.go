package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// stepEditor is what the editing of an outline remembers between frames.
type stepEditor struct {
	stepSelection
	drag ui.Drag[*core.Place]
}

// rowUnderCursor returns the place in the outline's row that the cursor is in, or nil, and the place's box.
func (in *Inspector) rowUnderCursor(area ui.Rect) (*core.Place, ui.Rect) {
	u, v := &in.ui, &in.scripts
	for i := range v.picture.boxes.visible(&v.viewport, area) {
		box := v.viewport.rect(ui.Rect(v.picture.Layout.Nodes[i]))
		if u.Over(ui.Rect{X: area.X, Y: box.Y, W: area.W, H: box.H}.Inset(0, -2*v.viewport.zoom)) {
			return v.picture.Diagram.Nodes[i].Place, box
		}
	}
	return nil, ui.Rect{}
}

// dragSteps moves a step, or all that are selected with it: to before or after the row that it is dropped on or, in that row's middle, into it.
func (in *Inspector) dragSteps(area ui.Rect) {
	u, v, drag := &in.ui, &in.scripts, &in.editing.steps.drag
	for i := range v.picture.boxes.visible(&v.viewport, area) {
		if place := v.picture.Diagram.Nodes[i].Place; place.Spec != nil {
			drag.Offer(u, v.viewport.rect(ui.Rect(v.picture.Layout.Nodes[i])), place)
		}
	}
	if !drag.Moving(u) && !drag.Dropped(u) {
		return
	}
	carried, movable := in.targetOf(drag.Payload)
	if !movable || carried.place.Script != v.picture.Script {
		return // it is not in a YAML file, or the text has changed meanwhile
	}
	v.viewport.manual = true
	others := in.editing.steps.selected
	if !slices.Contains(others, carried.place) {
		others = []*core.Place{carried.place}
	}
	gap, mark, found := in.gapUnderCursor(area, others)
	if drag.Moving(u) {
		u.Explain(carried.place.Label())
		if found {
			u.Box(mark, 2, ui.Blue.Alpha(0.25), ui.Blue, 1.6)
		}
		return
	}
	if !found {
		return
	}
	steps := pathsOf(carried.selected())
	if in.change("Move", carried.file(), func(d *edit.Document) (err error) {
		gap, err = gap.MoveAll(d, steps)
		return err
	}) {
		in.selectInserted(carried.file(), gap, len(steps))
	}
}

// gapUnderCursor returns where steps would go if they were dropped, and an area that shows it.
func (in *Inspector) gapUnderCursor(area ui.Rect, carried []*core.Place) (gap editor.Gap, mark ui.Rect, found bool) {
	place, box := in.rowUnderCursor(area)
	for above := place; above != nil; above = above.Parent {
		if slices.Contains(carried, above) {
			return gap, mark, false
		}
	}
	target, ok := in.targetOf(place)
	if !ok {
		return gap, mark, false
	}
	height := (in.ui.Cursor.Y - box.Y) / box.H
	if lists := target.lists(); len(lists) > 0 && (place.Spec == nil || height > 0.25 && height < 0.75) {
		return editor.Gap{List: lists[0]}, box, true
	}
	if place.Spec == nil {
		return gap, mark, false
	}
	if height < 0.5 {
		return editor.Beside(target.path, 0), ui.Rect{X: box.X, Y: box.Y - 3, W: stepWidth / 2, H: 2}, true
	}
	// The step after this one comes below all that this one holds.
	last, v := place, &in.scripts
	for len(last.Children) > 0 {
		last = last.Children[len(last.Children)-1]
	}
	lowest := v.viewport.rect(ui.Rect(v.picture.Layout.Nodes[v.picture.nodeOf(last)]))
	return editor.Beside(target.path, 1), ui.Rect{X: box.X, Y: lowest.Y + lowest.H + 1, W: stepWidth / 2, H: 2}, true
}
