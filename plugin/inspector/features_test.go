package inspector_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

func TestAQuestShowsItsConditionsAndHowItEnded(t *testing.T) {
	u := newUser(t, `
start: [Herbs]
variables: {herbs: 1}
events: {Robbed: {}, Insulted: {}}
machines:
  Herbs:
    quest: Three herbs
    on: {Robbed: Find, Insulted: fail}
    states:
      Find: {journal: Pick herbs, when: {if: herbs >= 3, to: Return}}
      Return: {journal: Go back}
`, inspector.Options{})
	u.press(ebiten.KeyF1)
	u.click("Scripts")
	u.sees("quest Three herbs Pick herbs", "leaves when herbs >= 3 (herbs = 1)")
	u.must(u.Stage.Set("herbs", flow.Int(3)))
	u.wait(2)
	u.must(u.Stage.Set("herbs", flow.Int(0)))
	u.must(u.Stage.Emit("Robbed"))
	u.wait(2)
	u.sees("last transition Return → Find")
	u.must(u.Stage.Emit("Insulted"))
	u.wait(2)
	u.sees("quest Three herbs failed")
}
