package view_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

const asking = `
start: [Talk]
trees:
  Talk:
    do:
      while: true
      do:
        ask:
          who: Zoë
          text: Thé or café?
          options: [{text: One, do: {log: one}}, {text: Two, do: {log: two}}, {text: Three, do: {log: three}}]
`

func TestTheFirstPressCompletesALineAndTheSecondAnswersIt(t *testing.T) {
	r := newRig(t, asking, view.Options{})
	r.wait(6)
	if d, _ := r.Dialogue(); d.Shown < 5 || d.Shown > 6 || d.Complete {
		t.Fatalf("after a tenth of a second the line is %+v", d)
	}
	r.press(keys(ebiten.KeyEnter))
	if d, _ := r.Dialogue(); d.Shown != 12 || !d.Complete {
		t.Fatalf("after a press the line is %+v", d)
	}
	r.expectLog()
	r.wait(15)
	r.press(keys(ebiten.KeyEnter))
	r.expectLog("one")
	if d, _ := r.Dialogue(); d.Complete {
		t.Error("the same words, asked again, did not start over")
	}
}

func TestEveryDeviceChooses(t *testing.T) {
	r := newRig(t, asking, view.Options{})
	r.wait(40)
	d, _ := r.Dialogue()
	second, third := d.Areas[1].Min, d.Areas[2].Min
	for _, c := range []struct {
		want   string
		inputs []view.Input
	}{
		{"two", []view.Input{keys(ebiten.KeyArrowDown), keys(ebiten.KeySpace)}},
		{"three", []view.Input{pad(ebiten.StandardGamepadButtonLeftTop), pad(ebiten.StandardGamepadButtonRightBottom)}},
		{"three", []view.Input{keys(ebiten.KeyDigit4), keys(ebiten.KeyDigit3)}},
		{"two", []view.Input{click(1, 1), click(second.X, second.Y)}},
		{"three", []view.Input{finger(1, 1), finger(third.X, third.Y)}},
		{"one", []view.Input{keys(ebiten.KeyE)}}, // the mouse rests on another, and has not moved
	} {
		for _, input := range c.inputs {
			r.press(input)
		}
		r.expectLog(c.want)
		r.wait(40)
	}
}

func TestEachOfManyChoicesCanBeSeen(t *testing.T) {
	var options []string
	for i := range 40 {
		options = append(options, fmt.Sprintf("{text: %s%d}", strings.Repeat("word ", i), i))
	}
	r := newRig(t, "start: [Talk]\ntrees: {Talk: {do: {ask: {options: ["+strings.Join(options, ", ")+"]}}}}", view.Options{})
	r.wait(1)
	for i := range 40 {
		if d, _ := r.Dialogue(); d.Selected != i || d.Areas[i].Empty() || !d.Areas[i].In(r.screen.Bounds()) {
			t.Fatalf("choice %d: %d is selected, at %v", i, d.Selected, d.Areas[i])
		}
		r.press(keys(ebiten.KeyS))
	}
	for turns := 0; ; turns++ {
		d, _ := r.Dialogue()
		if !d.Areas[39].Empty() {
			break
		}
		if r.press(finger(d.More.Min.X, d.More.Min.Y)); turns > 40 {
			t.Fatal("a finger cannot reach the last choice")
		}
	}
}

func TestLinesAreLeftAloneWhilePausedOrWithoutTheirPiece(t *testing.T) {
	r := newRig(t, asking, view.Options{})
	r.wait(40)
	r.Stage.SetPaused(true)
	r.press(keys(ebiten.KeyE))
	r.Stage.SetPaused(false)
	r.Pieces.Dialogue = nil
	r.press(keys(ebiten.KeyE))
	r.expectLog()
}

func TestADragChoosesNothingAndATapFindsAChoiceInASubImage(t *testing.T) {
	r := newRig(t, asking, view.Options{})
	part := image.Rect(400, 300, 900, 500)
	r.screen = r.screen.SubImage(part).(*ebiten.Image)
	r.wait(40)
	d, _ := r.Dialogue()
	at := d.Areas[1].Min.Add(part.Min)
	r.hold(finger(at.X+100, at.Y), 1)
	r.press(finger(at.X, at.Y))
	r.expectLog()
	r.press(finger(at.X, at.Y))
	r.expectLog("two")
}

func TestMashingCannotPickAChoiceThatHasOnlyJustAppeared(t *testing.T) {
	for _, period := range []int{2, 8, 20} {
		for _, byFinger := range []bool{false, true} {
			r := newRig(t, asking, view.Options{})
			input := keys(ebiten.KeyE)
			if byFinger {
				input = finger(480, 480)
			}
			visible := 0
			for tick := 0; len(r.Log) == 0 && tick < 200; tick++ {
				if d, _ := r.Dialogue(); d.Complete {
					visible++
				}
				if tick%period == 0 {
					r.hold(input, 1)
				} else {
					r.wait(1)
				}
			}
			if len(r.Log) == 0 || visible < 15 {
				t.Errorf("%+v every %d ticks picked %q after %d ticks", input, period, r.Log, visible)
			}
		}
	}
}

func TestADriftingTapAndASecondFingerChoose(t *testing.T) {
	r := newRig(t, asking, view.Options{})
	r.wait(40)
	d, _ := r.Dialogue()
	at := d.Areas[1].Max.Sub(image.Pt(50, 2))
	r.hold(finger(at.X, at.Y), 1)
	r.press(finger(at.X+12, at.Y+12))
	r.expectLog("two")

	resting := finger(5, 5)
	both := finger(at.X, at.Y)
	both.Touches[0].ID++
	both.Touches = append(resting.Touches, both.Touches...)
	r.hold(resting, 40)
	r.hold(both, 1)
	r.hold(resting, 1)
	r.expectLog("two")
}
