package main

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

// A pose is what is done to the inspector before its picture is taken.
type pose struct {
	tab    float64 // where in the upper bar
	filter string
	clicks []flow.Vec
}

// The moments at which the inspector is shown, in the order of the story.
func inspections() []moment {
	const world, scripts, events = 30, 100, 165
	script := func(name string) *pose { return &pose{scripts, name, []flow.Vec{{X: 100, Y: 92}}} }
	return []moment{
		{"inspector-sequence", "running('Seq.DataModel.CouncilIntro')", 300, script("Seq.DataModel")},
		{"inspector-world", "heard_pip and not input_locked()", 4, &pose{world, "", []flow.Vec{{X: 100, Y: 92}}}},
		{"inspector-graph", "true", 26, script("Footprints")},
		{"inspector-machine", "in_state(bram, 'Sergeant', 'Stunned')", 70, script("Sergeant")},
		{"inspector-why", "true", 0, &pose{events, "bram", []flow.Vec{{X: 100, Y: 92}, {X: 500, Y: 101}}}},
		{"inspector-tree", "running('Seal')", 100, script("TalkToOdo")},
	}
}

func (p *pose) strike(in *inspector.Inspector) {
	click := func(at flow.Vec) {
		in.UpdateWith(inspector.Input{Cursor: at, Down: true})
		in.UpdateWith(inspector.Input{Cursor: at})
	}
	filter := func(text string) {
		click(flow.Vec{X: 100, Y: 45})
		in.UpdateWith(inspector.Input{Keys: []ebiten.Key{ebiten.KeyDelete, ebiten.KeyEnter}, Text: []rune(text)})
	}
	in.SetOpen(true)
	click(flow.Vec{X: 30, Y: 15})
	click(flow.Vec{X: 950, Y: 70}) // nobody stands there, so nobody is followed
	click(flow.Vec{X: p.tab, Y: 15})
	filter(p.filter)
	for _, at := range p.clicks {
		click(at)
	}
	filter("")
	in.UpdateWith(inspector.Input{})
}
