package inspector_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const restless = `
variables: {gold: 1, zero: 0}
events: {First: {}, Second: {}}
entities: {anna: {}, bert: {}, cleo: {}}
trees:
  Alpha: {do: {wait: 1m}}
  Omega: {do: {wait: 1m}}
  Broken: {do: {set: {gold: gold % zero}}}
  Worse: {do: {set: {zero: gold % zero}}}
  Long:
    do: [{wait_for: Second}, LOGS {wait: 1m}]
`

func TestARowStaysUnderThePointer(t *testing.T) {
	launch := func(name string) func(*user) error {
		return func(u *user) error { _, err := u.Stage.Launch(name); return err }
	}
	emit := func(name string) func(*user) error { return func(u *user) error { return u.Stage.Emit(name) } }
	for name, c := range map[string]struct {
		clicks         []string
		row            string
		before, change func(*user) error
	}{
		"events":    {[]string{"Events"}, "First", emit("First"), emit("Second")},
		"entities":  {nil, "cleo", emit("First"), func(u *user) error { return u.Stage.Do(flow.Despawn{Entity: "anna"}) }},
		"scripts":   {[]string{"Scripts"}, "Worse", launch("Alpha"), launch("Long")},
		"variables": {[]string{"Variables"}, "gold", emit("First"), func(u *user) error { return u.Stage.Tag("Night") }},
		"problems":  {[]string{"Problems"}, "game.yaml:8", launch("Broken"), launch("Worse")},
		"steps":     {[]string{"Scripts"}, "wait_for Second", launch("Long"), emit("Second")},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, strings.Replace(restless, "LOGS", strings.Repeat("{log: a}, ", 14), 1), inspector.Options{})
			u.SetOpen(true)
			u.must(c.before(u))
			u.wait(3)
			u.click(c.clicks...)
			aimed := u.find(c.row)
			u.frame(inspector.Input{Cursor: aimed.Centre()})
			u.must(c.change(u))
			for range 5 {
				u.frame(inspector.Input{Cursor: aimed.Centre()})
			}
			if got := u.find(c.row); got != aimed {
				t.Errorf("the row moves from %v to %v under the pointer", aimed, got)
			}
			u.wait(2)
			for _, text := range u.Texts() {
				if strings.HasPrefix(text.Text, c.row) && text.Area == aimed {
					t.Error("the list does not catch up when the pointer has left")
				}
			}
		})
	}
}

func TestAListUnderThePointerShowsTheUsersOwnSteps(t *testing.T) {
	u := opened(t)
	u.click("Events", "Pause")
	at := u.find("Volume.Enter").Centre()
	u.frame(inspector.Input{Cursor: at})
	u.must(u.Stage.Emit("Break"))
	u.frame(inspector.Input{Cursor: at})
	u.sees("list held still")
	u.misses("Break")
	u.frame(inspector.Input{Cursor: at, Keys: []ebiten.Key{ebiten.KeyF3}})
	u.frame(inspector.Input{Cursor: at})
	u.sees("Break")
}

func TestAFrequentEventTakesOneRowAmongTheNotable(t *testing.T) {
	u := newUser(t, `
start: [Walk]
events: {Alarm: {}, Sound: {name: text}}
trees:
  Walk: {do: {while: true, do: [{wait_for: Sound}]}}
`, inspector.Options{})
	sound := func(name string) {
		u.must(u.Stage.Emit("Sound", flow.Arg{Name: "name", Value: flow.Text(name)}))
		u.frame(inspector.Input{})
	}
	rows := func(part string) int {
		return len(slices.DeleteFunc(u.words(), func(text string) bool { return !strings.Contains(text, part) }))
	}
	u.press(ebiten.KeyF1)
	u.click("Events")
	u.must(u.Stage.Emit("Alarm"))
	u.must(u.Stage.Emit("Alarm"))
	sound("scream")
	for range 100 {
		sound("footstep")
	}
	u.sees("100×  Sound")
	if rows("Alarm") != 2 || rows("scream") != 1 || rows("footstep") != 1 {
		t.Errorf("want two alarms, a scream and one row of footsteps among %q", u.words())
	}
	u.click("All events")
	if rows("footstep") < 15 {
		t.Errorf("All events folds the footsteps too: %q", u.words())
	}
}

func TestABreakpointOnATriggerShowsItsRefusal(t *testing.T) {
	u := opened(t)
	u.click("Triggers")
	button := flow.Vec{X: u.find("Break here").Centre().X, Y: u.find("Plain").Centre().Y}
	u.drag(button, button)
	u.click("Close")
	u.must(u.Stage.Emit("Opened"))
	u.wait(2)
	u.sees("Breakpoint: trigger Plain does not fire", "Did not fire this tick: outranked by Grand")
}

func TestPropertiesEnumsAndListsAreShownAndEdited(t *testing.T) {
	type health struct{ Points int }
	u := newUser(t, `
enums: {Item: [herb, key]}
variables:
  held: {type: Item, value: herb}
  bag: {type: list of Item, value: [herb]}
entities: {boss: {}}
`, inspector.Options{}, func(w *stagetest.World) {
		plugin.Property(w.Stage, "hp", func(h *health) *int { return &h.Points })
	})
	boss, _ := u.Stage.Named("boss")
	u.ECS.Add(boss, ecs.ComponentID[health](u.ECS))
	u.press(ebiten.KeyF1)
	u.click("boss", "Variables")
	u.sees("hp int property 0", "held Item herb", "bag list of Item [herb]")
	for name, text := range map[string]string{"hp": "boss.hp + 18", "held": "key", "bag": "[key, herb]"} {
		u.clickBeside(name)
		u.enter(text)
	}
	u.sees("hp int property 18", "held Item key", "bag list of Item [key, herb]")
	u.clickBeside("held")
	u.enter("kay")
	u.sees(`did you mean "key"`, "held Item key")
}
