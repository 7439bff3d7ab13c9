package save_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestMembersAndTagsFollowTheirFormerNames(t *testing.T) {
	const script = `
enums: {Item: [rope, herb]}
variables:
  held: {type: Item, value: rope}
  bag: {type: list of Item, value: []}
  word: none
entities:
  hero: {tags: [Key.Blue], variables: {hand: {type: Item, value: rope}}}
levels:
  cave:
    remember: [tags]
    entities: {chest: {variables: {loot: {type: Item, value: rope}}}}
start: [cave, Quest]
trees:
  Quest:
    - set: {held: herb, hero.hand: herb, chest.loot: herb, bag: [herb, rope, herb], word: "h${'erb'}"}
    - tag: Key.Red
    - tag: {tag: Key.Green, entity: hero}
    - untag: {tag: Key.Blue, entity: hero}
    - tag: {tag: Key.Red, entity: chest}
    - unload: cave
    - wait: 1s
    - load: cave
`
	bothWays(t, script, 10, []string{
		"[rope, herb]}", "[rope, potion]}\nrenamed:\n  enums: {Item: {potion: {was: herb}}}\n  tags: {Card: {was: [Key, Pass]}, Card.Ruby: {was: Pass.Red}}",
		"held: herb, hero.hand: herb, chest.loot: herb, bag: [herb, rope, herb]", "held: potion, hero.hand: potion, chest.loot: potion, bag: [potion, rope, potion]",
		"[Key.Blue]", "[Card.Blue]", "tag: Key.Blue", "tag: Card.Blue", "Key.Green", "Card.Green", "- tag: Key.Red", "- tag: Card.Ruby", "Key.Red, entity", "Card.Ruby, entity",
	}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(70))
		holds(t, w, "held == 'potion' && hero.hand == 'potion' && chest.loot == 'potion' && count(bag, 'potion') == 2 && word == 'herb'")
		holds(t, w, "tagged('Card.Ruby') && !tagged('Key') && tagged(hero, 'Card.Green') && !tagged(hero, 'Card.Blue') && tagged(chest, 'Card.Ruby')")
		reported(t, w)
	})
}

func TestAFormerNameCanBeUsedAgain(t *testing.T) {
	const script = `
enums: {Item: [rope, potion, herb]}
variables: {held: {type: Item, value: rope}}
renamed: {enums: {Item: {potion: {was: herb}}}, tags: {Foe: {was: Enemy}}}
start: [Quest]
trees: {Quest: [{set: {held: herb}}, {tag: Enemy}]}
`
	bothWays(t, script, 2, nil, func(t *testing.T, w *stagetest.World) {
		holds(t, w, "held == 'herb' && tagged('Enemy') && !tagged('Foe')")
	})
}

func TestComparingFindsRenamedMembersAndTags(t *testing.T) {
	const script = `
enums: {Item: [rope, herb]}
variables: {held: {type: Item, value: rope}}
trees: {Quest: [{tag: Key.Red}]}
`
	compare := func(patched string) string {
		return fmt.Sprint(save.Compare(stageparts.Of(game(t, script, 0).Stage).Linked, stageparts.Of(game(t, patched, 0).Stage).Linked))
	}
	patched := edited(t, script, "herb", "potion", "Key.Red", "Pass.Red")
	found := compare(patched)
	for _, want := range []string{
		"held can no longer hold herb", "give it `was: herb` under `renamed: enums: Item`",
		"give it `was: Key.Red` under `renamed: tags`",
	} {
		if !strings.Contains(found, want) {
			t.Errorf("want %q in\n%s", want, found)
		}
	}
	found = compare(patched + "renamed: {enums: {Item: {potion: {was: herb}}}, tags: {Pass: {was: Key}}}")
	if strings.Contains(found, "warning") {
		t.Error(found)
	}
}

