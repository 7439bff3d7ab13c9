package yarn_test

import (
	"bytes"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const (
	declareGold = "<<declare $gold = 3>>\n"
	// spendGold changes what the question and its options were worked out from, while they are up.
	spendGold = "start: [Spend]\ntrees: {Spend: [wait_for: Spend, set: {gold: 0}]}\nevents: {Spend: {}}"
	drinks    = "\n-> Ale for {$gold} <<if $gold > 0>>\n-> Wine <<if $gold > 5>>\n-> Water"
	offered   = " | Ale for 3 (0) | Wine (-1) | Water (1)"
)

// toOptions starts the node Inn, and answers its lines until options are up.
func (g *game) toOptions() {
	g.t.Helper()
	g.launch("Inn")
	for g.toLine("Inn") && len(g.line.Choices) == 0 {
		g.answer(0)
	}
}

// question returns the question that is up, and each option with the answer that picks it.
func (g *game) question() string {
	line := g.Stage.Frame().Line
	text := line.Previous.Who + ": " + line.Previous.Text
	for _, option := range line.Options {
		text += fmt.Sprintf(" | %s (%d)", option.Text, option.Choice)
	}
	return text
}

// loadedBy saves the game, and returns a new one with other files that has loaded the save.
func (g *game) loadedBy(texts ...string) *game {
	g.t.Helper()
	var save bytes.Buffer
	g.must(g.Stage.Save(&save))
	loaded := newGame(g.t, texts...)
	g.must(loaded.Stage.Restore(&save))
	g.must(loaded.Tick(1))
	return loaded
}

func TestAQuestionAndItsOptionsAreTheSameAfterALoad(t *testing.T) {
	for name, c := range map[string]struct{ before, want string }{
		"plain":             {"Odo: Well?", "Odo: Well?"},
		"a value":           {"Odo: You have {$gold}.", "Odo: You have 3."},
		"a speaker's value": {"Guard {$gold}: Well?", "Guard 3: Well?"},
		"a condition":       {"Odo: Well? <<if $gold > 0>>", "Odo: Well?"},
		"once":              {"Odo: Well, {$gold}? <<once>>", "Odo: Well, 3?"},
		"a false condition": {"Odo: Hello.\nOdo: Well? <<if $gold > 5>>", ": "},
		"one of two":        {"<<if $gold > 5>>\nOdo: Rich? #lastline\n<<else>>\nOdo: Poor? #lastline\n<<endif>>", "Odo: Poor?"},
		"changed since":     {"<<set $gold to 4>>\nOdo: You have {$gold}. #lastline\n<<set $gold to 3>>", "Odo: You have 4."},
		"in another node":   {"<<detour Greeting>>", "Odo: Only 3?"},
		"a wait in between": {"Odo: You have {$gold}. #lastline\n<<wait 0.1>>", ": "},
		"a line in between": {"Odo: You have {$gold}. #lastline\nOdo: Well.\n<<set $gold to 3>>", ": "},
	} {
		t.Run(name, func(t *testing.T) {
			text := story("Inn", declareGold+c.before+drinks, "Greeting", "Odo: Only {$gold}? #lastline")
			g := newGame(t, text, spendGold)
			g.toOptions()
			g.must(g.Stage.Emit("Spend"))
			g.must(g.Tick(1))
			loaded := g.loadedBy(text, spendGold)
			expect(t, []string{g.question(), loaded.question()}, c.want+offered, c.want+offered)
			if g.must(g.Tick(1)); g.Stage.Hash() != loaded.Stage.Hash() {
				t.Error("the loaded game has another hash")
			}
		})
	}
}

func TestAQuestionIsNotKeptForLaterOptions(t *testing.T) {
	g := newGame(t, story("Inn", declareGold+"Odo: You have {$gold}.\n-> Go on\n"+drinks))
	g.toOptions()
	g.answer(0)
	g.toLine("Inn")
	expect(t, []string{g.question()}, ": "+offered)
}

func TestAQuestionOutlivesAPatchThatLeavesItsValuesTheirMeaning(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"Odo: You have {$gold}.", "Odo: Hello.\nOdo: You have {$gold}.", "Odo: You have 3."},
		{"Odo: You have {$gold}. #line:a", "Odo: Only {$gold}? #line:a", "Odo: Only 3?"},
		{"Odo: You have {$gold}. #line:a", "Odo: You lack {10 - $gold}. #line:a", ": "},
		{"Odo: You have {$gold}.", "Odo: Well?", "Odo: Well?"},
	} {
		g := newGame(t, story("Inn", declareGold+c.before+drinks))
		g.toOptions()
		expect(t, []string{g.loadedBy(story("Inn", declareGold+c.after+drinks)).question()}, c.want+offered)
	}
}

func TestAQuestionWithAValueKeepsItsSpeakerAndIsTranslated(t *testing.T) {
	g, err := load(t, stagetest.Config{Root: ".", FS: fstest.MapFS{
		"a.yaml": {Data: []byte(`
entities: {odo: {}}
variables: {gold: 3}
trees:
  Inn:
    variables: {host: {type: entity}}
    do:
      - set: {host: odo}
      - say: {who: Host, text: "You have ${gold}.", id: a, tags: [lastline]}
      - ask: {options: [Ale]}`)},
		"de.po": {Data: []byte("msgctxt \"a\"\nmsgid \"You have ${gold}.\"\nmsgstr \"Du hast ${gold}.\"\n")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	g.toOptions()
	g.must(g.SaveAndRestore())
	g.must(g.Stage.SetLanguage("de"))
	g.must(g.Tick(1))
	expect(t, []string{g.question()}, "Host: Du hast 3. | Ale (0)")
	odo, _ := g.Stage.Named("odo")
	if got := g.Stage.Frame().Line.Previous.Speaker.Entity; got != g.Stage.On(odo).ID() {
		t.Errorf("the speaker is %v", got)
	}
}
