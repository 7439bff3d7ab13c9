package inspector_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const unmasking = `entities:
  hero: {at: [0, 0]}
sequences:
  Act:
    length: 10s
    markers:
      reveal: 4s
      bow: reveal + 2s
    tracks:
      - camera:
          - {at: 1s, zoom: 1} # wide
          - {at: reveal + 0.5s, zoom: 2}
          - {at: 8s, zoom: 3, ease: in_quad}
      - subtitles:
          - {at: 2s, for: 1.5s, text: Behold., id: behold}
      - sequences:
          - {at: 5s, play: Bow, speed: 2}
  Bow:
    length: 4s
    tracks:
      - fade:
          - {at: 1s, value: 0}
          - {at: 3s, value: 1}
`

// x returns where the ruler has a time.
func (u *user) x(seconds float64) float64 {
	u.t.Helper()
	var times, places []float64
	for _, text := range u.Widgets().Texts {
		number, err := strconv.ParseFloat(strings.TrimSuffix(text.Text, "s"), 64)
		if below := u.find("markers").Y - text.Area.Y; err == nil && below > 15 && below < 30 {
			times, places = append(times, number), append(places, text.Area.X-4)
		}
	}
	last := len(times) - 1
	return places[0] + (seconds-times[0])*(places[last]-places[0])/(times[last]-times[0])
}

// on returns the point of the timeline at a time, in the last row that has a name.
func (u *user) on(row string, seconds float64) flow.Vec {
	u.t.Helper()
	for _, text := range slices.Backward(u.Widgets().Texts) {
		if text.Text == row && text.Area.X < 60 && text.Area.Y >= u.find("markers").Y {
			return flow.Vec{X: u.x(seconds), Y: text.Area.Centre().Y}
		}
	}
	u.t.Fatalf("no row is called %q among %q", row, u.words())
	return flow.Vec{}
}

func (u *user) onRuler(seconds float64) flow.Vec {
	return flow.Vec{X: u.x(seconds), Y: u.at("markers").Y - 18}
}

func (u *user) onLoopStrip(seconds float64) flow.Vec {
	return flow.Vec{X: u.x(seconds), Y: u.at("markers").Y - 33}
}

func (u *user) tap(at flow.Vec) { u.clickWith(ui.Plain, at) }

// slide drags what a row has at one time to another.
func (u *user) slide(row string, from, to float64) {
	u.t.Helper()
	u.dragWith(ui.Plain, u.on(row, from), u.on(row, to))
}

// rewrote checks that the file is as it was but for some texts, given in pairs of old and new, and then undoes the edit.
func (d *designer) rewrote(pairs ...string) {
	d.t.Helper()
	d.wait(2)
	want := d.seen
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(want, pair[0]) {
			d.t.Fatalf("the file never had %q", pair[0])
		}
		want = strings.Replace(want, pair[0], pair[1], 1)
	}
	got, err := os.ReadFile(d.file)
	if d.must(err); string(got) != want {
		d.t.Fatalf("the file is\n%s\nand not\n%s", got, want)
	}
	d.misses("last good version")
	d.click("Undo")
	d.wait(1)
	d.changed()
}

