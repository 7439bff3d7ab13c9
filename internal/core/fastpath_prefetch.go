package core

import "runtime"

// In a large game, the threads that wake in a tick lie all over memory. Waking one reads its thread, its run, its
// entity, its variables and those who wait on them, and each read must wait for the one before. Making the same reads
// beforehand, one kind at a time for a group of threads, lets the processor wait for many at once. It changes nothing.

const (
	// minThreadsToPrefetch is about as many as fit in the processor's cache anyway.
	minThreadsToPrefetch = 4096
	// prefetchGroup is about as many as stay in the processor's nearest cache until their turn.
	prefetchGroup = 32
)

// prefetchDue reads what the next group of threads that are due on the ordinary clock is about to use.
func (e *Engine) prefetchDue() {
	if e.Threads.Len() >= minThreadsToPrefetch && e.Timers[0].hasDue(e.Clocks[0]) {
		var threads [prefetchGroup]int32
		e.prefetchThreads(e.Timers[0].appendDue(threads[:0], e.Clocks[0], 0))
	}
}

// prefetchWoken does the same for the threads that the next group of items in the queue is to wake.
func (e *Engine) prefetchWoken() {
	if e.Threads.Len() < minThreadsToPrefetch {
		return
	}
	threads := make([]int32, 0, prefetchGroup)
	for _, item := range e.queue[e.next:min(e.next+prefetchGroup, len(e.queue))] {
		if item.Kind == ItemWake {
			threads = append(threads, item.Ref)
		}
	}
	e.prefetchThreads(threads)
}

func (e *Engine) prefetchThreads(due []int32) {
	var runs, frames, entities [prefetchGroup]int32
	for i, thread := range due {
		t := e.Threads.At(thread)
		runs[i], frames[i] = t.Run, t.Frame
	}
	var sum int64
	for i := range due {
		entities[i] = Index(e.Runs.At(runs[i]).Self)
		sum += e.touchSlots(frames[i])
	}
	runtime.KeepAlive(sum + e.prefetchEntities(entities[:len(due)])) // or the compiler would drop the reads
}

// prefetchEntities reads the entities with the given indices, their first variables, and the conditions that wait on them.
func (e *Engine) prefetchEntities(entities []int32) (sum int64) {
	var variables, watches [prefetchGroup]int32
	for i, index := range entities {
		id := e.Entities.At(index).ID
		variables[i], watches[i] = e.Vars.First(Left, index), e.Watches.First(Right, entityList(id))
	}
	for _, edge := range variables[:len(entities)] {
		if edge != 0 {
			first := e.Vars.At(edge)
			sum += e.touchSlots(first.N) + int64(e.Vars.At(first.prev[Left]).N)
		}
	}
	var watchers [2 * prefetchGroup]int32
	for i, edge := range watches[:len(entities)] {
		if edge != 0 {
			first := e.Watches.At(edge)
			watchers[2*i], watchers[2*i+1] = first.Ends[Left], e.Watches.At(first.prev[Right]).Ends[Left]
		}
	}
	for i, thread := range watchers[:2*len(entities)] {
		t := e.Threads.At(thread)
		watchers[i] = t.Run
		sum += int64(t.Ticket) + int64(e.Watches.First(Left, thread))
	}
	for _, run := range watchers[:2*len(entities)] {
		sum += int64(e.Runs.At(run).Self)
	}
	return sum
}

// touchSlots reads the first few values of a block, which span up to three lines of the cache.
func (e *Engine) touchSlots(block int32) int64 {
	values, last := e.Slots.Values, int32(len(e.Slots.Values)-1)
	if block == 0 {
		return 0
	}
	return values[min(block, last)].Int() + values[min(block+2, last)].Int() + values[min(block+3, last)].Int()
}