func TestMistakesAmongFormerNames(t *testing.T) {
	for section, want := range map[string]string{
		"{enums: {Iten: {rope: {was: a}}}}":   `there is no enum "Iten"`,
		"{enums: {Item: {robe: {was: a}}}}":   `the enum Item has no member "robe"`,
		"{tags: {A: {was: C}, B: {was: C}}}":  `the tags A and B cannot both have been "C"`,
		"{events: {Knock: {was: Collision}}}": "built-in events keep their names",
		"{tags: {A: {}}}":                     `needs "was"`,
	} {
		_, err := stagetest.New(stagetest.Config{FS: files("enums: {Item: [rope]}\nrenamed: " + section), Root: "game.yaml"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", section, want, err)
		}
	}
}

func TestRunsAndEventsFollowRenames(t *testing.T) {
	const script = `
events: {Hit: {amount: int}}
entities: {hero: {}}
start: [Quest, Door, Send]
trees:
  Send: [{emit: {event: Hit, data: {amount: 7}}}]
  Quest:
    - {wait_for: Hit, as: hit}
    - parallel:
        - run: {script: Pay, with: {price: 3}}
        - play: Bow
    - log: "quest-${hit.amount}"
  Pay: {inputs: {price: int}, do: [{wait: 0.5s}, {log: "pay-${price}"}]}
sequences:
  Bow:
    ambient: true
    roles: {star: hero}
    tracks: [{events: [{at: 0.7s, do: {log: "bow-${star}"}}]}]
machines:
  Door:
    states:
      Busy: {defer: [Hit], after: {time: 1s, to: Idle}}
      Idle: {on: {Hit: {to: Done, do: {log: "door-${event.amount}"}}}}
      Done: {}
`
	bothWays(t, script, 10, []string{
		"{Hit: {amount: int}}", "{Blow: {damage: {type: int, was: amount}}}\nrenamed: {events: {Blow: {was: Hit}}}",
		"event: Hit, data: {amount", "event: Blow, data: {damage", "Hit, as: hit", "Blow, as: blow", "hit.amount", "blow.damage",
		"[Hit]", "[Blow]", "{Hit: {to", "{Blow: {to", "event.amount", "event.damage",
		"{price: 3}", "{cost: 3}", "{price: int}", "{cost: {type: int, was: price}}", "${price}", "${cost}",
		"{star: hero}", "{lead: {entity: hero, was: star}}", "${star}", "${lead}",
	}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(70))
		logged(t, w, "pay-3 bow-hero quest-7 door-7")
		reported(t, w)
	})
}

func TestAYarnNodeGainsOrLosesItsSubtitle(t *testing.T) {
	const first, pause, second = "<<set $gold += 1>>\n", "<<wait 1>>\n", "<<set $gold += 10>>\n"
	for name, c := range map[string]struct{ sibling, body string }{
		"plain":         {"Closed.\n", first + pause + second},
		"nested":        {"Closed.\n", "<<once>>\n" + first + "<<if true>>\n" + pause + "<<endif>>\n<<endonce>>\n" + second},
		"all in one":    {"Closed.\n", "<<once>>\n" + first + pause + second + "<<endonce>>\n"},
		"like another":  {first + pause + second, first + pause + second},
		"in a detour":   {"Closed.\n", first + "<<detour Pause>>\n" + second},
		"before a jump": {"Closed.\n", first + pause + "<<jump Pay>>\n"},
	} {
		start := func(t *testing.T, header string) *stagetest.World {
			w, err := stagetest.New(stagetest.Config{Root: ".", FS: fstest.MapFS{
				"game.yaml": {Data: []byte("variables: {gold: 0.0}\nstart: [Baker]")},
				"talk.yarn": {Data: []byte("title: Baker\nwhen: false\n---\n" + c.sibling + "===\ntitle: Baker\n" + header + "when: once\n---\n" + c.body +
					"===\ntitle: Pause\n---\n" + pause + "===\ntitle: Pay\n---\n" + second + "===\n")},
			}})
			must(t, err)
			return w
		}
		headers := []string{"", "subtitle: Welcome\n", "subtitle: Hello\n"}
		for _, before := range headers {
			for _, after := range headers {
				t.Run(name+" from "+before+"to "+after, func(t *testing.T) {
					old, w := start(t, before), start(t, after)
					must(t, old.Tick(30))
					must(t, w.Stage.Restore(saved(t, old.Stage)), w.Tick(25))
					holds(t, w, "gold == 1")
					must(t, w.Tick(15))
					holds(t, w, "gold == 11 && !has_any_content('Baker')")
					reported(t, w)
				})
			}
		}
	}
}
