package preview_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/stage"
)

// randomSequence returns a sequence called Scene, three seconds long, whose holds need no answer.
func randomSequence(r *rand.Rand) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	actor := func() string { return pick("hero", "elder", "guard", "bird") }
	point := func() string { return fmt.Sprintf("[%d, %d]", r.IntN(200), r.IntN(200)) }
	ease := func() string { return pick("linear", "step", "in_out_sine", "out_bounce", "spline") }
	keys := func(fields func() string) string {
		var list []string
		for at := r.IntN(10); at < 30; at += 1 + r.IntN(15) {
			list = append(list, fmt.Sprintf("{at: %dms, %s}", 100*at, fields()))
		}
		return "[" + strings.Join(list, ", ") + "]"
	}
	property := func(name string, value func() string) string {
		return fmt.Sprintf("{property: %s, end: %s, keys: %s}", name, pick("keep", "restore"),
			keys(func() string { return "value: " + value() + ", ease: " + ease() }))
	}
	number := func() string { return fmt.Sprint(r.IntN(90), ".5") }
	event := func() string {
		return pick(
			`do: {set: {gold: "gold + int(random() * 100)"}}`, "do: {emit: Alarm}", "do: {checkpoint: {}}", "do: {log: here}",
			"do: {spawn: {prefab: Bird, at: "+point()+"}}", "do: {despawn: "+actor()+"}", "do: {load: Cave}", "do: {unload: Cave}",
			"do: {tag: {entity: "+actor()+", tag: Marked}}", "do: {teleport: {entity: "+actor()+", to: "+point()+"}}",
			"do: {set: {"+actor()+".glow: "+number()+"}}", `do: {set: {gold: "int(hero_x())"}}`,
			"hold: true, do: {wait: 0.2s}", "hold: true, do: {walk: {entity: "+actor()+", to: "+point()+", speed: 600}}")
	}
	text := "sequences:\n  Wave: {length: 0.5s, roles: {who: required}, tracks: [{animation: [{at: 0s, role: who, clip: wave}]}]}\n" +
		"  Scene:\n    length: 3s\n    blend: {in: 0.4s}\n    freeze: " + pick("true", "false", "false") +
		"\n    roles: {bird: {spawn: Bird, at: [50, 50]}}\n    tracks:\n      - events: " + keys(event) + "\n"
	for range 3 + r.IntN(6) {
		text += "      - " + pick(
			"events: "+keys(event), "events: "+keys(event),
			property(actor()+".position", point), property(actor()+".rotation", number), property(actor()+".glow", number), property("wind", number),
			"camera: "+keys(func() string { return "look: " + pick(actor(), point()) + ", zoom: 2, shake: 1, ease: " + ease() }),
			"subtitles: "+keys(func() string { return `for: 0.5s, text: "${gold} coins"` }),
			"audio: "+keys(func() string { return "for: 1s, clip: gong, fade_in: 0.3s" }),
			"fade: "+keys(func() string { return "value: " + pick("0", "1") }),
			"rumble: "+keys(func() string { return "for: 0.5s" }),
			"sequences: "+keys(func() string { return "play: Wave, with: {who: " + actor() + "}" }),
		) + "\n"
	}
	return text
}

func TestScrubbingShowsWhatPlayingDoesAndLeavesNoMark(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 20))
		script, before := randomSequence(r), r.IntN(5)

		played, pictures, times := newGame(t, script), map[time.Duration]string{}, []time.Duration(nil)
		played.update(before)
		playback, err := played.Play("Scene")
		played.must(err)
		for played.update(1); playback.Status() == flow.Waiting; played.update(1) {
			if at := playback.Time(); pictures[at] == "" {
				pictures[at], times = played.picture(), append(times, at)
			}
		}

		g, twin := newGame(t, script), newGame(t, script)
		g.update(before)
		twin.update(before)
		marks := g.marks()
		p, err := preview.Open(g, preview.Request{Sequence: "Scene"})
		g.must(err)
		var snapshot stage.Snapshot
		for range 25 {
			at := times[r.IntN(len(times))]
			p.Seek(at)
			g.update(1)
			if seed%3 == 0 {
				g.must(g.Snapshot(&snapshot))
			}
			if got := g.picture(); got != pictures[at] {
				t.Fatalf("seed %d: at %v the preview shows\n%s\nand playing\n%s\n%s", seed, at, got, pictures[at], script)
			}
		}
		p.Close()
		if seed%3 == 0 {
			delete(g.calls, "keep") // by the game's own snapshots
		}
		if got := g.marks(); got != marks {
			t.Fatalf("seed %d: after a preview the game is\n%s\nand it was\n%s\n%s", seed, got, marks, script)
		}
		for _, each := range []*game{g, twin} {
			_, err = each.Play("Scene")
			each.must(err)
			each.update(100)
		}
		if g.Hash() != twin.Hash() || g.picture() != twin.picture() {
			t.Fatalf("seed %d: a game goes on differently after a preview:\n%s\n%s", seed, g.picture(), twin.picture())
		}
	}
}
