package bench

import (
	"testing"

	"github.com/cocoonspace/fsm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const (
	ringStates = 4
	ringScript = `
events: {Next: {}}
machines:
  Ring:
    states:
      A: {enter: {entered: {}}, exit: {exited: {}}, on: {Next: B}}
      B: {enter: {entered: {}}, exit: {exited: {}}, on: {Next: C}}
      C: {enter: {entered: {}}, exit: {exited: {}}, on: {Next: D}}
      D: {enter: {entered: {}}, exit: {exited: {}}, on: {Next: A}}
`
	classRingScript = `
events: {Next: {}}
machines:
  Ring:
    states:
      A: {class: Counting, on: {Next: B}}
      B: {class: Counting, on: {Next: C}}
      C: {class: Counting, on: {Next: D}}
      D: {class: Counting, on: {Next: A}}
`
)

// hooks is the game's side of the workload.
type hooks struct{ enters, exits int }

type counting struct{ *hooks }

func (c *counting) Enter(plugin.State)                { c.enters++ }
func (c *counting) Exit(plugin.State, flow.ExitCause) { c.exits++ }

// measure times frames in which each machine takes one transition.
func (h *hooks) measure(b *testing.B, frame func()) {
	for range ringStates {
		frame()
	}
	*h = hooks{}
	settle()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	if want := (hooks{b.N * agents, b.N * agents}); *h != want {
		b.Fatalf("the hooks ran %v times, not %v", *h, want)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*agents), "ns/event")
}

func (h *hooks) rings(b *testing.B, script string) *crowd {
	c := newCrowd(b, script, agents, true, func(stage *plugin.Stage) {
		plugin.Action(stage, "entered", func(plugin.Call, struct{}) flow.Status { h.enters++; return flow.Done })
		plugin.Action(stage, "exited", func(plugin.Call, struct{}) flow.Status { h.exits++; return flow.Done })
		plugin.StateClass(stage, "Counting", counting{h})
	})
	c.launch(b, "Ring")
	return c
}

// oneEach sends every entity an event of its own. The game has looked that up once, as the peer's is a number.
func (h *hooks) oneEach(b *testing.B, script string, lead []int32) {
	c := h.rings(b, script)
	next, subjects := c.Signal("Next"), c.subjects()
	for i, steps := range lead {
		for range steps % ringStates {
			check(b, next.Emit(subjects[i]))
		}
	}
	h.measure(b, func() {
		for _, subject := range subjects {
			if err := next.Emit(subject); err != nil {
				b.Fatal(err)
			}
		}
		check(b, c.Update())
	})
}

// peer shares its conditions and hooks among the machines, which is this library's fastest set-up.
func (h *hooks) peer(b *testing.B, lead []int32) {
	const next fsm.Event = 0
	var options [ringStates][]fsm.Option
	for state := range fsm.State(ringStates) {
		options[state] = []fsm.Option{fsm.Src(state), fsm.On(next), fsm.Dst((state + 1) % ringStates)}
	}
	enter, exit := func(fsm.State) { h.enters++ }, func(fsm.State) { h.exits++ }
	machines := make([]*fsm.FSM, agents)
	for i := range machines {
		machines[i] = fsm.New(0)
		machines[i].Enter(enter)
		machines[i].Exit(exit)
		for _, transition := range options {
			machines[i].Transition(transition...)
		}
	}
	for i, steps := range lead {
		for range steps % ringStates {
			machines[i].Event(next)
		}
	}
	h.measure(b, func() {
		for _, machine := range machines {
			machine.Event(next)
		}
	})
}

func BenchmarkMachine(b *testing.B) {
	h := &hooks{}
	b.Run("impl=stagecraft", func(b *testing.B) { h.oneEach(b, ringScript, nil) })
	b.Run("impl=stagecraft-by-name", func(b *testing.B) {
		c := h.rings(b, ringScript)
		h.measure(b, func() {
			for _, entity := range c.entities {
				if err := c.On(entity).Emit("Next"); err != nil {
					b.Fatal(err)
				}
			}
			check(b, c.Update())
		})
	})
	b.Run("impl=stagecraft-class", func(b *testing.B) { h.oneEach(b, classRingScript, nil) })
	b.Run("impl=stagecraft-broadcast", func(b *testing.B) {
		c := h.rings(b, ringScript)
		h.measure(b, func() {
			check(b, c.Emit("Next"))
			check(b, c.Update())
		})
	})
	b.Run("impl=cocoonspace", func(b *testing.B) { h.peer(b, nil) })
	// Here the rings are out of step with each other, at random.
	b.Run("staggered/impl=stagecraft", func(b *testing.B) { h.oneEach(b, ringScript, shuffled(agents)) })
	b.Run("staggered/impl=cocoonspace", func(b *testing.B) { h.peer(b, shuffled(agents)) })
	b.Run("impl=hand", func(b *testing.B) {
		var table [ringStates]struct {
			enter, exit func()
			next        uint8
		}
		for i := range table {
			table[i].enter, table[i].exit, table[i].next = func() { h.enters++ }, func() { h.exits++ }, uint8(i+1)%ringStates
		}
		states := make([]uint8, agents)
		h.measure(b, func() {
			for i, state := range states {
				table[state].exit()
				states[i] = table[state].next
				table[states[i]].enter()
			}
		})
	})
}
