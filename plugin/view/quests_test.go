package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

const questing = `
variables: {herbs: 1000}
start: [Herbs, Errand]
trees: {Chat: {do: {say: Hello.}}}
machines:
  Herbs:
    quest: Three herbs
    states:
      Find: {journal: "Pick herbs (${herbs} of 3)"}
  Errand:
    quest: An errand
    states:
      Go: {journal: Go home, when: {if: true, to: end}}
`

func TestTheObjectiveAndTheJournal(t *testing.T) {
	r := newRig(t, questing, view.Options{})
	var shown string
	objective, journal := r.Pieces.Objective, r.Pieces.Journal
	r.Pieces.Objective = func(screen *ebiten.Image, o *view.Objective) { objective(screen, o); shown = o.Objective }
	r.Pieces.Journal = func(screen *ebiten.Image, j *view.JournalPage) {
		journal(screen, j)
		shown = fmt.Sprint(j.Quests[0].Title, ", ", j.Quests[1].Title, " ", j.Quests[1].Status)
	}
	expect := func(want string) {
		t.Helper()
		shown = ""
		r.wait(1)
		if shown != want {
			t.Fatalf("%q is shown, want %q", shown, want)
		}
	}
	expect("Pick herbs (1000 of 3)")
	r.press(keys(ebiten.KeyJ))
	expect("Three herbs, An errand done")
	r.press(keys(ebiten.KeyJ))
	expect("Pick herbs (1000 of 3)")
	r.press(finger(30, 30))
	expect("Three herbs, An errand done")
	r.launch("Chat")
	expect("")
}

func TestALongJournalTurnsPagesAndThenCloses(t *testing.T) {
	var script strings.Builder
	script.WriteString("machines:\n")
	for i := range 20 {
		fmt.Fprintf(&script, "  Q%d: {quest: Quest %[1]d, states: {A: {journal: Do it}}}\n", i)
	}
	r := newRig(t, script.String(), view.Options{})
	for i := range 20 {
		r.launch(fmt.Sprint("Q", i))
	}
	r.wait(1)
	pages := 0
	for r.press(keys(ebiten.KeyJ)); r.JournalOpen && pages < 20; pages++ {
		r.press(keys(ebiten.KeyJ))
	}
	if pages != 4 {
		t.Errorf("the journal has %d pages", pages)
	}
}

func TestTheJournalTakesNoKeyOfTheGames(t *testing.T) {
	r := newRig(t, questing, view.Options{})
	r.Bind(view.Binding{Name: "Jump", Keys: []ebiten.Key{ebiten.KeyJ}})
	r.wait(1)
	r.press(keys(ebiten.KeyJ))
	if r.JournalOpen {
		t.Error("a jump opens the journal")
	}
}

func TestASteadyObjectiveAllocatesNothing(t *testing.T) {
	r := newRig(t, questing, view.Options{})
	r.Pieces.Objective = func(*ebiten.Image, *view.Objective) {}
	r.wait(2)
	if allocations := testing.AllocsPerRun(20, func() { r.Draw(r.screen) }); allocations != 0 {
		t.Errorf("%v allocations in a Draw", allocations)
	}
}
