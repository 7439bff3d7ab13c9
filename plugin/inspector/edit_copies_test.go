package inspector_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const crierScript = `graphs:
  Crier:
    nodes:
      cry:
        say: {text: Hear ye, id: hear_ye}
trees:
  Toll:
    do:
      - ask:
          text: Pay?
          id: toll
          options:
            - text: I will
              id: pay
              do:
                say: {text: Thanks, id: thanks}
sequences:
  Dusk:
    length: 2s
    tracks:
      - subtitles:
          - {at: 0s, text: Night falls, id: night}
      - events:
          - {at: 1s, hold: true, do: {say: {text: Who goes there, id: who_goes}}}
`

func (d *designer) hasEachIDOnce() {
	d.t.Helper()
	for _, id := range []string{"hear_ye", "toll", "pay", "thanks", "night", "who_goes"} {
		if count := strings.Count(d.text(), "id: "+id); count != 1 {
			d.t.Errorf("the id %s stands %d times in\n%s", id, count, d.text())
		}
	}
	d.misses("last good version")
}

func TestACopiedNodeKeepsItsIDOnlyIfThatIsFree(t *testing.T) {
	d := newDesigner(t, crierScript)
	d.click("Crier", "cry")
	d.shortcut(ui.Ctrl, ebiten.KeyX)
	for range 2 {
		d.shortcut(ui.Ctrl, ebiten.KeyV)
	}
	d.has("say: {text: Hear ye, id: hear_ye}", "say: {text: Hear ye}")
	d.hasEachIDOnce()
}

func TestADuplicatedScriptHasNoIDs(t *testing.T) {
	for name, copied := range map[string]string{"Crier": "say: {text: Hear ye}", "Toll": "say: {text: Thanks}", "Dusk": "{at: 0s, text: Night falls}"} {
		d := newDesigner(t, crierScript)
		d.fromMenu(name, "Duplicate…")
		d.answer("Copy")
		d.has(copied)
		d.hasEachIDOnce()
	}
}
