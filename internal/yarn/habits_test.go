package yarn_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// eachLine plays a conversation, picking the first option each time, and describes each line.
func (g *game) eachLine(node string, describe func() string) (described []string) {
	g.t.Helper()
	g.launch(node)
	for g.toLine(node) {
		described = append(described, describe())
		g.answer(0)
	}
	return described
}

func TestWhoSpeaks(t *testing.T) {
	for line, want := range map[string]string{
		`Odo:Hello: there`: "Odo|Hello: there",
		`???: Hello`:       "???|Hello",
		`At 12:30`:         "|At 12:30",
		`[character name="Old Odo"/] Listen: hello`:       "Old Odo|Listen: hello",
		`[character name=Odo mood=1/]Hello`:               "Odo|Hello",
		`[character name="Odo"]Innkeeper: [/character]Hi`: "Odo|Hi",
		`[character name="Odo"]Hello[/character]`:         "Odo|Hello",
		`[character name="{"Ada"}" mood=1/]{1 + 1}`:       "Ada|2",
		`[b]Odo[/b]: Hello`:                               "Odo|Hello",
		`[b]Odo:[/b] Hello`:                               "Odo|Hello",
		`[color=red][b]Odo: [/b][/color]Hello`:            "Odo|Hello",
		`[b]Odo: Hello[/b]`:                               "Odo|Hello b",
		`Odo: [slow-wave]Hello[/slow-wave]`:               "Odo|Hello slow-wave",
	} {
		g := newGame(t, story("A", line))
		expect(t, g.eachLine("A", func() string {
			described := g.line.Who + "|" + g.line.Text
			for _, m := range g.line.Markup {
				described += " " + m.Name
			}
			return described
		}), want)
	}
}

func TestTheLineBeforeOptionsIsTagged(t *testing.T) {
	g := newGame(t, story("A", `One.
Two. #mood:dry
// A comment is no statement.
-> Yes
    Three. #lastline
    -> Yes
Four.
<<wave>>
-> Yes
=> Five.
    -> Yes`))
	expect(t, g.eachLine("A", func() string { return fmt.Sprint(g.line.Text, g.line.Tags) }),
		"One.[]", "Two.[mood:dry lastline]", "[]", "Three.[lastline]", "[]", "Four.[]", "[]", "Five.[lastline]", "[]")
}

func TestHeadersReachTheGame(t *testing.T) {
	g := newGame(t, story(
		"A\ntags: night rain\nset: inn", "One.\n<<detour G>>\n<<detour G>>\n-> Two.",
		"G\nwhen: once\nset: yard", "Three.",
		"G\nwhen: always\nsubtitle: Usual\nset: road", "Four."))
	g.restores = true
	expect(t, g.eachLine("A", func() string {
		if len(g.line.Options) > 0 {
			return g.line.Options[0].Headers["set"] + " " + g.line.Headers["title"]
		}
		return g.line.Headers["set"]
	}), "inn", "yard", "road", "inn A")
	s := g.Stage
	expect(t, []string{s.Headers("A")["tags"], s.Headers("G")["set"], s.Headers("G.Usual")["set"], s.Headers("None")["set"]}, "night rain", "yard", "road", "")
}

func TestEachBooleanOperatorAddsToTheScore(t *testing.T) {
	for _, condition := range []string{"not false", "!false", "true and true", "true or true", "true xor false"} {
		g := newGame(t, story("A", "=> Plain. <<if -1 != 1>>\n=> Specific. <<if "+condition+">>"), "settings: {saliency: best}")
		expect(t, g.talk("A"), "Specific.")
	}
}

func TestAGroupIsCountedUnlessNoneOfItsNodesIs(t *testing.T) {
	g := newGame(t, story(
		"A", `<<detour G>>`+"\n"+`<<detour H>>`+"\n"+`{visited_count("G")} {visited_count("G.Secret")} {visited_count("H")}`,
		"G\nwhen: once\nsubtitle: Secret\ntracking: never", "", "G\nwhen: always", "", "H\nwhen: always\ntracking: never", ""))
	expect(t, g.talk("A"), "1 0 0")
}

func TestValuesInLines(t *testing.T) {
	for written, want := range map[string]string{
		`[select value={1 < 2} true="yes" false="no"/]`:            "yes",
		`[select value={"F"} f="she" F="SHE"/]`:                    "SHE",
		`{format("{0:#,##0.##} {0:0.0#} {0:#.000}", 1234.5)}`:      "1,234.5 1234.5 1234.500",
		`{format("{0:0%} {0:#.#} {0:00} {0:F0} {0:D3}", 0.256)}`:   "26% .3 00 0 000",
		`{format("{{{0,4}|{0,-4}|{0,7:F2}}} {0:N}", -7)}`:          "{  -7|-7  |  -7.00} -7.00",
		`{7 / 2} {-7 % 3} {7.5 % 2} {0.1 + 0.2} {ceil(-0.5)}`:      "3.5 -1 1.5 0.3 0",
		`{number("4.5")} {string(1.0)} {bool("True")} {bool(0.0)}`: "4.5 1 True False",
	} {
		expect(t, newGame(t, story("A", written)).talk("A"), want)
	}
}

