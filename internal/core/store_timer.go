package core

import (
	"math"
	"math/bits"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Timer is an entry in a clock's heap. It is not removed when its thread moves on: it has then lapsed, and is passed
// over.
type Timer struct {
	Due    int64
	Order  uint64 // when it was set, counted in tickets
	Thread int32
	Ticks  uint32 // how long it was set for, or 0 if that is not known. An edited wait counts the time waited from it
}

// before returns 1 if a comes before b, and otherwise 0. Timers go by when they are due, and then by when they were set.
// It subtracts the two as one long number, since the processor could not predict the branches of a comparison.
func (a *Timer) before(b *Timer) int {
	_, borrow := bits.Sub64(a.Order, b.Order, 0)
	difference, _ := bits.Sub64(uint64(a.Due), uint64(b.Due), borrow)
	return int(difference >> 63)
}

// clockOf returns which of the two clocks a thread's timers use: the second goes on during a freeze.
func clockOf(t *Thread) int {
	if t.Flags&FlagExempt != 0 {
		return 1
	}
	return 0
}

// Now returns the time on a thread's clock, in sub-ticks.
func (st *store) Now(t *Thread) int64 { return st.Clocks[clockOf(t)] }

// Sleep sets a thread's one timer, which calls its step's Wake after that many ticks, and at least one.
func (st *store) Sleep(t *Thread, ticks int64) flow.Status {
	st.Tickets++
	ticks = max(ticks, 1)
	st.StartTimer(t, st.Now(t)+ticks*SubTicks, st.Tickets, ticks)
	return flow.Waiting
}

// SetTimer sets a thread's timer to a time on its clock. Of those due together, the lowest order fires first.
func (st *store) SetTimer(t *Thread, due int64, order uint64) { st.StartTimer(t, due, order, 0) }

// StartTimer is SetTimer for a timer whose whole length is known.
func (st *store) StartTimer(t *Thread, due int64, order uint64, ticks int64) {
	heap := &st.Timers[clockOf(t)]
	if len(*heap) > 2*st.Threads.Len()+64 {
		st.dropLapsedTimers(heap)
	}
	t.Due = due
	timer := Timer{Due: due, Order: max(order, t.Ticket), Thread: t.ID}
	if ticks <= math.MaxUint32 {
		timer.Ticks = uint32(ticks)
	}
	*heap = append(*heap, timer)
	h := *heap
	at := len(h) - 1
	for at > 0 && timer.before(&h[(at-1)/4]) == 1 {
		h[at] = h[(at-1)/4]
		at = (at - 1) / 4
	}
	h[at] = timer
}

// Lapsed reports whether a timer's thread no longer waits for it.
func (s *State) Lapsed(timer Timer) bool {
	t := s.Threads.At(timer.Thread)
	return t.Ticket > timer.Order || t.Due != timer.Due
}

// dropLapsedTimers rebuilds a heap without its lapsed timers, so that it does not grow with waits that were cancelled.
func (st *store) dropLapsedTimers(heap *[]Timer) {
	*heap = slices.DeleteFunc(*heap, st.Lapsed)
	for at := len(*heap)/4 + 1; at >= 0; at-- {
		if at < len(*heap) {
			siftDown(*heap, at, (*heap)[at])
		}
	}
}

// siftDown puts a timer into a heap with four children to a node, at an index or below it.
func siftDown(h []Timer, at int, timer Timer) {
	for child := 4*at + 1; child < len(h); child = 4*at + 1 {
		least := child
		if child+4 <= len(h) {
			least += earliestOfFour((*[4]Timer)(h[child:]))
		} else {
			for other := child + 1; other < len(h); other++ {
				least += (other - least) * h[other].before(&h[least])
			}
		}
		if h[least].before(&timer) == 0 {
			break
		}
		h[at], at = h[least], least
	}
	h[at] = timer
}

func earliestOfFour(timers *[4]Timer) int {
	a, b := timers[1].before(&timers[0]), 2+timers[3].before(&timers[2])
	return a + (b-a)*timers[b].before(&timers[a])
}

// nextDue takes the next timer that is due, or will be within so many sub-ticks, off its heap.
func (st *store) nextDue(within int64) (timer Timer, ok bool) {
	for clock, h := range st.Timers {
		if len(h) == 0 || h[0].Due > st.Clocks[clock]+within || clock == 0 && st.Freezes > 0 {
			continue
		}
		timer, last := h[0], len(h)-1
		siftDown(h[:max(last, 1)], 0, h[last])
		st.Timers[clock] = h[:last]
		return timer, true
	}
	return timer, false
}
