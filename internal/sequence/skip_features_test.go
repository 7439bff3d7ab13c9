package sequence_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// feast is a cutscene that uses a conversation, a quest, lists, a property, `when`, markers and sub-sequences.
const feast = `
enums: {Item: [herb, key]}
variables:
  bag: {type: list of Item, value: []}
  gold: 0
events: {Thanked: {}, Died: {}}
prefabs: {Rat: {tags: [Vermin], scripts: [Rat]}}
entities:
  boss: {at: [0, 0], scripts: [Temper]}
  cook: {at: [0, 50]}
start: [Herbs, Count, Watch]
machines:
  Herbs:
    quest: Three herbs
    states:
      Find: {journal: "Pick (${count(bag, 'herb')})", when: {if: "count(bag, 'herb') >= 3", to: Return}}
      Return: {journal: Go back, enter: {log: "return ${gold}"}, on: {Thanked: end}}
  Temper:
    states:
      Calm: {when: {if: self.glow > 6.1, to: Angry}}
      Angry: {enter: [{log: angry}, {set: {bag: "append(bag, 'key')"}}], when: {if: self.glow < 2.1, to: Calm}}
trees:
  Rat: {do: [{emit: {event: Died, to: self}}, {despawn: self}]}
  Count: {do: {while: true, do: [{wait_for: {event: Died, tagged: Vermin}}, {set: {gold: gold + 1}}]}}
  Watch:
    do:
      - wait_until: quest('Herbs') == 'done'
      - log: "done ${len(bag)} ${visited('Toast')}"
sequences:
  Feast:
    length: 0.5s
    markers: {toast: 0.2s}
    tracks:
      - {property: boss.glow, keys: [{at: 0.1s, value: 9}, {at: toast, value: 0}]}
      - sequences: [{at: 0.05s, play: Serve, speed: 2}, {at: toast + 0.1s, play: Serve}]
      - events:
          - {at: 0.1s, do: {each: {in: bag}, as: item, do: [{log: "has ${item}"}, {spawn: {prefab: Rat}}]}}
          - {at: toast, hold: true, do: [{run: Toast}, {log: "after ${gold} ${quest('Herbs')}"}]}
          - {at: toast + 0.2s, do: {emit: Thanked}}
          - {at: 0.5s, do: {log: "end ${quest('Herbs')} ${len(bag)} ${gold} ${boss.glow} ${position(cook).x}"}}
  Serve:
    length: 0.1s
    tracks:
      - events:
          - {at: 0s, do: {set: {bag: "append(bag, 'herb')"}}}
          - {at: 0.1s, hold: true, do: [{say: {who: cook, text: Soup!, for: 50ms}}, {walk: {entity: cook, to: "position(cook) + vec(4, 0)", speed: 60}}]}
`

const feastTalk = `title: Toast
---
Odo: To the harvest!
<<set $gold += 10>>
<<wait 0.05>>
<<detour Gift>>
<<once>>
Odo: And to you.
<<endonce>>
=> Odo: Cheers.
=> Odo: Health!
<<pour>>
<<jump Bye>>
===
title: Gift
---
Odo: Take {$gold}.
<<run Pick>>
===
title: Bye
---
<<set $gold *= 2>>
Odo: Good night.
===
`

// playFeast returns the log of the feast, and how long it took. The game cannot skip pouring, which takes three ticks.
func playFeast(t *testing.T, skipAt int, restoring bool) (log string, ticks int) {
	var world *ecs.World
	var pouring plugin.Call
	var poured int64
	w, err := stagetest.New(stagetest.Config{
		FS: fstest.MapFS{
			"feast.yaml": {Data: []byte(feast)}, "talk.yarn": {Data: []byte(feastTalk)},
			"pick.yaml": {Data: []byte(`trees: {Pick: {do: {set: {bag: "append(append(bag, 'herb'), 'herb')"}}}}`)},
		},
		Root: ".", RestoreEveryTick: restoring,
		Setup: func(w *stagetest.World) {
			world = w.ECS
			plugin.Property(w.Stage, "glow", func(l *lamp) *float32 { return &l.Glow })
			plugin.Action(w.Stage, "pour", func(c plugin.Call, _ struct{}) flow.Status {
				pouring = c
				if !c.Resumed() {
					poured = w.Stage.Tick() + 3
				}
				return flow.Waiting
			}, plugin.Waits())
		},
		Options: plugin.Options{Quiet: true, Dress: func(made plugin.Made) { world.Add(made.Entity, ecs.ComponentID[lamp](world)) }},
	})
	check := func(errors ...error) {
		for _, err := range errors {
			if err != nil {
				t.Fatalf("skipping at %d: %v", skipAt, err)
			}
		}
	}
	check(err)
	check(w.Tick(1))
	_, err = w.Stage.Play("Feast")
	check(err, w.Tick(1))
	for lineTicks := 0; w.Stage.InputLocked() && ticks < 1000; ticks++ {
		if ticks == skipAt && !w.Stage.Skip() {
			t.Fatalf("a skip at %d is refused", skipAt)
		}
		if w.Stage.Tick() >= poured {
			pouring.Complete()
		}
		lineTicks++
		if w.Stage.Frame().Line.ID == 0 {
			lineTicks = 0
		} else if lineTicks%4 == 0 {
			w.Stage.Answer(0)
		}
		check(w.Tick(1))
	}
	check(w.Tick(3), w.Diagnostics.Err())
	return strings.Join(w.TakeLog(), "\n") + fmt.Sprint("\n", w.Stage.Quests()), ticks
}

func TestASkipEqualsWatchingWithConversationsQuestsAndProperties(t *testing.T) {
	watched, length := playFeast(t, -1, false)
	for _, want := range []string{"angry", "has key", "return", "done", "end done"} {
		if !strings.Contains(watched, want) {
			t.Fatalf("watching gives no %q:\n%s", want, watched)
		}
	}
	for skipAt := range length {
		got, ticks := playFeast(t, skipAt, skipAt%3 == 0)
		if got != watched || ticks > skipAt+8 {
			t.Fatalf("a skip at %d ends at %d with\n%s\nand watching gives\n%s", skipAt, ticks, got, watched)
		}
	}
}

func TestASkipTakesTheLinesThatItsOwnWaitsBehindInTheirTurn(t *testing.T) {
	const project = `
trees:
  Gossip: {do: [{say: Psst.}, {say: Listen.}, {log: gossip}]}
  Question: {do: {ask: {text: Tea?, options: [{text: Aye, do: {log: tea}}]}}}
variables: {other: Gossip}
sequences:
  Scene:
    tracks:
      - events:
          - {at: 0.1s, do: {launch: "${other}"}}
          - {at: 0.2s, hold: true, do: [{say: Quiet!}, {log: quiet}]}
`
	for other, want := range map[string]string{"Gossip": "gossip quiet, up: ", "Question": ", up: Tea?"} {
		g := load(t, project)
		g.must(g.Set("other", flow.Text(other)))
		g.play("Scene").Skip()
		g.tick(2)
		equal(t, other, strings.Join(g.TakeLog(), " ")+", up: "+g.Frame().Line.Text, want)
	}
}
