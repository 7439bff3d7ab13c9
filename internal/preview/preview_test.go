package preview_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/stage"
)

const scene = `
sequences:
  Scene:
    length: 4s
    roles: {bird: {spawn: Bird, at: [50, 50]}}
    tracks:
      - {property: hero.position, keys: [{at: 2s, value: [203, 4]}]}
      - {property: hero.glow, keys: [{at: 2s, value: 1.25}]}
      - {property: bird.glow, keys: [{at: 2s, value: 1.5}]}
      - events:
          - {at: 0.5s, do: [{set: {gold: 5}}, {despawn: elder}, {checkpoint: {}}]}
`

func (g *game) open(request preview.Request, at time.Duration) *preview.Preview {
	g.t.Helper()
	if request.Sequence == "" {
		request.Sequence = "Scene"
	}
	p, err := preview.Open(g, request)
	g.must(err)
	if !p.Seek(at) {
		g.t.Fatal("the preview has not arrived")
	}
	return p
}

func (g *game) saved() []byte {
	var data bytes.Buffer
	g.must(g.Save(&data))
	return data.Bytes()
}

func TestASaveDuringAPreviewHoldsTheGameAndNotThePreview(t *testing.T) {
	g := newGame(t, scene)
	g.update(2)
	want := g.saved()
	p := g.open(preview.Request{}, time.Second)
	shown := g.picture()
	if g.hero.at.X != 103 || g.hero.glow != 0.75 || g.Get("gold").Int() != 5 {
		t.Fatalf("the preview shows %s", shown)
	}
	if !bytes.Equal(g.saved(), want) {
		t.Error("the save differs from one made before the preview")
	}
	if got := g.picture(); got != shown || p.Outdated() {
		t.Errorf("after the save the preview shows\n%s\nand not\n%s", got, shown)
	}
	p.Close()
	if !bytes.Equal(g.saved(), want) {
		t.Error("the save differs after the preview")
	}
}

func TestWhatTheGameDoesDuringAPreviewIsKept(t *testing.T) {
	g := newGame(t, scene)
	g.update(2)
	p := g.open(preview.Request{}, time.Second)
	g.must(g.Set("gold", flow.Int(70)))
	g.must(g.Emit("Alarm"))
	g.must(g.On(g.hero).Teleport(flow.Vec{X: 9}))
	p.Seek(2 * time.Second)
	bird, err := g.Spawn("Bird", stage.Placement{At: flow.Vec{X: 1}})
	g.must(err)
	if !p.Outdated() {
		t.Error("the preview does not know that it lacks an entity")
	}
	p.Close()
	g.update(1)
	if g.Get("gold").Int() != 70 || g.calls["subscriber"] != 1 || g.hero.at.X != 9 || bird.removed || len(g.things) != 4 {
		t.Errorf("the game is\n%s", g.marks())
	}
}

func TestARecordingKnowsNothingOfAPreview(t *testing.T) {
	record := func(previews bool) []byte {
		g := newGame(t, scene)
		var data bytes.Buffer
		recording, err := g.Record(&data)
		g.must(err)
		g.update(2)
		if previews {
			p := g.open(preview.Request{}, time.Second)
			g.update(3)
			p.Close()
		}
		g.update(2)
		g.must(recording.Stop())
		return data.Bytes()
	}
	if !bytes.Equal(record(true), record(false)) {
		t.Error("the recordings differ")
	}
}

func TestDressCannotChangeTheGameFromAPreview(t *testing.T) {
	g := newGame(t, scene)
	g.update(2)
	marks := g.marks()
	g.dress = func(m stage.Made[*thing]) {
		g.must(m.Tag("Marked"))
		_, spawned := g.Spawn("Bird", stage.Placement{})
		for _, err := range []error{spawned, g.Set("gold", flow.Int(1)), g.Emit("Alarm"), g.Save(new(bytes.Buffer))} {
			if err == nil {
				t.Error("Dress has changed the game")
			}
		}
	}
	p := g.open(preview.Request{}, 0)
	if !g.OnID(p.Actor("bird")).Tagged("Marked") {
		t.Error("Dress could not change its own entity")
	}
	p.Close()
	if got := g.marks(); got != marks {
		t.Errorf("the game is\n%s\nand was\n%s", got, marks)
	}
}

func TestAReloadOrARestoreTakesThePreviewOutFirst(t *testing.T) {
	g := newGame(t, scene)
	g.update(2)
	picture, save := g.picture(), g.saved()
	for name, change := range map[string]func() error{
		"reload":  func() error { return g.Reload(files(strings.Replace(scene, "4s", "5s", 1)), ".") },
		"restore": func() error { return g.Restore(bytes.NewReader(save)) },
	} {
		p := g.open(preview.Request{}, time.Second)
		g.must(change())
		if !p.Outdated() || g.Previewing() || g.picture() != picture {
			t.Errorf("after a %s the game shows\n%s", name, g.picture())
		}
		p.Close()
	}
}

