package playthrough

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/steptext"
)

// style is one way to write a play as steps. The zero style is the shortest, and the nearest to what a person writes:
// the player is teleported to each place where it used something or crossed the edge of a volume.
type style struct {
	// thorough adds what the player touched, where other things went, held inputs and animation markers. It writes
	// exact places, and answers by number.
	thorough bool
	// walks moves the player along the very way that it went.
	walks bool
	// mostDraws is how often a step may have drawn a random number, for its draws to be fixed.
	mostDraws int
}

var styles = []style{
	{},
	{mostDraws: 20},
	{thorough: true, mostDraws: 20},
	{thorough: true, walks: true, mostDraws: 20},
	{thorough: true, mostDraws: maxNoted},
	{thorough: true, walks: true, mostDraws: maxNoted},
}

// step is a line of a scenario, which comes just before a tick.
type step struct {
	tick int64
	text string
	// condition is set for an expect.
	condition string
}

func expectation(tick int64, condition string) step {
	return step{tick, "expect: " + steptext.Phrase(condition), condition}
}

// writer writes a play in one style.
type writer struct {
	*Play
	style
	heard    []string // the named inputs that scripts listen for
	tickRate float64
	steps    []step
}

// write returns the steps in order, without the ticks and the outcome.
func (w writer) write() []step {
	w.writeDraws()
	if w.walks {
		w.writeWalk()
	}
	for _, in := range w.inputs {
		w.writeInput(in)
	}
	slices.SortStableFunc(w.steps, func(a, b step) int { return int(a.tick - b.tick) })
	return w.steps
}

func (w *writer) add(tick int64, text string) {
	w.steps = append(w.steps, step{tick: tick, text: text})
}

// addFor adds a step in which an entity's name stands between two texts.
func (w *writer) addFor(tick int64, before, entity, after, about string) {
	text := before + steptext.Word(entity) + after
	if entity == namelessPlayer {
		text = steptext.ForPlayer(before, after)
	}
	w.add(tick, text+comment(about))
}

// writeDraws fixes the draws of some ticks. A tick's draws take their shares in order, so it is all of them or none.
func (w *writer) writeDraws() {
	counts, fixed := map[int32]int{}, map[int64]bool{}
	for _, d := range w.draws {
		counts[d.step]++
	}
	for _, d := range w.draws {
		fixed[d.tick] = fixed[d.tick] || counts[d.step] <= w.mostDraws
	}
	for _, d := range w.draws {
		if fixed[d.tick] {
			w.add(d.tick, "chance: "+steptext.Number(d.share))
		}
	}
}

func (w *writer) writeInput(in input) {
	either := func(on, off string) string {
		if in.value.Bool() {
			return on
		}
		return off
	}
	switch in.op {
	case opCutscene:
		w.steps = append(w.steps, expectation(in.tick, "running("+quoted(in.name)+")"))
	case core.OpSense:
		w.writeSensed(in)
	case dialogue.OpAnswer:
		if in.name == "" {
			w.add(in.tick, "answer: 1"+comment(in.about))
		} else if w.thorough {
			w.add(in.tick, fmt.Sprint("answer: ", in.value.Int()+1, comment(in.name)))
		} else {
			w.add(in.tick, "answer: "+steptext.Phrase(in.name))
		}
	case sequence.OpSkip:
		w.add(in.tick, "skip: true")
	case core.OpComplete:
		w.add(in.tick, "complete: "+steptext.Phrase(in.name))
	case core.OpEmit:
		w.writeEvent(in)
	case core.OpLaunch:
		w.addAt(in, "launch: {script: "+steptext.Word(in.name), "on", steptext.Fields("with", in.args)+"}")
	case core.OpSet:
		if in.entity == "" {
			w.add(in.tick, "set: {"+steptext.Word(in.name)+": "+steptext.Field(in.value)+"}")
		} else {
			w.addFor(in.tick, "set: {", in.entity, "."+in.name+": "+steptext.Field(in.value)+"}", "")
		}
	case core.OpTag:
		w.addAt(in, either("tag", "untag")+": {tag: "+steptext.Word(in.name), "entity", "}")
	case core.OpEnable:
		w.addFor(in.tick, either("enable: ", "disable: "), in.entity, "", "")
	case core.OpLevel:
		w.add(in.tick, either("load: ", "unload: ")+steptext.Phrase(in.name))
	case core.OpRemove:
		w.addFor(in.tick, "despawn: ", in.entity, "", "")
	case core.OpSpawn:
		named := ""
		if in.name != "" {
			named = ", name: " + steptext.Word(in.name)
		}
		w.add(in.tick, "spawn: {prefab: "+steptext.Field(in.value)+", at: "+point(in.at, 3)+named+steptext.Fields("with", in.args)+"}")
	}
}

// addAt adds a step that has a key for the input's entity, if it has one.
func (w *writer) addAt(in input, before, key, after string) {
	if in.entity == "" {
		w.add(in.tick, before+after)
	} else {
		w.addFor(in.tick, before+", "+key+": ", in.entity, after, "")
	}
}

func (w *writer) writeEvent(in input) {
	name := core.Argument(in.args, "name").Text()
	switch isInput := in.name == "Input.Pressed" || in.name == "Input.Released"; {
	case isInput && !slices.Contains(w.heard, name) && !slices.Contains(w.heard, "Any"):
	case in.name == "Input.Pressed" && !w.thorough:
		w.add(in.tick, "press: "+steptext.Phrase(name))
	case w.thorough || !isInput && in.name != "Animation.Marker":
		w.addAt(in, "emit: {event: "+steptext.Word(in.name), "to", steptext.Fields("data", in.args)+"}")
	}
}