func TestDraggingKeysChangesOnlyTheirTimes(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.slide("camera", 1, 1.52)
	d.rewrote("at: 1s, zoom", "at: 1.5s, zoom")
	d.carry(ui.Plain, d.on("camera", 4.5), d.on("camera", 3))
	d.sees("reveal - 1s")
	d.changed()
	d.frame(inspector.Input{Cursor: d.on("camera", 3)})
	d.rewrote("reveal + 0.5s", "reveal - 1s")
	d.dragAndCancel(d.on("camera", 1), d.on("camera", 3))
	d.changed()

	d.tap(d.on("camera", 8))
	d.sees("camera key", "in_quad")
	d.clickWith(ui.Shift, d.on("subtitles", 3))
	d.slide("camera", 8, 0) // the first of them stops at the start
	d.rewrote("at: 8s", "at: 6s", "at: 2s", "at: 0s")

	d.dragWith(ui.Plain, d.on("camera", 0.3), d.on("subtitles", 4.8))
	d.shortcut(ui.Alt, ebiten.KeyArrowRight)
	d.rewrote("at: 1s, zoom", "at: 1.016s, zoom", "reveal + 0.5s", "reveal + 0.516s", "at: 2s", "at: 2.016s")
	d.slide("camera", 1, 2.5) // they are still selected
	d.rewrote("at: 1s, zoom", "at: 2.5s, zoom", "reveal + 0.5s", "reveal + 2s", "at: 2s", "at: 3.5s")

	d.tap(d.on("camera", 9))
	d.slide("camera", 8, 10.3)
	d.rewrote("at: 8s", "at: 10.3s", "length: 10s", "length: 10.3s")
}

func TestAKeySnapsToKeysMarkersAndThePlayhead(t *testing.T) {
	d := newDesigner(t, strings.NewReplacer("at: 2s", "at: 2.116s", "reveal + 2s", "reveal + 2.233s").Replace(unmasking))
	d.dragWith(ui.Alt, d.onRuler(2), d.onRuler(2.866))
	for to, want := range map[float64]string{2.15: "2.116s", 3.66: "3.616s", 6.2: "6.233s", 2.9: "2.866s"} {
		d.slide("camera", 1, to)
		d.rewrote("at: 1s, zoom", "at: "+want+", zoom")
	}
	d.slide("subtitles", 3, 3+2.59) // by its end
	d.rewrote("at: 2.116s", "at: 4.733s")
	d.click("Snap")
	d.slide("camera", 1, 6.183)
	d.rewrote("at: 1s, zoom", "at: 6.183s, zoom")
}

func TestClipsAndTheSequenceAreResized(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.slide("subtitles", 3.48, 2.98)
	d.rewrote("for: 1.5s", "for: 1s")
	d.slide("subtitles", 2.02, 1.52)
	d.rewrote("at: 2s, for: 1.5s", "at: 1.5s, for: 2s")
	d.slide("sequences", 5.02, 5.52)
	d.rewrote("at: 5s, play: Bow, speed: 2", "at: 5.5s, play: Bow, speed: 2, offset: 1s")
	d.slide("sequences", 6.98, 9) // it cannot outlast its sequence
	d.changed()
	d.slide("sequences", 6.98, 6.48)
	d.rewrote("at: 5s,", "at: 5s, for: 1.5s,")
	d.slide("markers", 10, 2) // the last key stays within it
	d.rewrote("length: 10s", "length: 8s")
}

func TestKeysAreCopiedPastedAndDeleted(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.dragWith(ui.Plain, d.on("camera", 1.5), d.on("subtitles", 4.8))
	d.shortcut(ui.Ctrl, ebiten.KeyC)
	d.tap(d.onRuler(6))
	d.shortcut(ui.Ctrl, ebiten.KeyV)
	pasted := []string{"in_quad}\n", "in_quad}\n          - {at: 8.5s, zoom: 2}\n", "behold}\n", "behold}\n          - {at: 6s, for: 1.5s, text: Behold.}\n"}
	d.press(ebiten.KeyDelete) // the copies are selected
	d.changed()
	d.click("Undo")
	d.rewrote(pasted...)

	d.tap(d.on("subtitles", 3))
	d.shortcut(ui.Ctrl, ebiten.KeyD)
	d.rewrote("behold}\n", "behold}\n          - {at: 3.5s, for: 1.5s, text: Behold.}\n")
	d.dragWith(ui.Ctrl, d.on("camera", 8), d.on("camera", 2.5))
	d.rewrote("# wide\n", "# wide\n          - {at: 2.5s, zoom: 3, ease: in_quad}\n")

	d.rightClick(d.on("camera", 1))
	d.choose("Cut")
	d.rewrote("          - {at: 1s, zoom: 1} # wide\n", "")
	d.tap(flow.Vec{X: 100, Y: d.at("Overview").Y + 45}) // the second script
	d.rightClick(d.on("fade", 2))
	d.choose("Paste at 2s")
	d.rewrote("value: 1}\n", "value: 1}\n      - camera:\n          - {at: 2s, zoom: 1} # wide\n")

	d.Clipboard().Write("Dear diary")
	d.shortcut(ui.Ctrl, ebiten.KeyV)
	d.sees("the clipboard holds no keys")
	d.changed()
}