const talk = `
sequences:
  Scene:
    length: 3s
    tracks:
      - events:
          - at: 1s
            hold: true
            do:
              - say: Halt.
              - ask:
                  text: Pay?
                  options: [{text: "Yes", do: {set: {gold: 1}}}, {text: "No", do: {set: {gold: 2}}}]
          - {at: 2s, hold: true, do: [{wait_for: Alarm}, {set: {wind: 4}}]}
`

func TestThePreviewAnswersLinesAndGivesUpWaitingForTheGame(t *testing.T) {
	g := newGame(t, talk)
	p := g.open(preview.Request{}, time.Second)
	if g.Frame().Line.Text != "Halt." || g.Answer(0) || g.Skip() {
		t.Errorf("at the key the line is %q, or the game could answer or skip", g.Frame().Line.Text)
	}
	p.Step(150)
	if choice := p.Choice(); choice.Number != 0 || len(choice.Options) != 2 || p.Time() != time.Second {
		t.Errorf("within the hold, at %v, the choice is %+v", p.Time(), choice)
	}
	p.Seek(time.Minute)
	if g.Get("gold").Int() != 1 || g.Get("wind").Float() != 4 || !strings.Contains(p.Problem(), "wait_for") {
		t.Errorf("at the end: %s, with the problem %q", g.picture(), p.Problem())
	}
	if !p.AtEnd() || p.Time() != 3*time.Second || g.Frame().Cutscene != "Scene" {
		t.Errorf("the preview ends at %v, in the cutscene %q", p.Time(), g.Frame().Cutscene)
	}
	p.Close()
	g.open(preview.Request{Answers: map[int]int{0: 1}}, 1500*time.Millisecond)
	if g.Get("gold").Int() != 2 {
		t.Error("the preview did not give the answer that was chosen")
	}
}

func TestAPreviewBeginsWhileTheSequencePlaysAndALineIsUp(t *testing.T) {
	g := newGame(t, talk)
	playback, err := g.Play("Scene")
	g.must(err)
	g.update(70)
	marks := g.marks()
	p := g.open(preview.Request{}, 500*time.Millisecond)
	if g.Frame().Line.ID != 0 || g.Frame().Cutscene != "Scene" {
		t.Errorf("the preview shows\n%s", g.picture())
	}
	p.Close()
	if g.marks() != marks || playback.Status() != flow.Waiting || !g.Answer(0) {
		t.Errorf("the game is\n%s\nand was\n%s", g.marks(), marks)
	}
}

func TestCasting(t *testing.T) {
	g := newGame(t, `
sequences:
  Scene:
    roles: {lead: required, flier: bat, ghost: "self"}
    tracks: [{property: lead.position, keys: [{at: 0s, value: [1, 1]}, {at: 1s, value: [2, 2]}]}]
`)
	marks := g.marks()
	elder, _ := g.Named("elder")
	heroID, elderID := g.On(g.hero).ID(), g.On(elder).ID()
	_, err := preview.Open(g, preview.Request{Sequence: "Scene", Lead: heroID})
	if err == nil || !strings.Contains(err.Error(), "nobody plays its role ghost") || g.marks() != marks {
		t.Fatalf("without an actor: %v\n%s", err, g.marks())
	}
	p := g.open(preview.Request{Lead: heroID, Cast: map[string]flow.EntityID{preview.Self: elderID}}, 0)
	if g.hero.at.X != 1 || p.Actor("ghost") != elderID || !g.LevelLoaded("Cave") || g.OnID(p.Actor("flier")).Name() != "bat" {
		t.Errorf("the preview shows\n%s", g.picture())
	}
	p.Close()
	g.open(preview.Request{Lead: heroID, Cast: map[string]flow.EntityID{"lead": elderID, "ghost": heroID}}, 0)
	if g.hero.at.X != 3 || elder.at.X != 1 {
		t.Errorf("with the elder in the lead the preview shows\n%s", g.picture())
	}
}

func TestASequenceThatNeverEndsDoesNotHangThePreview(t *testing.T) {
	for _, steps := range []string{"hold: true, do: {while: true, do: [{wait: 1s}]}", "do: {playback: {seek: 0s}}"} {
		g := newGame(t, "sequences: {Scene: {length: 2s, tracks: [{events: [{at: 1s, "+steps+"}]}]}}")
		p := g.open(preview.Request{}, 0)
		for !p.Seek(2 * time.Second) {
		}
		if p.Time() > time.Second || p.Problem() == "" {
			t.Errorf("%s: the preview ends at %v, with the problem %q", steps, p.Time(), p.Problem())
		}
	}
}

func TestThePreviewShowsTheQuestionOfAChoice(t *testing.T) {
	g := newGame(t, `
sequences:
  Scene:
    length: 2s
    tracks:
      - events:
          - {at: 1s, hold: true, do: [say: {text: "Pay ${1 + 2}?", tags: [lastline]}, ask: {options: [Pay, Leave]}]}`)
	g.open(preview.Request{}, time.Second).Step(150)
	if line := g.Frame().Line; len(line.Choices) != 2 || line.Previous.Text != "Pay 3?" {
		t.Errorf("the choices %q have the question %q", line.Choices, line.Previous.Text)
	}
}
