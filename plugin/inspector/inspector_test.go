package inspector_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

const keep = `
start: [Quest, Lamp]
variables: {gold: 1, open: false, motto: hello, spot: [0, 0]}
events: {Hit: {damage: int}}
prefabs: {Rat: {scripts: [Guard], shape: {circle: 2}}}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  hall: {at: [0, 10], volume: {box: [80, 80]}}
  sentry: {at: [120, 40], shape: {circle: 8}, body: dynamic, interactable: {range: 20}, variables: {hp: 3}, scripts: [Guard]}
trees:
  Quest:
    do:
      - succeed: {when: gold > 5, log: rich}
      - timeout: 1m
        do: {wait_until: open}
      - emit: Opened
      - wait_for: Break
      - set: {gold: gold % (gold - gold)}
machines:
  Guard:
    states:
      Patrol: {on: {Hit: {when: event.damage > 1, to: Stunned}, Talk: Patrol}}
      Stunned: {defer: [Talk], after: {time: 10s, to: Patrol}}
graphs:
  Lamp:
    nodes:
      opened: {on: Opened}
      price: {query: gold * 7}
      count: {counter: 0}
      tell: {log: "${price.value}"}
    wires: [opened -> count, count -> tell]
sequences:
  Reveal:
    length: 10s
    tracks:
      - subtitles: [{at: 1s, for: 4s, text: Behold}]
      - events: [{at: 6s, do: {log: boom}}]
triggers:
  - {id: Grand, kind: gameplay_event, event: Opened, sequence: Reveal, priority: 5}
  - {id: Plain, kind: gameplay_event, event: Opened, sequence: Reveal}
`

func opened(t *testing.T) *user {
	u := newUser(t, keep, inspector.Options{})
	u.wait(60)
	u.misses("World")
	u.press(ebiten.KeyF1)
	return u
}

func TestAnEntityIsPickedInTheWorldOrFromTheList(t *testing.T) {
	u := opened(t)
	u.sees("hall holds hero")
	sentry := flow.Vec{X: 300 + 2*120, Y: 200 + 2*40}
	u.drag(sentry, sentry)
	u.sees("Following sentry", "Guard: state Patrol")
	u.click("Scripts")
	u.sees("machine Guard on sentry")
	u.misses("Quest")

	u.click("Following sentry", "Filter")
	u.enter("player")
	u.click("World")
	u.sees("Entities")
	u.click("hero")
	u.sees("Following hero", "tagged Player", "inside hall")
	if strings.Count(strings.Join(u.words(), " "), "sentry") != 1 {
		t.Errorf("the filter leaves more than the label in the world: %q", u.words())
	}
}

func TestATreeShowsItsWaitAndItsFailedGate(t *testing.T) {
	u := opened(t)
	u.click("Scripts", "Quest")
	u.sees("log rich [when gold > 5] gate failed (gold = 1)", "wait_until open waiting 1.1s (open = false)", "timeout 1m waiting 1.1s, 58.9s left")

	before := u.find("emit Opened")
	u.drag(flow.Vec{X: 800, Y: 400}, flow.Vec{X: 830, Y: 440})
	if after := u.find("emit Opened"); after.X != before.X+30 || after.Y != before.Y+40 {
		t.Errorf("a drag by 30, 40 moves a step from %v to %v", before, after)
	}
	u.frame(inspector.Input{Cursor: before.Centre(), Wheel: 1})
	if after := u.find("emit Opened"); after.W < 1.1*before.W {
		t.Errorf("the wheel takes a step from %v to %v", before, after)
	}
	if u.click("Fit"); u.find("emit Opened") != before {
		t.Error("Fit does not bring the diagram back")
	}
}

func TestAMachineTakesAnEventThatIsSentByHand(t *testing.T) {
	u := opened(t)
	u.click("sentry", "Events", "Name of an event")
	u.enter("Hti")
	u.sees(`there is no event "Hti"; did you mean "Hit"`)
	u.click("Hti")
	u.enter("Hit")
	u.click("Hit at sentry")
	u.click("damage: int")
	u.enter("gold")
	u.click("Hit at sentry {damage: 1}: discarded by 1")
	u.sees("Guard on sentry discards Hit in state Patrol: the condition event.damage > 1 does not hold")
	u.click("gold")
	u.enter("2")
	u.click("Hit")
	u.enter("Talk")
	u.click("Scripts")
	u.sees("in Stunned for 0.2s", "queue Talk", "last transition Patrol → Stunned, 0.2s ago: on Hit when event.damage > 1", "9.8s left")
}

