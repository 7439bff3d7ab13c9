package core

import (
	"iter"
	"math/bits"
	"slices"
)

// Timer is an entry in a clock's queue. It is not removed when its thread moves on: it has then lapsed, and is passed
// over.
type Timer struct {
	Due    int64
	Order  uint64 // when it was set, counted in tickets
	Thread int32
	Ticks  uint32 // how long it was set for, or 0 if that is not known. An edited wait counts the time waited from it
}

// TimerQueue gives timers back by when they are due, and then by when they were set. The zero TimerQueue is empty.
//
// Waits are whole ticks, so many timers are due together, and they are set in their order. Such timers form a batch,
// which is a linked list. Only the batches are kept in a heap, which so stays small however many threads wait.
type TimerQueue struct {
	timers []Timer // index 0 means none, and one that is not in use is zero
	next   []int32 // by timer: the one after it in its batch, or among those that are not in use
	free   int32
	length int

	batches []batch // a heap with four children to a node
	// newest has the last timer that was added for each of the next ticks. It is only a hint, and is checked before use.
	newest [256]int32
}

// batch is the first timer of a batch, with a copy of what orders it.
type batch struct {
	due   int64
	order uint64
	first int32
}

// All yields the timers, a batch at a time. Only those of one batch are in their order.
func (q *TimerQueue) All() iter.Seq[Timer] {
	return func(yield func(Timer) bool) {
		for _, b := range q.batches {
			for index := b.first; index != 0; index = q.next[index] {
				if !yield(q.timers[index]) {
					return
				}
			}
		}
	}
}

// clear empties the queue, and keeps its memory.
func (q *TimerQueue) clear() {
	q.timers, q.next, q.batches, q.free, q.length = q.timers[:0], q.next[:0], q.batches[:0], 0, 0
}

// Grow makes room for so many more timers.
func (q *TimerQueue) Grow(n int) {
	q.timers, q.next = slices.Grow(q.timers, n+1), slices.Grow(q.next, n+1)
}

// hasDue reports whether a timer is due at that time, or before it.
func (q *TimerQueue) hasDue(time int64) bool { return len(q.batches) > 0 && q.batches[0].due <= time }

// push adds a timer to the end of a batch if it finds one that fits, and otherwise starts another.
func (q *TimerQueue) push(timer Timer) {
	newest := &q.newest[uint8(timer.Due/SubTicks)]
	fits := q.mayFollow(*newest, timer)
	index := q.free
	if index != 0 {
		q.free, q.next[index], q.timers[index] = q.next[index], 0, timer
	} else {
		if len(q.timers) == 0 {
			q.timers, q.next = append(q.timers, Timer{}), append(q.next, 0)
		}
		index = int32(len(q.timers))
		q.timers, q.next = append(q.timers, timer), append(q.next, 0)
	}
	q.length++

	if fits {
		q.next[*newest] = index
	} else {
		q.addBatch(batch{timer.Due, timer.Order, index})
	}
	*newest = index
}

// mayFollow reports whether the timer at an index is the last of a batch to which another timer can be added.
func (q *TimerQueue) mayFollow(index int32, timer Timer) bool {
	if int(index) >= len(q.timers) {
		return false
	}
	last := &q.timers[index]
	return last.Due == timer.Due && last.Order <= timer.Order && last.Thread != 0 && q.next[index] == 0
}

// pop takes the first timer off a queue that is not empty.
func (q *TimerQueue) pop() Timer {
	top := q.batches[0]
	timer, next := q.timers[top.first], q.next[top.first]
	q.timers[top.first], q.next[top.first], q.free = Timer{}, q.free, top.first
	q.length--

	if next != 0 {
		q.replaceTop(batch{top.due, q.timers[next].Order, next})
		return timer
	}
	last := len(q.batches) - 1
	q.replaceTop(q.batches[last])
	q.batches = q.batches[:last]
	return timer
}

// appendDue appends the threads of timers that are due at a time, in no fixed order, until the list is full.
// It starts at a node of the heap.
func (q *TimerQueue) appendDue(threads []int32, time int64, node int) []int32 {
	if node >= len(q.batches) || q.batches[node].due > time || len(threads) == cap(threads) {
		return threads
	}
	for index := q.batches[node].first; index != 0 && len(threads) < cap(threads); index = q.next[index] {
		threads = append(threads, q.timers[index].Thread)
	}
	for child := 4*node + 1; child <= 4*node+4; child++ {
		threads = q.appendDue(threads, time, child)
	}
	return threads
}

func (q *TimerQueue) addBatch(b batch) {
	q.batches = append(q.batches, b)
	heap, at := q.batches, len(q.batches)-1
	for at > 0 && b.before(&heap[(at-1)/4]) == 1 {
		heap[at], at = heap[(at-1)/4], (at-1)/4
	}
	heap[at] = b
}

// replaceTop puts a batch into the heap in place of the first.
func (q *TimerQueue) replaceTop(b batch) {
	heap, at := q.batches, 0
	for child := 1; child < len(heap); child = 4*at + 1 {
		least := child
		for other := child + 1; other < min(child+4, len(heap)); other++ {
			least += (other - least) * heap[other].before(&heap[least])
		}
		if heap[least].before(&b) == 0 {
			break
		}
		heap[at], at = heap[least], least
	}
	heap[at] = b
}

// before returns 1 if a comes before b, and otherwise 0. It subtracts the two as one long number, since the processor
// could not predict the branches of a comparison.
func (a *batch) before(b *batch) int {
	_, borrow := bits.Sub64(a.order, b.order, 0)
	difference, _ := bits.Sub64(uint64(a.due), uint64(b.due), borrow)
	return int(difference >> 63)
}

func (q *TimerQueue) copyFrom(from *TimerQueue) {
	copyInto(&q.timers, from.timers)
	copyInto(&q.next, from.next)
	copyInto(&q.batches, from.batches)
	q.free, q.length, q.newest = from.free, from.length, from.newest
}

func (q *TimerQueue) bytes() int { return bytesOf(q.timers) + bytesOf(q.next) + bytesOf(q.batches) }