func TestMarkersArePlacedRenamedAndDragged(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.slide("markers", 4.2, 3.2)
	d.rewrote("reveal: 4s", "reveal: 3s")
	d.slide("markers", 6.2, 7.7)
	d.rewrote("reveal + 2s", "reveal + 3.5s")

	d.doubleClick(d.on("markers", 9))
	d.enter("leave")
	d.rewrote("reveal + 2s\n", "reveal + 2s\n      leave: 9s\n")
	d.doubleClick(d.on("markers", 4.2))
	d.enter("bow")
	d.sees("already")
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.enter("unmask")
	d.rewrote("reveal: 4s", "unmask: 4s", "reveal + 2s", "unmask + 2s", "reveal + 0.5s", "unmask + 0.5s")

	d.rightClick(d.on("camera", 8))
	d.choose("Move with a marker…")
	d.choose("bow")
	d.rewrote("at: 8s", "at: bow + 2s")
	d.tap(d.on("markers", 4.2))
	d.press(ebiten.KeyDelete)
	d.rewrote("      reveal: 4s\n", "", "reveal + 2s", "6s", "reveal + 0.5s", "4.5s")
}

func TestAMarkerLeavesWhatFollowsItWithinTheSequence(t *testing.T) {
	d := newDesigner(t, strings.NewReplacer("length: 10s", "length: bow + 4s", "for: 1.5s", "for: reveal - 1.5s").Replace(unmasking))
	d.slide("markers", 4.2, 1.7) // the last key stays within the sequence
	d.rewrote("reveal: 4s", "reveal: 1.5s", "bow + 4s", "bow + 4.5s")
	d.slide("markers", 4.2, 0.7)
	d.sees("negative")
	d.changed()
}

func TestLaterKeysFollowTimeThatIsInsertedOrRemoved(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.rightClick(d.onRuler(3))
	d.choose("Insert time at 3s…")
	d.enter("2s")
	d.rewrote("length: 10s", "length: 12s", "reveal: 4s", "reveal: 6s", "at: 8s", "at: 10s", "for: 1.5s", "for: 3.5s", "at: 5s", "at: 7s")

	d.dragWith(ui.Plain, d.onLoopStrip(1.5), d.onLoopStrip(0.5))
	d.rightClick(d.onRuler(1))
	d.choose("Remove the time of the loop…")
	d.choose("Remove")
	d.rewrote("length: 10s", "length: 9s", "reveal: 4s", "reveal: 3s", "          - {at: 1s, zoom: 1} # wide\n", "",
		"at: 8s", "at: 7s", "at: 2s", "at: 1s", "at: 5s", "at: 4s")
}

func TestAnEaseIsChosenOrDraggedOnItsCurve(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.doubleClick(d.on("camera", 4.5))
	handle := d.EaseHandle(0)
	d.dragWith(ui.Plain, handle, flow.Vec{X: handle.X - 500, Y: handle.Y})
	d.rewrote("zoom: 2}", "zoom: 2, ease: bezier, handles: [0, 0.33, 0.67, 0.67]}")

	d.clickWith(ui.Shift, d.on("camera", 8))
	d.rightClick(d.on("camera", 8))
	d.choose("Ease…")
	d.search("out_back")
	d.rewrote("zoom: 2}", "zoom: 2, ease: out_back}", "in_quad", "out_back")
}

