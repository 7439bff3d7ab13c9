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

// BenchmarkEditor is a frame in which a node of a graph is dragged. The screen is as full at either size.
func BenchmarkEditor(b *testing.B) {
	for _, count := range []int{20, 500} {
		b.Run(fmt.Sprintf("nodes=%d", count), func(b *testing.B) {
			script, folder := placedGraph(count), b.TempDir()
			file := filepath.Join(folder, "bench.yaml")
			check(b, os.WriteFile(file, []byte(script), 0o600))
			c, screen := newCrowd(b, script, 0, false, nil), ebiten.NewImage(960, 540)
			in := inspector.New(c.Stage, inspector.Options{Folder: folder})
			defer in.Close()
			openTab(in, tabs[1].x)
			frame := func(input inspector.Input) {
				check(b, c.Update())
				in.UpdateWith(input)
				in.Draw(screen, ebiten.GeoM{})
			}
			firstNode := flow.Vec{X: 270, Y: 125}
			frame(inspector.Input{Cursor: firstNode})
			frame(inspector.Input{Cursor: firstNode, Down: true})
			frames := 0
			b.ReportAllocs()
			for b.Loop() {
				frames++
				frame(inspector.Input{Cursor: flow.Vec{X: firstNode.X + 40 + float64(frames%100), Y: firstNode.Y + 40}, Down: true})
			}
			frame(inspector.Input{Cursor: flow.Vec{X: firstNode.X + 40, Y: firstNode.Y + 40}})
			written, err := os.ReadFile(file)
			check(b, err)
			if string(written) == script {
				b.Fatal("no node was dragged")
			}
		})
	}
}
