package core

import "reflect"

// ReadState calls read with another State of the same Program in place of the engine's own, and another World.
// It is for looking only, between ticks.
func (e *Engine) ReadState(state *State, world World, read func()) {
	swap := func() {
		e.State, *state, e.World, world = *state, e.State, world, e.World
		e.Current = e.NoThread()
	}
	swap()
	defer swap()
	read()
}

// Bytes returns about how much memory a copy of the state takes.
func (s *State) Bytes() int {
	total := s.Entities.bytes() + s.Runs.bytes() + s.Threads.bytes() + s.Events.bytes() +
		bytesOf(s.earOf) + bytesOf(s.Globals) + bytesOf(s.Slots.Values) + bytesOf(s.Timers[0]) + bytesOf(s.Timers[1]) + bytesOf(s.Inbox) + bytesOf(s.Held)
	for _, r := range s.relations() {
		total += bytesOf(r.edges) + bytesOf(r.first[Left]) + bytesOf(r.first[Right])
	}
	return total
}

func (p *Pool[T]) bytes() int { return len(p.pages) * bytesOf(p.pages[0][:]) }

func bytesOf[T any](list []T) int { return len(list) * int(reflect.TypeFor[T]().Size()) }
