package bench

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin"
)

// patchShapes returns projects that are large in one way each, with a mark where an edit changes them all through.
func patchShapes(size int) [][2]string {
	scene := func(tracks string) string {
		return "start: [It]\nsequences:\n  Part: {length: 99999}\n  It: {length: 99999, variables: {n: 0}, tracks: [" + tracks + "]}"
	}
	tree := func(body string) string { return "start: [It]\ntrees: {It: {" + body + "}}" }
	return [][2]string{
		{"keys", scene("{events: [" + listed(size, "{at: %[1]d + EDIT, do: {set: {n: %[1]d}}}") + "]}")},
		{"twin-keys", scene("{events: [" + listed(size, "{at: %[1]d + EDIT, do: {set: {n: 1}}}") + "]}")},
		{"parts", scene("{sequences: [" + listed(size, "{at: EDIT, play: Part, offset: %[1]d}") + "]}")},
		{"tracks", "variables: {" + listed(size, "v%[1]d: 0.0") + "}\n" + scene(listed(size, "{property: v%[1]d, keys: [{at: 999 + EDIT, value: 1}]}"))},
		{"steps", tree("do: [{wait: 9999}, " + listed(size, "{log: 'EDIT %[1]d'}") + "]")},
		{"branches", tree("do: {parallel: [" + listed(size, "[{wait: 999%[1]d}, {log: EDIT}]") + "]}")},
		{"locals", tree("variables: {" + listed(size, "vEDIT_%[1]d: 0") + "}, do: {wait: 9999}")},
		{"entity-variables", "entities: {hero: {variables: {" + listed(size, "v%[1]d: EDIT") + "}}}\n" + tree("do: {wait: 9999}")},
		{"tags", "entities: {hero: {tags: [" + listed(size, "TEDIT.%[1]d") + "]}}\n" + tree("do: {wait: 9999}")},
		{"scripts", "start: [It, " + listed(size, "T%[1]d") + "]\ntrees: {It: {do: {wait: 9999}}, " + listed(size, "T%[1]d: {do: [{wait: 9999}, {log: EDIT}]}") + "}"},
	}
}

// One op saves a game, and restores it into one whose scripts were edited.
func BenchmarkPatch(b *testing.B) {
	for _, size := range []int{100, 5000} {
		for _, shape := range patchShapes(size) {
			b.Run(fmt.Sprintf("%s-%d/impl=stagecraft", shape[0], size), func(b *testing.B) {
				version := func(edit string) string {
					return "settings: {tick_rate: 1}\n" + strings.ReplaceAll(shape[1], "EDIT", edit)
				}
				played, patched := newCrowd(b, version("1"), 0, true, nil), newCrowd(b, version("1"), 0, true, nil)
				for range 50 {
					check(b, played.Update())
				}
				check(b, patched.Reload(fstest.MapFS{"bench.yaml": {Data: []byte(version("9"))}}, "bench.yaml"))
				var data bytes.Buffer
				for b.Loop() {
					check(b, played.Save(&data))
					check(b, patched.Restore(&data))
				}
				if !patched.Running("It") || patched.Tick() != played.Tick() {
					b.Fatal("it does not go on")
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/item")
			})
		}
	}
}

// One op takes a snapshot of so many sequences that animate a component, rewinds to it, and plays a tick.
func BenchmarkRewindSequences(b *testing.B) {
	b.Run("component/impl=stagecraft", func(b *testing.B) {
		c, _ := pulsingCrowd(b, "glow", true)
		var snapshot plugin.Snapshot
		b.ReportAllocs()
		for b.Loop() {
			check(b, c.Snapshot(&snapshot))
			check(b, c.Rewind(&snapshot))
			check(b, c.Update())
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*channels), "ns/item")
	})
}
