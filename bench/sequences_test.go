package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// listed joins so many items, each made from a format in which %[1]d is its number.
func listed(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format+"%[2]s", i+1, "")
	}
	return strings.Join(items, ", ")
}

const counted = "{set: {n: n + 1}}"

// sceneShapes returns sequences called Scene that are large in one way each, and count n up to their size.
// At a tick rate of 1, a key's time is its tick.
func sceneShapes(size int) [][2]string {
	keys := "{events: [" + listed(size, "{at: %[1]d, do: "+counted+"}") + "]}"
	tracks := listed(size, fmt.Sprintf("{property: v%%[1]d, keys: [{at: %d, value: 1}]}", size))
	variables := "variables: {" + listed(size, "v%[1]d: 0.0") + "}, "
	part := "\n  Part: {variables: {v: 0.0}, tracks: [{property: v, keys: [{at: 1, value: 1}]}, {events: [{at: 1, do: " + counted + "}]}]}"
	shown := func(kind, fields string) string {
		return "{" + kind + ": [" + listed(size, "{at: %[1]d, "+fields+"}") + "]}"
	}
	return [][2]string{
		{"keys", "{tracks: [" + keys + "]}"},
		{"keys-at-once", "{tracks: [{events: [" + listed(size, "{at: 1, do: "+counted+"}") + "]}]}"},
		{"holds", "{tracks: [{events: [" + listed(size, "{at: %[1]d, hold: true, do: [{wait: 1}, "+counted+"]}") + "]}]}"},
		{"curve", "{variables: {v: 0.0}, tracks: [{property: v, keys: [" + listed(size, "{at: %[1]d, value: %[1]d, ease: spline}") + "]}, " + keys + "]}"},
		{"tracks", "{" + variables + "tracks: [" + tracks + ", " + keys + "]}"},
		{"parts", "{tracks: [{sequences: [" + listed(size, "{at: %[1]d, play: Part}") + "]}]}" + part},
		{"parts-at-once", "{tracks: [{sequences: [" + listed(size, "{at: 1, play: Part}") + "]}]}" + part},
		{"scenery", "{tracks: [" + strings.Join([]string{
			keys, shown("subtitles", "text: Hello"), shown("audio", "for: 2, clip: gong"), shown("animation", "role: hero, clip: bow"),
			shown("camera", "zoom: 2"), shown("rumble", "for: 1"),
		}, ", ") + "]}"},
	}
}

func sceneStage(b *testing.B, script string, size int) *crowd {
	return newCrowd(b, "settings: {tick_rate: 1}\nvariables: {n: 0}\nentities: {hero: {}}\n"+script, size, true, func(s *plugin.Stage) {
		plugin.Track(s, "rumble", func(cinematics.Cue, struct{}) {})
	})
}

// timeItems reports the time for each of so many items, which one op must count.
func timeItems(b *testing.B, c *crowd, items int, op func()) {
	for b.Loop() {
		check(b, c.Set("n", flow.Int(0)))
		if op(); c.Get("n").Int() != int64(items) {
			b.Fatalf("it came to %v of %d", c.Get("n"), items)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*items), "ns/item")
}

// finish shows frames until a sequence has ended.
func (c *crowd) finish(b *testing.B, p plugin.Playback) {
	for p.Status() == flow.Waiting {
		check(b, c.Update())
		c.Frame()
	}
}

// One op plays a sequence from start to end. The time for each item should not grow with their number, other than
// where all the tracks are watched in every tick.
func BenchmarkScene(b *testing.B) {
	for _, size := range []int{100, 5000} {
		for _, shape := range sceneShapes(size) {
			for _, way := range []string{"watch", "skip", "seek"} {
				b.Run(fmt.Sprintf("%s/%s-%d/impl=stagecraft", shape[0], way, size), func(b *testing.B) {
					c := sceneStage(b, "sequences:\n  Scene: "+shape[1], 0)
					timeItems(b, c, size, func() {
						p, err := c.Play("Scene")
						switch check(b, err); way {
						case "skip":
							p.Skip()
						case "seek":
							p.Seek(time.Hour * 9)
							check(b, c.Update())
							p.Stop()
							check(b, c.Set("n", flow.Int(int64(size)+c.Get("n").Int()))) // a seek fires nothing
						}
						c.finish(b, p)
					})
				})
			}
		}
	}
}

// One op asks for so many sequences, lines or triggers at once, and works them all off.
func BenchmarkRequests(b *testing.B) {
	const key = "tracks: [{events: [{at: 1, do: " + counted + "}]}]"
	for _, size := range []int{100, 5000} {
		run := func(name, script string, op func(b *testing.B, c *crowd)) {
			b.Run(fmt.Sprintf("%s-%d/impl=stagecraft", name, size), func(b *testing.B) {
				c := sceneStage(b, script, size)
				timeItems(b, c, size, func() {
					op(b, c)
					for c.Get("n").Int() < int64(size) {
						check(b, c.Update())
						if c.Frame().Line.ID != 0 {
							c.Answer(0)
						}
					}
				})
			})
		}
		launch := func(b *testing.B, c *crowd) { c.launch(b, "It") }
		run("cutscenes", "sequences: {It: {"+key+"}}", launch)
		run("ambient", "sequences: {It: {ambient: true, blend: {out: 1}, "+key+"}}", launch)
		run("lines", "trees: {It: {do: [{say: Hello}, "+counted+"]}}", launch)
		own := "sequences: {" + listed(size, "S%[1]d: {"+key+"}") + "}\n"
		run("triggers", own+"triggers: ["+listed(size, "{id: T%[1]d, kind: gameplay_event, event: E%[1]d, sequence: S%[1]d, priority: %[1]d}")+"]",
			func(b *testing.B, c *crowd) {
				for i := range size {
					check(b, c.Emit(fmt.Sprint("E", i+1)))
				}
			})
		run("rivals", "sequences: {It: {tracks: [{events: [{at: 0, do: {set: {n: "+fmt.Sprint(size)+"}}}]}], length: 1}}\ntriggers: ["+
			listed(size, "{id: T%[1]d, kind: gameplay_event, event: Go, sequence: It, priority: %[1]d, when: n < %[1]d}")+"]",
			func(b *testing.B, c *crowd) {
				check(b, c.Update())
				check(b, c.Emit("Go"))
			})
		run("controls", "sequences: {It: {ambient: true, "+key+"}, Tide: {ambient: true, loop: true}}\n"+
			"trees: {Pause: {do: {playback: {sequence: Tide, pause: true}}}}",
			func(b *testing.B, c *crowd) {
				if c.launch(b, "It"); !c.On(c.entities[0]).Running("Tide") {
					_, err := c.On(c.entities[0]).Play("Tide")
					check(b, err)
				}
				for range size {
					_, err := c.Launch("Pause")
					check(b, err)
				}
			})
	}
}