func TestASubSequenceIsEditedInPlace(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.misses("fade")
	d.doubleClick(d.on("sequences", 6.5))
	d.slide("fade", 5.5, 5.25) // it plays at twice the speed
	d.rewrote("at: 1s, value", "at: 0.5s, value")
	d.sees("fade key", "camera")
	d.doubleClick(d.on("fade", 6))
	d.rewrote("value: 0}\n", "value: 0}\n          - {at: 2s, value: 0.5}\n")
	d.doubleClick(d.on("sequences", 6.5))
	d.misses("fade")
}

func TestAGestureThatLeavesASubSequenceUnplayableIsRefused(t *testing.T) {
	d := newDesigner(t, strings.NewReplacer("speed: 2", "offset: 3.5s").Replace(unmasking))
	d.click("Bow")
	d.Clipboard().Write("- sequences: [{at: 0s, play: Act}]\n")
	d.shortcut(ui.Ctrl, ebiten.KeyV)
	d.sees("would be a part of itself")
	d.changed()
	end := d.on("markers", 4)
	d.dragWith(ui.Plain, flow.Vec{X: end.X - 3, Y: end.Y}, d.on("markers", 3))
	d.sees("the offset lies after the end of Bow")
	d.changed()
}

func TestTheRulerScrubsZoomsAndLoops(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.dragWith(ui.Plain, d.onRuler(1), d.onRuler(2.7))
	d.sees("2.70s")
	d.shortcut(ui.Ctrl, ebiten.KeyArrowRight)
	d.sees("3.50s")
	for _, c := range []struct{ from, to, start, end float64 }{{3, 1, 1, 3}, {3, 5, 1, 5}, {2, 3, 2, 6}} {
		d.dragWith(ui.Plain, d.onLoopStrip(c.from), d.onLoopStrip(c.to))
		if start, end := d.LoopRange(); start != c.start || end != c.end {
			t.Errorf("after %v the loop is from %v to %v", c, start, end)
		}
	}
	d.dragAndCancel(d.onLoopStrip(8), d.onLoopStrip(9))
	if start, end := d.LoopRange(); start != 2 || end != 6 {
		t.Errorf("Escape leaves the loop from %v to %v", start, end)
	}

	at := d.on("camera", 8)
	for range 10 {
		d.frame(inspector.Input{Cursor: at, Wheel: 1})
	}
	d.misses("Behold")
	d.dragWith(ui.Plain, at, d.on("camera", 8.083)) // the key has stayed under the cursor, and moves by ticks
	d.rewrote("at: 8s", "at: 8.083s")
	d.click("Fit")
	d.sees("Behold")
	d.changed()
}

func TestAKeyWithAMistakeShowsAndCanBeDeleted(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.Rewrite(d.file, strings.NewReplacer("zoom: 3", "zoom: far", "speed: 2", "speed: -1", "reveal + 2s", "never", "- subtitles", "- subtitels").Replace(unmasking))
	d.wait(2)
	d.hover(d.on("camera", 8))
	d.sees("last good version", `"far"`)
	d.tap(d.on("camera", 8))
	d.press(ebiten.KeyDelete)
	d.misses("far")
}

func TestATimelineThatSaysNothingNewAllocatesNothing(t *testing.T) {
	d := newDesigner(t, unmasking)
	d.click("Pause")
	d.doubleClick(d.on("sequences", 6.5))
	d.doubleClick(d.on("camera", 8))
	resting := inspector.Input{Cursor: d.on("camera", 8)}
	if allocs := testing.AllocsPerRun(50, func() { d.UpdateWith(resting) }); allocs != 0 {
		t.Errorf("a frame allocates %v times", allocs)
	}
	d.carry(ui.Plain, d.on("camera", 8), d.on("camera", 3))
	held := inspector.Input{Cursor: d.on("camera", 3), Down: true}
	if allocs := testing.AllocsPerRun(50, func() { d.UpdateWith(held) }); allocs != 0 {
		t.Errorf("a frame of a drag allocates %v times", allocs)
	}
}
