package stagetest_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/stage"
)

func configOf(files map[string]string) stagetest.Config {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys["game/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return stagetest.Config{FS: fsys, Root: "game"}
}

func explore(t *testing.T, config stagetest.Config, search stagetest.Search) *flow.Exploration {
	t.Helper()
	result, err := stagetest.Explore(config, search)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// checkScenarios adds the scenarios that a search has written to its project, and plays them.
func checkScenarios(t *testing.T, files map[string]string, result *flow.Exploration) {
	t.Helper()
	files = maps.Clone(files)
	files["routes.yaml"] = result.Scenarios
	results, err := stagetest.Scenarios(configOf(files))
	if err != nil {
		t.Fatalf("%v\n%s", err, result.Scenarios)
	}
	for _, played := range results {
		if played.Err != nil {
			t.Errorf("%s: %s\n%s", played.Name, played, result.Scenarios)
		}
	}
}

// summary returns each finding as its kind and route, and then whether the search was complete.
func summary(result *flow.Exploration) string {
	var parts []string
	for _, f := range result.Findings {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s", f.Kind, strings.Join(f.Route, "; "))))
	}
	if !result.Complete {
		parts = append(parts, "incomplete")
	}
	if parts == nil {
		return "ok"
	}
	return strings.Join(parts, " | ")
}

// The first line of each game gives its verdict and, unless the game has goals of its own, its goal.
func TestEachGameGetsItsVerdict(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/locks/*.yaml")
	if len(paths) == 0 {
		t.Fatal("there are no games")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			heading, _, _ := strings.Cut(string(text), "\n")
			goal, want, _ := strings.Cut(strings.TrimPrefix(heading, "# goal:"), " => ")
			files := map[string]string{"game.yaml": string(text)}
			if goal != "" {
				files["goal.yaml"] = "goals: {win: " + goal + "}"
			}
			result := explore(t, configOf(files), stagetest.Search{})
			if got := summary(result); got != want {
				t.Errorf("got %s, want %s:\n%s", got, want, result)
			}
			checkScenarios(t, files, result)
		})
	}
}

// levers returns a game that is won by pulling all of so many levers.
func levers(count int) map[string]string {
	game, all := "entities:\n  hero: {at: [0, 0], shape: {circle: 8}, tags: [Player]}\n", []string{}
	for i := range count {
		game += fmt.Sprintf("  lever%d: {at: [%d, 0], interactable: {}, variables: {up: false}, scripts: [Lever]}\n", i, 100*i)
		all = append(all, fmt.Sprintf("lever%d.up", i))
	}
	game += "trees:\n  Lever: {do: {while: true, do: [{wait_for: Interact}, {set: {self.up: not self.up}}]}}\n"
	return map[string]string{"game.yaml": game + "goals: {win: " + strings.Join(all, " and ") + "}"}
}

func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	one := explore(t, configOf(levers(9)), stagetest.Search{Workers: 1})
	if one.States != 512 || one.Transitions != 9*512+1 || summary(one) != "ok" {
		t.Error(one)
	}
	if diff := cmp.Diff(one, explore(t, configOf(levers(9)), stagetest.Search{Workers: 5})); diff != "" {
		t.Error(diff)
	}
}

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	result := explore(t, configOf(levers(12)), stagetest.Search{Memory: 1 << 19})
	if summary(result) != "incomplete" || !strings.Contains(result.String(), "ran out of memory") || result.Goals[0].Proved {
		t.Error(result)
	}
}

func TestSideQuestsAreNotMultiplied(t *testing.T) {
	const quests = 30
	game, goals := "entities:\n  hero: {at: [0, 0], shape: {circle: 8}, tags: [Player]}\n", "goals:\n"
	variables, trees := "variables:\n", "trees:\n"
	for i := range quests {
		game += fmt.Sprintf("  npc%d: {at: [%d, 0], interactable: {}, scripts: [Npc%[1]d]}\n", i, 100*i)
		variables += fmt.Sprintf("  talks%d: 0\n", i)
		trees += fmt.Sprintf("  Npc%d: {do: {while: true, do: [{wait_for: Interact}, {say: Hello}, {set: {talks%[1]d: talks%[1]d + 1}}]}}\n", i)
		goals += fmt.Sprintf("  quest%d: talks%[1]d >= 3\n", i)
	}
	result := explore(t, configOf(map[string]string{"game.yaml": game + variables + trees + goals}), stagetest.Search{})
	if summary(result) != "ok" || result.States != quests*10 {
		t.Error(result)
	}
}

func TestWithoutGoalsContentThatIsNeverReachedIsListed(t *testing.T) {
	result := explore(t, stagetest.Config{FS: os.DirFS("../../testdata/locks"), Root: "strongroom.yaml"}, stagetest.Search{})
	var lines []int
	for _, spot := range result.Coverage.Unreached {
		lines = append(lines, spot.Pos.Line)
	}
	if summary(result) != "ok" || !slices.Equal(lines, []int{16, 17, 25, 31}) {
		t.Error(result)
	}
}

func TestTheGamesRealActionsAreSearched(t *testing.T) {
	config := configOf(map[string]string{"game.yaml": `
variables: {won: false}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  stall: {at: [100, 0], interactable: {}, scripts: [Stall]}
  toll: {at: [200, 0], interactable: {}, scripts: [Toll]}
trees:
  Stall: {do: {while: true, do: [{wait_for: Interact}, {if: coins() > 0, then: {pay: {}}}]}}
  Toll: {do: {while: true, do: [{wait_for: Interact}, {if: coins() > 1, then: {set: {won: true}}}]}}
goals: {win: won}
`})
	config.Setup = func(w *stagetest.World) {
		coins := 3
		stage.Keep(w.Stage, "coins", func() int { return coins }, func(saved int) { coins = saved })
		stage.Function(w.Stage, "coins", func(struct{}) int { return coins })
		plugin.Action(w.Stage, "pay", func(plugin.Call, struct{}) flow.Status { coins--; return flow.Done })
	}
	if result := explore(t, config, stagetest.Search{}); summary(result) != "soft-lock use stall; use stall" {
		t.Error(result)
	}
}

// testTimeout is long enough that a slow machine does not change a verdict.
const testTimeout = 10 * time.Minute

func demoFiles(t *testing.T) map[string]string {
	files, demo := map[string]string{}, os.DirFS("../../assets/council")
	names, _ := fs.Glob(demo, "*")
	for _, name := range names {
		text, err := fs.ReadFile(demo, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(text)
	}
	delete(files, "scenarios.yaml")
	return files
}

func TestTheDemoCanAlwaysBeFinishedAndHasFourEndings(t *testing.T) {
	files := demoFiles(t)
	result := explore(t, configOf(files), stagetest.Search{Timeout: testTimeout})
	if summary(result) != "ok" || len(result.Goals) != 5 {
		t.Fatal(result)
	}
	checkScenarios(t, files, result)
}

func TestALockInTheDemoIsReportedInThePlayersTerms(t *testing.T) {
	files := demoFiles(t)
	// The casks give their oil only to a player who has not tried them without the key.
	files["oil.yarn"] = strings.Replace(files["oil.yarn"], "<<elseif $has_key>>", "<<elseif $has_key and not $needs_key>>", 1)
	// The sergeant's falls and the bell only add states here.
	files["sergeant.yaml"] = strings.Replace(files["sergeant.yaml"], "Collision.Begin:", "Shove:", 1)
	files["antechamber.yaml"] = strings.Replace(files["antechamber.yaml"], "        - wait: 1.5s\n", "", 1)
	result := explore(t, configOf(files), stagetest.Search{Timeout: testTimeout})
	if len(result.Findings) != 1 || !result.Complete {
		t.Fatal(result)
	}
	report := result.Findings[0].String()
	for _, want := range []string{`soft-lock: after use casks, the goal "the story ends" can no longer be met`, `choose "Begin"`, "needs_key is true"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %s:\n%s", want, report)
		}
	}
}

func TestTheTextsInAWrittenRouteStayTexts(t *testing.T) {
	for _, word := range []string{"${gold}", "a, b: c #d", "yes", "007"} {
		files := map[string]string{"game.yaml": fmt.Sprintf(`
variables: {open: false, gold: 1}
events: {Said: {word: text}}
goals: {"open: it": open}
start: [Door]
trees:
  Door: [wait_for: {event: Said, when: "event.word == '%s'"}, set: {open: true}]`, word)}
		result := explore(t, configOf(files), stagetest.Search{})
		if !strings.Contains(result.Scenarios, "expect: open") || summary(result) != "ok" {
			t.Errorf("%s: %s\n%s", word, summary(result), result.Scenarios)
		}
		checkScenarios(t, files, result)
	}
}
