package inspector

import (
	"errors"
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// timeline shows a sequence's tracks and how its run stands, and lets the designer edit them. Its times are seconds of
// the open sequence.
type timeline struct {
	in *Inspector

	// What is shown, and what that was made of.
	parts  []*timelinePart // the open sequence, and then the sub-sequences that are open in it
	rows   []*timelineRow
	edges  []keyEdge // in the order of time
	script *core.Script
	draft  *draft

	// These outlast an edit.
	name       string
	opened     map[string]bool // the sub-sequences that are open in place, by the ids of their parts
	from       float64         // the time at the left
	span       float64         // how much time is in view
	lastExtent float64         // what extent gave in the last frame
	list       ui.ListState
	noSnap     bool
	ease       easePane
	waveforms  map[string]*waveform // by clip

	selected timelineSelection
	drag     timelineDrag
	band     ui.Band
	thumb    ui.Drag[float64]

	// These hold for one frame.
	lanes      ui.Rect // where the keys are
	scale      float64 // units of the screen a second
	previewing bool    // the game's picture shows the time of the playhead
	now        float64 // the playhead: the preview's, or else the run's
	hit        timelineHit
	points     []flow.Vec // memory that curves use again
	overArrow  bool       // the cursor is on the arrow of a sub-sequence
}

const (
	trackHeight     = 23.0
	trackNamesWidth = 170.0
)

// drawTimeline shows a sequence in an area. With a preview, the ruler scrubs that.
func (in *Inspector) drawTimeline(area ui.Rect, script *core.Script, previewing bool) {
	u, t := &in.ui, &in.timeline
	t.in, t.previewing = in, previewing
	t.update(script)
	t.followForm()
	whole := area
	u.Clip(whole)
	if in.editing != nil {
		t.toolbar(area.Top(barHeight))
	}
	if t.ease.open && in.editing != nil {
		t.drawEasePane(area.Right(min(easePaneWidth, area.W/3)))
	}
	names := area.Left(min(trackNamesWidth, math.Round(area.W/3)))
	corner, scrollbar := names.Top(timeHeaderHeight), area.Bottom(scrollbarHeight)
	header := area.Top(timeHeaderHeight)
	u.Rect(names, ui.Panel)
	names.Bottom(scrollbarHeight)
	t.lanes = area
	t.navigate(header, scrollbar)
	t.updateDrag()
	t.drawCorner(corner)
	t.drawNames(names)
	t.drawHeader(header)
	t.drawLanes()
	t.drawPlayheads(header)
	u.Clip(whole)
	t.finishDrag()
	t.shortcuts()
}

// update reads the sequence again if it, the text or the program has changed.
func (t *timeline) update(script *core.Script) {
	var draft *draft
	if t.in.editing != nil {
		draft = t.in.editing.draft
	}
	if t.script == script && t.draft == draft {
		return
	}
	if t.name != script.Name {
		t.name, t.opened, t.selected, t.span, t.list = script.Name, map[string]bool{}, timelineSelection{}, 0, ui.ListState{}
	}
	t.script, t.draft, t.drag.Payload = script, draft, timelineGrip{}
	t.makeRows()
	t.reselect()
}

func (t *timeline) root() *timelinePart { return t.parts[0] }

func (t *timeline) x(seconds float64) float64 { return t.lanes.X + (seconds-t.from)*t.scale }
func (t *timeline) timeAt(x float64) float64  { return t.from + (x-t.lanes.X)/t.scale }

// rowArea returns where a row stands among the lanes.
func (t *timeline) rowArea(i int) ui.Rect {
	return ui.Rect{X: t.lanes.X, Y: t.lanes.Y + float64(i)*trackHeight - math.Round(t.list.Scroll), W: t.lanes.W, H: trackHeight}
}

// rowAt returns the index that a row at some height would have.
func (t *timeline) rowAt(y float64) int { return int(math.Floor((y - t.rowArea(0).Y) / trackHeight)) }

// toolbar has the preview's controls, and the switches of the timeline.
func (t *timeline) toolbar(bar ui.Rect) {
	u := &t.in.ui
	u.Rect(bar, ui.Panel)
	bar.Right(4)
	toggle := func(label, tooltip string, on bool) bool {
		button := bar.Right(u.ButtonWidth(label))
		u.Tooltip(button, tooltip)
		return u.Button(button, label, on) != on
	}
	t.ease.open = toggle("Ease", "Show the curve that leads to the selected key", t.ease.open)
	t.noSnap = !toggle("Snap", "Snap to keys, markers, the playhead and round times. Without it, or with Alt held, times are whole ticks.", !t.noSnap)
	if t.previewing {
		t.in.previewBar(bar)
	}
}

// prepare returns what an operation would do to the file of a part. The part's paths hold only for the text that it was
// read from.
func (t *timeline) prepare(part *timelinePart, operation func(*edit.Document) error) (edit.Result, error) {
	if part.project != t.in.editing.Project {
		return edit.Result{}, errors.New("the text has changed meanwhile, so nothing was done")
	}
	return t.in.editing.Prepare(part.File, operation)
}

// change edits the file of a part, as one step of undo. It is refused if a sequence could no longer play another.
func (t *timeline) change(label string, part *timelinePart, operation func(*edit.Document) error) bool {
	result, err := t.in.editing.UnlessUnplayable(t.prepare(part, operation))
	return t.in.applyEdit(label, result, err)
}
