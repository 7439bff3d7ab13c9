package inspector_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const gateScript = `variables: {open: false}
events: {Pulled: {}}
start: [Lever]
trees:
  Lever:
    - launch: Gate
    - wait: 9s
    - emit: Pulled
  Walker:
    - wait_until: open
    - log: through at last
machines:
  Gate:
    states:
      Shut:
        on: {Pulled: Raised}
      Raised:
        enter:
          set: {open: true}
`

func TestSearchLeadsFromANameToWhatSetsIt(t *testing.T) {
	d := newDesigner(t, gateScript)
	d.shortcut(ui.Ctrl, ebiten.KeyF)
	d.search("open")
	d.sees("The uses of the variable open", "read in Walker", "wait_until: open", "game.yaml:19")
	d.press(ebiten.KeyEnter)
	d.sees("state Raised", "game.yaml:19")

	d.shortcut(ui.Ctrl, ebiten.KeyU)
	d.choose("read in Walker")
	d.sees("log through at last")

	d.click("Lever", "Find")
	d.write("at last")
	d.press(ebiten.KeyEnter)
	d.sees("wait_until open", "game.yaml:11")
}

func TestTheOverviewShowsWhatStartsSignalsAndUnlocks(t *testing.T) {
	d := newDesigner(t, gateScript)
	d.click("Overview")
	d.sees("starts, signals Pulled", "unlocks by open", "tree, at the start")
	d.clickWith(ui.Plain, d.inPicture("Gate"))
	d.sees("Shut", "Raised")
	d.misses("unlocks")
}

func TestAnEventBetweenManyScriptsIsOneBoxInTheOverview(t *testing.T) {
	d := newDesigner(t, `events: {Alarm: {}}
trees:
  Bell: {do: {emit: Alarm}}
  Horn: {do: {emit: Alarm}}
machines:
  Ann: {states: {Idle: {on: {Alarm: end}}}}
  Bob: {states: {Idle: {on: {Alarm: end}}}}
  Cat: {states: {Idle: {on: {Alarm: end}}}}
`)
	d.click("Overview")
	d.misses("signals Alarm")
	d.clickWith(ui.Plain, d.inPicture("Alarm"))
	d.sees("The uses of the event Alarm", "emitted in Horn", "heard in Cat")
}
