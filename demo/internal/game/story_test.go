package game

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// continueFrom takes up a save in testdata. The first release wrote those, so they must never be made again.
func continueFrom(t *testing.T, name string) *player {
	t.Helper()
	saveFile := tempSave(t)
	data, err := os.ReadFile(filepath.Join("testdata", name+".save"))
	if err == nil {
		err = os.WriteFile(saveFile, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := startGame(t, saveFile)
	p.tap("Continue")
	return p
}

// hearOut answers each line, and each choice with its first option. It returns the first words of each.
func (p *player) hearOut() (heard []string) {
	for line := p.Stage().Frame().Line; line.ID != 0; line = p.Stage().Frame().Line {
		words := strings.Fields(line.Text + " " + strings.Join(line.Choices, " "))
		heard = append(heard, strings.Join(words[:2], " "))
		p.Stage().Answer(0)
		p.hold(view.Input{}, 2)
	}
	return heard
}

func (p *player) expect(condition flow.Expr) {
	p.t.Helper()
	if compiled, err := p.Stage().Compile(condition); err != nil || !compiled.Holds() {
		p.t.Fatalf("%s does not hold: %v", condition, err)
	}
}

// The first release had its conversations in trees, and no quests.
func TestSavesOfTheFirstReleaseGoOnFromTheSameLine(t *testing.T) {
	for _, c := range []struct {
		save  string
		heard []string
		then  flow.Expr
	}{
		{"pip", []string{"You are", "Ten and"}, "heard_pip and in_state('Hearing', 'Lamps')"},
		{"sergeant", []string{"Lend Council", "My brother"}, "has_key and in_state('DryLamp', 'Draw')"},
		{"seal", []string{"There you"}, "tagged(hero, 'Cinematic.Council.AccessGranted') and in_state('Hearing', 'Door')"},
		{"proof", []string{"That is", "Anyone may", "Whoever landed", "Somebody read"}, "verdict == 'truth' and quest('Hearing') == 'done'"},
		{"sentence", []string{"The keeper"}, "running('Seq.Composition.CouncilTrial')"},
	} {
		t.Run(c.save, func(t *testing.T) {
			p := continueFrom(t, c.save)
			if heard := p.hearOut(); !slices.Equal(heard, c.heard) {
				t.Errorf("she hears %q, want %q", heard, c.heard)
			}
			p.expect(c.then)
		})
	}
}

func TestAStunnedSergeantAnswersOnlyWithinEarshot(t *testing.T) {
	for distance, answers := range map[float64]bool{30: true, 60: false} {
		p := continueFrom(t, "pip")
		p.hearOut()
		bram, _ := p.Stage().Named("bram")
		standAt := func(x, y float64) {
			p.world.body.SetPosition(cp.Vector(p.Stage().On(bram).Position()).Add(cp.Vector{X: x, Y: y}))
		}
		standAt(0, 18)
		p.hold(key(ebiten.KeyW), 10)
		p.expect("in_state(bram, 'Sergeant', 'Stunned')")
		p.press(key(ebiten.KeyE))
		standAt(-distance, 0)
		p.hold(view.Input{}, 100)
		if got := p.Stage().Running("Bram"); got != answers {
			t.Errorf("from %v units away he answers: %v", distance, got)
		}
	}
}

func TestTheLanternAndTheJournalWorkByTouch(t *testing.T) {
	p := continueFrom(t, "sergeant")
	if area := p.world.lantern.Area; !area.Empty() {
		t.Errorf("in a conversation the lantern has a button at %v", area)
	}
	p.hearOut()
	p.press(fingerOn(p.world.lantern.Area))
	p.expect("hero.glow == 0.2")

	var objective view.Objective
	paint := p.world.view.Pieces.Objective
	p.world.view.Pieces.Objective = func(screen *ebiten.Image, o *view.Objective) { paint(screen, o); objective = *o }
	p.choices() // which draws
	if objective.Title != "A dry lamp" || objective.Area.Overlaps(pauseButton.Inset(buttonMargin)) {
		t.Errorf("the objective is %+v", objective)
	}
	if p.press(fingerOn(objective.Area)); !p.world.view.JournalOpen {
		t.Error("a tap on the objective has not opened the journal")
	}
}

func TestAPlaythroughAfterAnEndingStartsAfreshAndCanBeFinished(t *testing.T) {
	p := continueFrom(t, "sentence")
	p.hearOut()
	for range 2 { // the trial and the epilogue
		p.Stage().Skip()
		p.hold(view.Input{}, 30)
	}
	p.tap("Watch a playthrough")
	p.expect("verdict == '' and not has_key and count_tagged('Lit') == 3 and position(hero).x == 150")
	for tick := 0; !p.Stage().Running("TheEnd") && tick < 5*60*60; tick++ {
		p.hold(view.Input{}, 1)
	}
	p.expect("card == 'Honest Oil'")
	p.hold(view.Input{}, 400)
	p.expectTitle("Continue", "Begin", "Watch a playthrough")
}
