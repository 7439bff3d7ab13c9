package inspector_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const busyScene = `entities: {hero: {}}
sequences:
  Act:
    length: bow + 2s
    markers: {reveal: 3s, bow: reveal + 2s}
    tracks:
      - sequences: [{at: 1s, play: Bow, speed: 2}, {at: reveal, for: 1s, play: Bow, offset: 0.5s}]
      - property: hero.position
        keys:
          - {at: 500ms, value: [0, 0]}
          - {at: reveal - 1s, value: [9, 9], ease: bezier}
      - events:
          - at: bow # the gasp
            do: {log: gasp}
      - subtitles:
          - {at: 2s, for: bow - 2s, text: Behold., id: behold}
          - {at: 4s, text: Well.}
  Bow:
    length: 3s
    markers: {low: 1s}
    tracks:
      - fade: {at: low, value: 1}
`

func TestRandomGesturesLeaveNoMistakeAndAreAllUndone(t *testing.T) {
	keys := []ebiten.Key{ebiten.KeyC, ebiten.KeyV, ebiten.KeyD, ebiten.KeyX, ebiten.KeyZ, ebiten.KeyA}
	for seed := range uint64(3) {
		random, d := rand.New(rand.NewPCG(seed, 1)), newDesigner(t, busyScene)
		top := d.at("markers").Y
		point := func() flow.Vec {
			if random.IntN(4) == 0 {
				return flow.Vec{X: 175 + random.Float64()*580, Y: top - 36 + random.Float64()*150}
			}
			return flow.Vec{X: 184 + 52*float64(random.IntN(12)), Y: top + 23*float64(random.IntN(6))}
		}
		edited := false
		for step := range 120 {
			switch kind := random.IntN(12); kind {
			case 0:
				d.doubleClick(point())
			case 1:
				d.shortcut(ui.Ctrl, keys[random.IntN(len(keys))])
			case 2:
				d.press(ebiten.KeyDelete)
			case 3:
				d.clickWith(ui.Shift, point())
			case 4:
				d.dragWith(ui.Ctrl, point(), point())
			default:
				d.dragWith(ui.Plain, point(), point())
			}
			for d.Widgets().PopupOpen() || d.Widgets().Typing() {
				d.press(ebiten.KeyEscape)
			}
			if !d.shows("markers") || !d.shows("Snap") {
				d.click("Steps")
			}
			if edited = edited || d.shows("Undo"); d.shows("Running the last good version") {
				d.click("Running the last good version")
				t.Fatalf("seed %d, step %d: %s", seed, step, strings.Join(d.words(), " "))
			}
		}
		for range 120 {
			d.frame(inspector.Input{Ctrl: true, Keys: []ebiten.Key{ebiten.KeyZ}})
			d.wait(1)
		}
		if d.changed(); !edited {
			t.Errorf("seed %d changed nothing", seed)
		}
	}
}

func (u *user) shows(text string) bool { return slices.Contains(u.words(), text) }
