package core

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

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
	queue := &st.Timers[clockOf(t)]
	if queue.length > 2*st.Threads.Len()+64 {
		st.dropLapsedTimers(queue)
	}
	t.Due = due
	timer := Timer{Due: due, Order: max(order, t.Ticket), Thread: t.ID}
	if ticks <= math.MaxUint32 {
		timer.Ticks = uint32(ticks)
	}
	queue.push(timer)
}

// Lapsed reports whether a timer's thread no longer waits for it.
func (s *State) Lapsed(timer Timer) bool {
	t := s.Threads.At(timer.Thread)
	return t.Ticket > timer.Order || t.Due != timer.Due
}

// dropLapsedTimers rebuilds a queue without its lapsed timers, so that it does not grow with waits that were cancelled.
func (st *store) dropLapsedTimers(queue *TimerQueue) {
	live := st.liveTimers[:0]
	for timer := range queue.All() {
		if !st.Lapsed(timer) {
			live = append(live, timer)
		}
	}
	queue.clear()
	for _, timer := range live {
		queue.push(timer)
	}
	st.liveTimers = live
}

// nextDue takes the next timer that is due, or will be within so many sub-ticks, off its queue.
func (st *store) nextDue(within int64) (timer Timer, ok bool) {
	for clock := range st.Timers {
		if queue := &st.Timers[clock]; queue.hasDue(st.Clocks[clock]+within) && (clock == 1 || st.Freezes == 0) {
			return queue.pop(), true
		}
	}
	return timer, false
}
