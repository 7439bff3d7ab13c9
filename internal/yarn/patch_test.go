package yarn_test

import (
	"bytes"
	"strings"
	"testing"
)

// eachPatch runs a test twice: with a patch that a save is restored into, and with one that is reloaded.
func eachPatch(t *testing.T, test func(t *testing.T, patch func(g *game, text string) *game)) {
	t.Run("restored", func(t *testing.T) {
		test(t, func(g *game, text string) *game {
			var saved bytes.Buffer
			g.must(g.Stage.Save(&saved))
			patched := newGame(t, text)
			g.must(patched.Stage.Restore(&saved))
			return patched
		})
	})
	t.Run("reloaded", func(t *testing.T) {
		test(t, func(g *game, text string) *game {
			g.must(g.Stage.Reload(project(text), "."))
			return g
		})
	})
}

func TestAConversationGoesOnAfterAPatch(t *testing.T) {
	before := story("A", "<<jump B>>", "B", "<<detour C>>\nBack.", "C", "-> Yes\n    <<set $paid += 1>>\n    Thank you kindly, travelr.\n    Paid {$paid}.")
	after := strings.NewReplacer("Thank you kindly, travelr.", "Thank you kindly, traveller.\n    New.", "-> Yes", "Before.\n-> No\n-> Yes", "Back.", "Back again.").Replace(before)
	eachPatch(t, func(t *testing.T, patch func(*game, string) *game) {
		g := newGame(t, before)
		g.launch("A")
		g.toLine("A")
		g.answer(0)
		g.toLine("A")
		g = patch(g, after)
		expect(t, g.finish("A"), "Thank you kindly, traveller.", "New.", "Paid 1.", "Back again.")
	})
}

func TestOnceAndVisitsOutliveAPatch(t *testing.T) {
	const body = `<<once>>
    We have not met, have we?
<<endonce>>
Mind the stepp. <<once>>
=> The first time. <<once>>
=> Any other time.
-> Ask about wolfs <<once>>
-> Leave
<<detour G>>`
	group := story("G\nwhen: once", "Once in the group.", "G\nwhen: always", "Always in the group.")
	edited := strings.NewReplacer("stepp", "step", "wolfs", "wolves", "first time", "very first time", "have we?", "I think. #line:met").Replace(body)
	for name, c := range map[string]struct{ title, headers string }{"reworded": {"A", ""}, "renamed": {"B", "\nwas: A"}} {
		after := story(c.title+c.headers, "A new line. <<once>>\n"+edited+"\n{visited_count(\""+c.title+"\")}") +
			story("G\nwhen: once if false", "Never.") + strings.Replace(group, "Once in", "Just once in", 1)
		t.Run(name, func(t *testing.T) {
			eachPatch(t, func(t *testing.T, patch func(*game, string) *game) {
				g := newGame(t, story("A", body)+group)
				expect(t, g.talk("A", 1), "We have not met, have we?", "Mind the stepp.", "The first time.", "Ask about wolfs | Leave", "Once in the group.")
				g = patch(g, after)
				expect(t, g.talk(c.title, 1), "A new line.", "Any other time.", "Leave", "Always in the group.", "1")
			})
		})
	}
}

func TestTaggingLinesKeepsPlaceAndMemory(t *testing.T) {
	before := story("A", "=> Hi. <<once>>\n=> Again.\nOne. <<once>>\n-> Ask <<once>>\n    Two.\n    Three.\n-> Leave")
	after := story("A", "=> Hi. <<once>> #line:a\n=> Again. #line:b\nOne. <<once>> #line:c\n-> Ask <<once>> #line:d\n"+
		"    Two. #line:e\n    Three. #line:f\n-> Leave #line:g")
	eachPatch(t, func(t *testing.T, patch func(*game, string) *game) {
		g := newGame(t, before)
		g.launch("A")
		for g.toLine("A") && g.line.Text != "Two." {
			g.answer(0)
		}
		g = patch(g, after)
		expect(t, g.finish("A"), "Two.", "Three.")
		expect(t, g.talk("A", 1), "Again.", "Leave")
	})
}

func TestPatchesToTheNodesOfAConversation(t *testing.T) {
	before := story("A", "<<jump B>>", "B", "<<detour C>>\nBack.", "C", "Here.\nStill here.")
	for name, c := range map[string]struct {
		after string
		want  []string
	}{
		"the detour's node is renamed": {story("A", "<<jump B>>", "B", "<<detour D>>\nBack.", "D\nwas: C", "Here.\nStill here."), []string{"Here.", "Still here.", "Back."}},
		"the same, without was":        {story("A", "<<jump B>>", "B", "<<detour D>>\nBack.", "D", "Here.\nStill here."), []string{"Here.", "Still here.", "Back."}},
		"the detour is deleted":        {story("A", "<<jump B>>", "B", "Back."), []string{"Back."}},
		"the jump's node is deleted":   {story("A", "Not said, since A was left."), nil},
		"the first node is rewritten":  {strings.Replace(before, "<<jump B>>", "New.", 1), []string{"Here.", "Still here.", "Back."}},
		"the line is deleted":          {strings.Replace(before, "Here.\n", "", 1), []string{"Still here.", "Back."}},
		"the node joins a group":       {strings.Replace(before, "title: C", "title: C\nwhen: always", 1), []string{"Here.", "Still here.", "Back."}},
	} {
		t.Run(name, func(t *testing.T) {
			eachPatch(t, func(t *testing.T, patch func(*game, string) *game) {
				g := newGame(t, before)
				g.launch("A")
				g.toLine("A")
				g = patch(g, c.after)
				expect(t, g.finish("A"), c.want...)
			})
		})
	}
}

func TestATreeGainsItsFirstJump(t *testing.T) {
	g := newGame(t, story("B", "There."), "trees: {A: [say: One., say: Two.]}")
	g.launch("A")
	g.toLine("A")
	g.answer(0)
	g.toLine("A")
	g.must(g.Stage.Reload(project(story("B", "There."), "trees: {A: [say: One., say: Two., jump: B]}"), "."))
	expect(t, g.finish("A"), "Two.", "There.")
}

func TestANodeCanBeSplitWhileItsLineIsUp(t *testing.T) {
	const reward = "<<set $paid += 1>>\nTake this.\nPaid {$paid}."
	for name, after := range map[string]string{
		"by a jump":   story("A", "Hello.\n<<jump B>>", "B", reward+"\nBye."),
		"by a detour": story("A", "Hello.\n<<detour B>>\nBye.", "B", reward),
	} {
		t.Run(name, func(t *testing.T) {
			eachPatch(t, func(t *testing.T, patch func(*game, string) *game) {
				g := newGame(t, story("A", "Hello.\n"+reward+"\nBye."))
				g.launch("A")
				g.toLine("A")
				g.answer(0)
				g.toLine("A")
				g = patch(patch(g, after), after)
				expect(t, g.finish("A"), "Take this.", "Paid 1.", "Bye.")
			})
		})
	}
}
