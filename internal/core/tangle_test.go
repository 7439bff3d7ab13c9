package core_test

import (
	"fmt"
	"strings"
)

// A tangle is a project of simple parts, of the kind that the fast paths are for, that hold and stop each other.

func (c chaos) tangledScript() string { return c.pick("M", "M", "Sub", "G", "G", "Inner", "T", "S") }

func (c chaos) tangledCall() string {
	return c.pick("{act: {}}", "{act: {}}", "{act: {}}", "{errand: {n: 2}}", "{errand: {n: n + 1}}", "{act: {n: 5 % n}}")
}

func (c chaos) tangledInstant() string {
	return c.pick("{emit: {event: Go, to: "+c.pick("self", "a", "b")+"}}", "{emit: {event: Hit, to: self, data: {n: n}}}",
		"{set: {n: (n + 1) % 4}}", "{succeed: {launch: "+c.tangledScript()+"}}", "{succeed: {stop: "+c.tangledScript()+"}}", "{log: '${random(1, 99)}'}")
}

func (c chaos) tangledMachine(extras ...string) string {
	states := []string{"A", "B", "C"}
	hook := func(key string) string {
		return c.pick("", key+": {act: {}},", key+": {act: {}},", key+": "+c.tangledCall()+",", key+": "+c.tangledInstant()+",")
	}
	var text []string
	for i, state := range states {
		next := states[(i+1)%len(states)]
		to := c.pick(next, c.pick(states...))
		text = append(text, fmt.Sprintf("%s: {%s %s %s on: {Go: %s, Hit: %s}}", state, hook("enter"), hook("exit"),
			c.pick(append(extras, "", "", "", "class: Lodger,", "defer: [Up],", "after: {time: 0.05, to: "+to+"},",
				"internal: {Up: "+c.tangledInstant()+"},", "run: [{act: {}}, {log: 'ran ${name(event.target)}'}],")...),
			next, c.pick(to, to, "end", "{when: event.n > 1, to: "+to+"}", "{do: {act: {n: event.n}}, to: "+to+"}")))
	}
	return "{start: A, states: {" + strings.Join(text, ", ") + "}}"
}

// tangledGraph wires a row of calls, and then anything to anything.
func (c chaos) tangledGraph(nodes string, outputs, inputs []string) string {
	outputs = append(outputs, "hit", "up", "p", "q", "r", "s", "q.failed", "odd.odd", "if.true", "if.false", "tell", "count")
	inputs = append(inputs, "p", "q", "r", "s", "p.cancel", "r.cancel", "odd", "if", "tell", "count", "up.enable", "up.disable")
	wires := []string{"hit -> p", "p -> q", "q -> r", "r -> s", c.pick(outputs[:2]...) + " -> " + c.pick(inputs[:2]...), "hit -> " + inputs[0]}
	for range c.IntN(7) {
		wires = append(wires, c.pick(outputs...)+" -> "+c.pick(inputs...))
	}
	reader := func() string {
		return c.pick(c.tangledCall(), "{act: {n: "+c.pick("hit.n", "x.value", "y.value", "x.value + y.value", "count.value")+"}}")
	}
	return fmt.Sprintf("{nodes: {hit: {on: Hit}, up: {on: %s}, x: {query: 'random(1, 9)'}, y: {query: x.value * 2 + n}, odd: {toggle: {}}, count: {counter: 0},"+
		" if: {branch: n > 1}, p: %s, q: %s, r: %s, s: %s, tell: %s, %s}, wires: [%s]}",
		c.pick("Up", "Go", "Go, at: a", "Go, armed: false"), reader(), reader(), reader(), reader(), c.tangledInstant(), nodes, strings.Join(wires, ", "))
}

func (c chaos) tangle() string {
	return strings.Join([]string{
		c.pick("settings: {max_event_depth: 60, max_event_count: 90}", "settings: {max_event_depth: 30, max_event_count: 34, max_steps_per_tick: 4}"),
		"variables: {n: 1}", "events: {Go: {}, Up: {}, Hit: {n: int}}",
		"prefabs: {P: {scripts: [M]}, Q: {scripts: [" + c.tangledScript() + "]}}",
		"entities: {a: {prefab: P}, b: {prefab: P}, c: {prefab: Q}, d: {scripts: [G]}}",
		"levels: {cave: {start: [" + c.tangledScript() + "], entities: {e: {prefab: P}, f: {prefab: Q}}}}", "start: [cave]",
		"machines:", "  M: " + c.tangledMachine("machine: Sub,", "machine: Sub, history: true,", "run: {run: {script: Sub, on: b}},"), "  Sub: " + c.tangledMachine(),
		"graphs:", "  G: " + c.tangledGraph("sub: {graph: Inner}", []string{"sub.gone"}, []string{"sub.go"}),
		"  Inner: " + c.tangledGraph("i: {input: go}, o: {output: gone}", []string{"i", "i"}, []string{"o"}),
		"trees:", "  T: {do: {while: true, do: [{succeed: [{act: {}}, {act: {}}, " + c.tangledCall() + "]}, {wait_for: " + c.pick("Go", "Go", "{event: Up, at: self}") + "}, {log: 'at ${name(event.target)}'}]}}",
		"sequences:", "  S: {length: 0.05, " + c.pick("freeze: true", "ambient: true", "skippable: true") + ", tracks: [{events: [{at: 0.02, hold: true, do: {timeout: 0.1, do: " +
			"[{wait_for: Go}, {wait: 0.03}, {log: 'held ${name(event.target)}'}, {wait_for: Go}, {act: {}}]}}]}]}",
	}, "\n")
}
