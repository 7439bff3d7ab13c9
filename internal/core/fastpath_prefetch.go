package core

import "runtime"

// In a large game, the threads whose timers are due lie all over memory. Waking one reads its thread, its run, its
// entity, its variables and those who wait on them, and each read must wait for the one before. Making the same reads
// beforehand, one kind at a time for all the threads, lets the processor wait for many at once. It changes nothing.

const (
	// minThreadsToPrefetch is about as many as fit in the processor's cache anyway.
	minThreadsToPrefetch = 4096
	// maxPrefetched is about as many as stay in the cache until their turn. If more are due, none is prefetched.
	maxPrefetched = 2048
)

// prefetchDue reads what the threads that are due on the ordinary clock are about to use.
func (e *Engine) prefetchDue() {
	if heap := e.Timers[0]; e.Threads.Len() >= minThreadsToPrefetch && len(heap) > 0 && heap[0].Due <= e.Clocks[0] {
		e.prefetchThreads(heap)
	}
}

func (e *Engine) prefetchThreads(heap []Timer) {
	// The timers that are due form the top of the heap.
	var buffer [maxPrefetched]int32
	due := append(buffer[:0], 0)
	for i := 0; i < len(due); i++ {
		for child := 4*due[i] + 1; child <= 4*due[i]+4 && int(child) < len(heap); child++ {
			if heap[child].Due > e.Clocks[0] {
				continue
			}
			if len(due) == maxPrefetched {
				return
			}
			due = append(due, child)
		}
	}
	var runs, frames, entities [maxPrefetched]int32
	for i, at := range due {
		t := e.Threads.At(heap[at].Thread)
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
	var variables, watches [maxPrefetched]int32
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
	var watchers [2 * maxPrefetched]int32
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