func TestEditsLeadToAGraphACutsceneAndAnError(t *testing.T) {
	u := opened(t)
	var recording bytes.Buffer
	recorder, err := u.Stage.Record(&recording)
	u.must(err)
	u.click("Variables")
	u.clickBeside("gold")
	u.enter("lots")
	u.sees(`"lots"`)
	for name, text := range map[string]string{"gold": "gold + 2", "motto": "${as typed}", "spot": "[3, 4.5]"} {
		u.clickBeside(name)
		u.enter(text)
	}
	u.click("Add a tag")
	u.enter("Quest.Begun")
	if s := u.Stage; s.Get("gold") != flow.Int(3) || s.Get("motto").Text() != "${as typed}" || s.Get("spot").Vec().Y != 4.5 || !s.Tagged("Quest") {
		t.Errorf("the edits give %v, %v, %v and %v", s.Get("gold"), s.Get("motto"), s.Get("spot"), s.Tagged("Quest"))
	}
	if u.clickBeside("Quest.Begun"); u.Stage.Tagged("Quest") {
		t.Error("the tag stays")
	}
	u.clickBeside("open")

	u.click("Pause", "Step", "Resume", "Scripts", "Lamp")
	u.sees("gold * 7 = 21", "value = 1")
	u.click("Reveal")
	u.sees("plays 0.", "of 10.00s", "by Grand", "subtitles", "Behold", "log boom")
	u.click("Triggers")
	u.sees("Fired 0.", "outranked by Grand, priority 5 against 0")
	u.click("Did not fire")
	u.sees("Quest rechecks wait_until open", "Opened from Quest: heard by 2, refused by 1")

	u.must(u.Stage.Emit("Break"))
	u.wait(1)
	u.click("Problems 1", "game.yaml:18:9: error bad-value")
	u.sees("Quest hears Break")

	u.must(recorder.Stop())
	if _, err := plugin.Replay(&recording, plugin.ReplayOptions{}); err != nil {
		t.Errorf("a recording with edits does not replay: %v", err)
	}
}

func TestPauseStepAndBreak(t *testing.T) {
	u := opened(t)
	u.press(ebiten.KeyF2)
	tick := u.Stage.Tick()
	u.press(ebiten.KeyF3)
	u.click("Step")
	if u.wait(5); u.Stage.Tick() != tick+2 {
		t.Fatalf("two steps lead from tick %d to %d", tick, u.Stage.Tick())
	}
	u.click("Scripts", "Guard", "Stunned", "Break here", "Close")
	if u.Open() || u.Stage.Paused() {
		t.Fatal("Close leaves the inspector open, or the game paused")
	}
	u.must(u.Stage.Emit("Hit", flow.Arg{Name: "damage", Value: flow.Int(5)}))
	tick = u.Stage.Tick()
	if u.wait(5); u.Stage.Tick() != tick+1 {
		t.Fatalf("the breakpoint of tick %d holds at %d", tick+1, u.Stage.Tick())
	}
	u.sees("Breakpoint: Guard on sentry enters state Stunned", "in Stunned for 0.0s")
	if u.click("Resume"); u.Stage.Paused() {
		t.Error("Resume does not")
	}
}

func TestItsPauseIsNoPartOfTheGame(t *testing.T) {
	u := opened(t)
	u.press(ebiten.KeyF2)
	var snapshot plugin.Snapshot
	u.must(u.Stage.Snapshot(&snapshot))
	u.click("Resume")
	if u.must(u.Stage.Rewind(&snapshot)); u.Stage.Paused() {
		t.Error("what was kept during the inspector's pause comes back paused")
	}
	u.Stage.SetPaused(true)
	u.click("Pause", "Step")
	u.sees("the game has paused itself")
	if u.click("Close"); !u.Stage.Paused() {
		t.Error("closing the inspector ends the game's own pause")
	}
}

func TestWhatARewindUndoesIsNotShownAsDone(t *testing.T) {
	u := opened(t)
	var snapshot plugin.Snapshot
	u.must(u.Stage.Snapshot(&snapshot))
	u.must(u.Stage.Set("open", flow.Bool(true)))
	u.must(u.Stage.Emit("Hit", flow.Arg{Name: "damage", Value: flow.Int(5)}))
	u.click("Scripts", "Guard")
	u.sees("last transition")
	u.must(u.Stage.Rewind(&snapshot))
	u.wait(1)
	u.misses("last transition")
	u.click("Triggers")
	u.sees("Fired before the last restore")
}

