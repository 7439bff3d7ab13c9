package inspector

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// pictureButtons adds the buttons that belong to the game's picture to the right of a bar.
func (in *Inspector) pictureButtons(bar *ui.Rect) {
	u, v := &in.ui, &in.editing.world
	button := func(label, tooltip string, lit bool) bool {
		r := bar.Right(u.ButtonWidth(label))
		u.Tooltip(r, tooltip)
		return u.Button(r, label, lit)
	}
	bar.Right(margin)
	if button("Auto-key", "While this is on, dragging an actor keys it at the playhead. While it is off, that changes where it is declared.", !v.actors.placing) {
		v.actors.placing = !v.actors.placing
	}
	if button("Key a cut", "Key the camera as a cut, which jumps to the shot. (Shift+C)", false) || u.Shortcut(ui.Shift, ebiten.KeyC) {
		in.keyCamera("", true)
	}
	const howTo = "Drag the picture and turn the wheel to frame a shot. This keys it at the playhead, and the camera moves there from the key before. (C)"
	if button("Key the camera", howTo, v.framing.active()) || u.Shortcut(ui.Plain, ebiten.KeyC) {
		in.keyCamera("", false)
	}
	in.resetViewButton(bar)
}

// pictureHint says what the mouse does, while the cursor is on the picture. It is at the top, clear of the subtitles.
func (in *Inspector) pictureHint() {
	u, area := &in.ui, in.world.area
	if !u.Over(area) || u.Down || in.editing.world.framing.active() {
		return
	}
	hint := "Drag to pan, scroll to zoom. Drag an actor to key it."
	if in.editing.world.actors.placing {
		hint = "Drag to pan, scroll to zoom. Drag an entity to place it."
	}
	strip := area.Top(ui.Row)
	u.Rect(strip, ui.Backdrop.Alpha(0.92))
	u.Centred(strip, hint, ui.Dim)
}

// keyCamera keys the picture as it is framed at the playhead, or with an actor in the middle, whom the camera then follows.
func (in *Inspector) keyCamera(actor string, cut bool) {
	v := &in.editing.world
	f := &v.framing
	shot := editor.Shot{
		Look: edit.Vec(in.roundPoint(in.framedCentre())), Zoom: exact.Round(f.zoomFactor(), 2), Panned: f.HasLook, Zoomed: f.Zoom != 0, Cut: cut,
	}
	if actor != "" {
		shot.Look, shot.Panned = edit.Expr(actor), true
	}
	if in.keyInPicture("Key the camera", func(d *edit.Document) (edit.Path, error) { return v.actors.sequence.KeyCamera(d, in.keyTime(), shot) }) {
		f.reset()
	}
}

// showShot draws what the sequence's own camera takes in at the playhead, while the user looks from elsewhere.
func (in *Inspector) showShot() {
	f, s := &in.editing.world.framing, &in.world.sketch
	if !f.active() || f.shot.Weight != 1 {
		return
	}
	_, size := in.seenByGame()
	scale := f.zoomFactor() / cmp.Or(f.shot.Zoom, 1)
	s.line(1, ui.Violet)
	for corner := range 5 {
		s.extend(plus(f.shot.Look, onBox(flow.Vec{X: size.X * scale, Y: size.Y * scale}, boxSides[corner%4])))
	}
}