func TestARangeWithAFractionGivesFractions(t *testing.T) {
	g := newGame(t, story("A", "{random_range(0.25, 0.5)}"))
	for range 20 {
		if n, err := strconv.ParseFloat(g.talk("A")[0], 64); err != nil || n < 0.25 || n > 0.5 {
			t.Fatal(n, err)
		}
	}
}

func TestYarnUsesTheEnumsListsAndQuestsOfYAML(t *testing.T) {
	const game = `
enums: {Item: [herb, key]}
variables:
  held: {type: Item, value: herb}
  bag: {type: list of Item, value: [herb]}
events: {Thanked: {}}
machines:
  Herbs: {quest: Herbs, states: {Find: {on: {Thanked: end}}}}
`
	g := newGame(t, story("A", `<<launch Herbs>>
{$held == "herb"} {"key" != $held} {quest("Herbs")}
<<set $held to "key">>
<<set $bag to append(append($bag, $held), Item.key)>>
<<emit Thanked>>
{len($bag)} {count($bag, "key")}
{quest("Herbs")}`), game)
	g.restores = true
	expect(t, g.talk("A"), "True True active", "3 2", "done")

	problems := loadErrors(t, project(story("A", `<<set $held to "kye">>`), game), ".")
	if len(problems) != 1 || problems[0].Code != flow.CodeUnknownName || !strings.Contains(problems[0].Message, `"key"`) {
		t.Error(problems)
	}
}

func TestASingleFileHasTheTranslationsBesideIt(t *testing.T) {
	g, err := load(t, stagetest.Config{Root: "story/inn.yarn", FS: fstest.MapFS{
		"story/inn.yarn":   {Data: []byte(story("A", "Hello."))},
		"story/other.yarn": {Data: []byte("no part of it")},
		"story/de.po":      {Data: []byte("msgid \"Hello.\"\nmsgstr \"Hallo.\"\n")},
		"story/old/fr.po":  {},
	}})
	g.must(err)
	g.must(g.Stage.SetLanguage("de"))
	expect(t, append(g.talk("A"), g.Stage.Languages()...), "Hallo.", "en", "de")
}

func TestRawValuesAndDollarSignsAreTranslated(t *testing.T) {
	const german = `
msgid "${raw_Drink(drink)} is ${'$'}${price}."
msgstr "${raw_Drink(drink)} kostet ${price} €."

msgid "red wine"
msgstr "Rotwein"
`
	g, err := load(t, stagetest.Config{Root: ".", FS: fstest.MapFS{"de.po": {Data: []byte(german)}, "a.yarn": {Data: []byte(story("A", `<<enum Drink>>
<<case Wine = "red wine">>
<<endenum>>
<<declare $drink = Drink.Wine>>
<<declare $price = 3>>
{$drink} is ${$price}.
{Drink.Wine} [select value={$drink} other="%"/]
<<pour {$drink}>>`))}}})
	g.must(err)
	expect(t, g.talk("A"), "red wine is $3.", "red wine red wine")
	g.must(g.Stage.SetLanguage("de"))
	expect(t, append(g.talk("A"), g.commands...), "Rotwein kostet 3 €.", "Rotwein Rotwein", "pour red wine", "pour red wine")
}

func TestACommandEndsOutsideItsQuotes(t *testing.T) {
	g := newGame(t, story("A", `<<sign "North >> {1 + 1} \" >>" now>>
<<grow 5">>
<<grow 6">> // that is 6" >> 5"
<<grow 7">><<grow 8">>`))
	expect(t, append(g.talk("A"), g.commands...), `sign "North >> 2 \" >>" now`, `grow 5"`, `grow 6"`, `grow 7"`, `grow 8"`)
}

func TestAShortLineIsMendedBesideANewOne(t *testing.T) {
	for after, want := range map[string][]string{"Thanks.\nBye now.": {"Thanks.", "Bye now."}, "Oh, good.\nThanks.": {"Thanks."}} {
		eachPatch(t, func(t *testing.T, patch func(*game, string) *game) {
			g := newGame(t, story("A", "Thnaks."))
			g.launch("A")
			g.toLine("A")
			expect(t, patch(g, story("A", after)).finish("A"), want...)
		})
	}
}

func TestASkipStopsAtTheQuestionBeforeOptions(t *testing.T) {
	stagetest.Run(t, stagetest.Config{Root: ".", FS: fstest.MapFS{
		"plea.yarn": {Data: []byte("title: Plea\n---\nAll rise.\nHow do you plead?\n-> Guilty\n-> Not guilty\n===\n")},
		"trial.yaml": {Data: []byte(`start: [Trial]
sequences:
  Trial:
    length: 3s
    tracks:
      - events: [{at: 1s, hold: true, do: {run: Plea}}]
scenarios:
  skipped:
    - tick: 1
    - skip: true
    - tick: 1
    - expect_line: How do you plead?
    - advance: true
    - expect_line: {options: [Guilty, Not guilty]}
`)},
	}})
}