func TestScrubbingShowsThePastAndLeavesTheGameAlone(t *testing.T) {
	u := opened(t)
	u.must(u.Stage.Set("open", flow.Bool(true)))
	u.must(u.Stage.Emit("Hit", flow.Arg{Name: "damage", Value: flow.Int(5)}))
	u.wait(60)
	u.click("Scripts", "Guard", "Pause")
	u.sees("in Stunned")
	hash := u.Stage.Hash()

	u.drag(flow.Vec{X: 700, Y: 525}, flow.Vec{X: 0, Y: 525})
	u.sees("tick 1, 2.2s back", "in Patrol for 0.0s")
	u.misses("last transition")
	u.click("Step", "Step", "Back", "Triggers")
	u.sees("tick 2, ", "Nothing has asked for it yet")
	u.click("Variables")
	u.clickBeside("open")
	u.sees("false", "The past can only be looked at")
	u.drag(flow.Vec{X: 700, Y: 525}, flow.Vec{X: 959, Y: 525})
	if u.sees("open bool true"); u.Stage.Hash() != hash {
		t.Error("scrubbing has changed the game")
	}
}

func TestHistoryKeepsEachOfTheLastTicks(t *testing.T) {
	u := newUser(t, keep, inspector.Options{History: 100 * time.Millisecond})
	u.wait(20)
	u.must(u.Tick(100)) // more than it keeps passes unseen
	u.wait(20)
	u.press(ebiten.KeyF1)
	u.click("Pause")
	for back := range int64(8) {
		u.click("Back")
		u.sees(fmt.Sprintf("tick %d, ", u.Stage.Tick()-min(back+1, 6)))
	}
}

func TestOnDemandRecordsOnlyWhileOpen(t *testing.T) {
	u := newUser(t, keep, inspector.Options{OnDemand: true, Keys: []ebiten.Key{ebiten.KeyA}})
	for _, want := range []bool{false, true, false} {
		if u.wait(2); (stageparts.Of(u.Stage).Engine.Tracer != nil) != want || u.Open() != want {
			t.Fatalf("it is open: %v; want that and tracing to be %v", u.Open(), want)
		}
		u.press(ebiten.KeyA)
	}
}

func TestACrowdIsShownInBoundedMemory(t *testing.T) {
	u := opened(t)
	for i := range 10_000 {
		_, err := u.Stage.Spawn("Rat", plugin.Placement{At: flow.Vec{X: float64(i%100) * 5, Y: 100 + float64(i/100)*5}})
		u.must(err)
	}
	u.click("Scripts", "Guard", "Next run")
	u.sees("10001", "on Rat#")
	if u.wait(700); len(u.Texts()) > 200 {
		t.Errorf("%d texts are drawn", len(u.Texts()))
	}
	if bytes, moments := u.HistoryBytes(); bytes > 64<<20 || moments < 10 {
		t.Errorf("%d moments take %d bytes", moments, bytes)
	}
}

func TestAnyInputOnAnyScreenAcrossRestoresAndReloads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{960, 540}, {1920, 1080}, {320, 180}, {1, 1}} {
		u := opened(t)
		u.screen = ebiten.NewImage(size[0], size[1])
		var snapshot plugin.Snapshot
		u.must(u.Stage.Snapshot(&snapshot))
		for i := range 500 {
			at := flow.Vec{X: random.Float64() * float64(size[0]), Y: random.Float64() * float64(size[1])}
			if texts := u.Texts(); len(texts) > 0 && size[0] == 960 {
				at = texts[random.IntN(len(texts))].Area.Centre()
			}
			u.frame(inspector.Input{Cursor: at, Down: true, Wheel: float64(random.IntN(3) - 1)})
			u.frame(inspector.Input{Cursor: at, Text: []rune("é\x00"[:2+i%2])})
			u.SetOpen(true)
			switch i % 100 {
			case 20:
				u.must(u.Stage.Set("open", flow.Bool(true)))
			case 40:
				u.must(u.Stage.Do(flow.Despawn{Entity: "sentry"}))
			case 60:
				u.files["game.yaml"].Data = []byte(strings.ReplaceAll(keep, "Lamp", "Light"))
				u.must(u.Stage.Reload(u.files, "."))
			case 99:
				u.files["game.yaml"].Data = []byte(keep)
				u.must(u.Stage.Reload(u.files, "."))
				u.must(u.Stage.Rewind(&snapshot))
			}
			if i%5 == 0 {
				u.Draw(u.screen, u.camera)
			}
		}
		if u.wait(1); size[0] >= 960 {
			u.sees("Scripts")
		}
	}
}
