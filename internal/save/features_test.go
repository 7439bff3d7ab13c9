package save_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// These games are saved after 30 ticks, and play 120 more after the patch.
func TestPatchesToListsQuestsAndQuestions(t *testing.T) {
	const basket = `
variables: {bag: {type: list of text, value: [a, b, c]}}
start: [Eat]
trees:
  Eat: {do: [{each: {in: bag}, as: item, do: [{log: "got-${item}"}, {wait: 0.3s}, {log: "ate-${item}"}]}, {log: full}]}
`
	const quest = `
variables: {herbs: 3}
start: [Herbs, Later]
machines:
  Herbs:
    quest: Three herbs
    states:
      Find: {when: {if: herbs >= 3, to: Return}}
      Return: {enter: {log: paid}, after: {time: 0.1s, to: end}}
trees: {Later: {do: [{wait: 1s}, {log: "${quest('Herbs')}"}]}}
`
	const question = `
start: [Talk]
trees:
  Talk:
    do:
      - log: hello
      - ask: {text: Tea?, timeout: 9s, default: nay, options: [{text: Aye, id: aye, do: {log: tea}}, {text: Nay, id: nay, do: {log: none}}]}
`
	const stopped = `
start: [Main, Stopper]
trees:
  Main: {do: [{log: a}, {succeed: {run: Side}}, {log: b}]}
  Side: {do: {wait: 9s}}
  Stopper: {do: [{wait: 0.6s}, {stop: Side}]}
`
	const scene = `
start: [Scene]
sequences:
  Scene:
    length: 1.5s
    markers: {gift: 0.2s}
    tracks:
      - events: [{at: gift, do: {log: gift}}, {at: 0.4s, hold: true, do: [{log: bow}, {wait: 0.5s}, {log: rise}]}, {at: 1s, do: {log: bye}}]
`
	for _, c := range []struct {
		name, script string
		edits        []string
		want         string
	}{
		{"a list changed under its loop", basket, []string{"[a, b, c]", "[x]"}, "ate-b got-c ate-c full"},
		{"a loop's item renamed", basket, []string{"as: item", "as: food", "got-${item}", "got-${food}", "ate-${item}", "ate-${food}"}, "ate-b got-c ate-c full"},
		{"a loop's body extracted", basket, []string{
			"do: [{log: \"got", "do: {run: {script: Bite, with: {item: '${item}'}}}}, {log: full}]}\n  Bite: {inputs: {item: text}, do: [{log: \"got", "]}, {log: full}]}\n", "]}\n",
		}, "ate-b got-c ate-c full"},
		{"a loop over a list extracted", basket, []string{"Eat: {do: [", "Eat: {do: {run: Meal}}\n  Meal: {do: ["}, "ate-b got-c ate-c full"},
		{"a finished quest renamed", quest, []string{"[Herbs,", "[Plants,", "  Herbs:", "  Plants:", "'Herbs'", "'Plants'"}, "done"},
		{"a finished quest given a state", quest, []string{"to: end}}", "to: Rest}}\n      Rest: {enter: {log: rest}}"}, "done"},
		{"a question's time cut", question, []string{"9s", "2.2s"}, "none"},
		{"a question's default changed", question, []string{"9s", "2s", "default: nay", "default: aye"}, "tea"},
		{"a question extracted", question, []string{"9s", "2.2s", "    do:\n", "    do: {run: Offer}\n  Offer:\n    do:\n"}, "none"},
		{"a call extracted", stopped, []string{"Main: {do: [", "Main: {do: {run: Part}}\n  Part: {do: ["}, "b"},
		{"a marker moved past the playhead", scene, []string{"gift: 0.2s", "gift: 1.2s"}, "rise bye"},
		{"a hold key extracted", scene, []string{"do: [{log: bow}, {wait: 0.5s}, {log: rise}]", "do: {run: Bow}", "sequences:", "trees: {Bow: {do: [{log: bow}, {wait: 0.5s}, {log: rise}]}}\nsequences:"}, "rise bye"},
		{"a fired key moved to a sub-sequence", scene, []string{
			"{at: gift, do: {log: gift}}, ", "", "    tracks:\n", "    tracks:\n      - sequences: [{at: 0s, play: Part}]\n",
			"sequences:\n  Scene", "sequences:\n  Part: {length: 1s, tracks: [{events: [{at: 0.2s, do: {log: gift}}]}]}\n  Scene",
		}, "rise bye"},
	} {
		t.Run(c.name, func(t *testing.T) {
			bothWays(t, c.script, 30, c.edits, func(t *testing.T, w *stagetest.World) {
				must(t, w.Tick(120))
				logged(t, w, c.want)
				reported(t, w)
			})
		})
	}
}

func TestKeepConvertsBetweenBytesAndOtherNumbers(t *testing.T) {
	type before struct {
		Ranks  []uint8
		Levels []float64
		Same   [2]uint8
	}
	type after struct {
		Ranks  []int
		Levels []uint8
		Same   [2]uint8
	}
	var got after
	old := game(t, "variables: {a: 1}", 0, func(s *plugin.Stage) {
		plugin.Keep(s, "skills", func() before { return before{[]uint8{4, 200}, []float64{1, 2}, [2]uint8{5, 6}} }, func(before) {})
	})
	patched := game(t, "variables: {a: 1}", 0, func(s *plugin.Stage) {
		plugin.Keep(s, "skills", func() after { return got }, func(saved after) { got = saved })
	})
	must(t, patched.Stage.Restore(saved(t, old.Stage)))
	if fmt.Sprint(got) != "{[4 200] [1 2] [5 6]}" {
		t.Errorf("got %v", got)
	}
}

func TestALongTreeCanBeSplitIntoMany(t *testing.T) {
	var whole, calls, parts []string
	for i := range 300 {
		steps := fmt.Sprintf("{log: a%d}, {wait_for: Go}, {log: b%[1]d}", i)
		whole, calls = append(whole, steps), append(calls, fmt.Sprintf("{run: P%d}", i))
		parts = append(parts, fmt.Sprintf("  P%d: {do: [%s]}\n", i, steps))
	}
	versions := []string{tree(strings.Join(whole, ", ")), tree(strings.Join(calls, ", ")) + strings.Join(parts, "")}
	w := game(t, versions[0], 1)
	for i := range 4 {
		w.TakeLog()
		must(t, w.Stage.Reload(files(versions[1-i%2]), "game.yaml"), w.Stage.Emit("Go"), w.Tick(1))
		logged(t, w, fmt.Sprintf("b%d a%d", i, i+1))
	}
}
