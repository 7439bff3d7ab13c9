//go:build !js

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

// placedGraph returns a graph of chains that stand one below the other, five nodes to a chain.
func placedGraph(count int) string {
	var nodes, wires, layout strings.Builder
	for i := range count {
		if i%5 == 0 {
			fmt.Fprintf(&nodes, "      n%d: {on: Ping}\n", i)
		} else {
			fmt.Fprintf(&nodes, "      n%d: {log: Pong}\n", i)
			fmt.Fprintf(&wires, "      - n%d -> n%d\n", i-1, i)
		}
		fmt.Fprintf(&layout, "      n%d: [%d, %d]\n", i, i%5*200, i/5*120)
	}
	return fmt.Sprintf("events: {Ping: {}}\nstart: [Big]\ngraphs:\n  Big:\n    nodes:\n%s    wires:\n%s    layout:\n%s", &nodes, &wires, &layout)
}

// keyedSequence returns a sequence of five tracks that lasts a minute, with keys spread evenly over all but its start.
// Its actor crosses the picture.
func keyedSequence(count int) string {
	var text strings.Builder
	text.WriteString("entities: {hero: {}}\nsequences:\n  Big:\n    length: 60s\n    tracks:\n")
	for _, track := range [][2]string{
		{"camera:", "zoom: 1.%d, ease: in_out_sine"}, {"fade:", "value: 0.%d"}, {"subtitles:", "text: Line %d."},
		{"property: hero.position\n        keys:", "value: [%d, 200]"}, {"events:", "do: {log: beat %d}"},
	} {
		fmt.Fprintf(&text, "      - %s\n", track[0])
		for i := range count / 5 {
			at := min(i, 1) * (2000 + i*58_000/(count/5))
			fmt.Fprintf(&text, "          - {at: %dms, "+track[1]+"}\n", at, at/64)
		}
	}
	return text.String()
}

// BenchmarkEditor is a frame in which a node of a graph is dragged, or a key of a sequence. The screen is as full of
// nodes at either size, and all the keys are in view.
func BenchmarkEditor(b *testing.B) {
	for _, count := range []int{20, 500} {
		b.Run(fmt.Sprintf("nodes=%d", count), func(b *testing.B) { benchmarkDrag(b, placedGraph(count), flow.Vec{X: 270, Y: 125}, false) })
	}
	firstKey := flow.Vec{X: 184, Y: 378}
	for _, count := range []int{20, 2000} {
		b.Run(fmt.Sprintf("keys=%d", count), func(b *testing.B) { benchmarkDrag(b, keyedSequence(count), firstKey, false) })
	}
	b.Run("keys=2000,all", func(b *testing.B) { benchmarkDrag(b, keyedSequence(2000), firstKey, true) })
}

// BenchmarkKeyEdits is a change to all the keys of a sequence, with its reload, and then the undo of that.
func BenchmarkKeyEdits(b *testing.B) {
	press := func(key ebiten.Key) inspector.Input { return inspector.Input{Ctrl: true, Keys: []ebiten.Key{key}} }
	for _, count := range []int{200, 2000} {
		for name, change := range map[string]inspector.Input{
			"move": {Alt: true, Keys: []ebiten.Key{ebiten.KeyArrowRight}}, "duplicate": press(ebiten.KeyD), "delete": {Keys: []ebiten.Key{ebiten.KeyDelete}},
		} {
			b.Run(fmt.Sprintf("%s/keys=%d", name, count), func(b *testing.B) {
				frame, changed := openEditor(b, keyedSequence(count))
				for b.Loop() {
					frame(press(ebiten.KeyA))
					frame(change)
					if !changed() {
						b.Fatal("nothing has changed")
					}
					frame(press(ebiten.KeyZ))
				}
			})
		}
	}
}

// openEditor opens a project's one script. It returns what runs a frame, and what tells whether the file has changed.
func openEditor(b *testing.B, script string) (frame func(inspector.Input), changed func() bool) {
	folder := b.TempDir()
	file := filepath.Join(folder, "bench.yaml")
	check(b, os.WriteFile(file, []byte(script), 0o600))
	c, screen := newCrowd(b, script, 0, false, nil), ebiten.NewImage(960, 540)
	in := inspector.New(c.Stage, inspector.Options{Folder: folder})
	b.Cleanup(in.Close)
	openTab(in, tabs[1].x)
	frame = func(input inspector.Input) {
		check(b, c.Update())
		in.UpdateWith(input)
		in.Draw(screen, ebiten.GeoM{})
	}
	return frame, func() bool {
		written, err := os.ReadFile(file)
		check(b, err)
		return string(written) != script
	}
}

// benchmarkDrag drags what the editor shows at a point, and perhaps all else with it.
func benchmarkDrag(b *testing.B, script string, from flow.Vec, all bool) {
	frame, changed := openEditor(b, script)
	frame(inspector.Input{Cursor: from})
	if all {
		frame(inspector.Input{Cursor: from, Ctrl: true, Keys: []ebiten.Key{ebiten.KeyA}})
	}
	frame(inspector.Input{Cursor: from, Down: true})
	frames := 0
	b.ReportAllocs()
	for b.Loop() {
		frames++
		frame(inspector.Input{Cursor: flow.Vec{X: from.X + 40 + float64(frames%100), Y: from.Y + 40}, Down: true})
	}
	frame(inspector.Input{Cursor: flow.Vec{X: from.X + 40, Y: from.Y + 40}})
	if !changed() {
		b.Fatal("nothing was dragged")
	}
}
