package core

import (
	"cmp"
	"slices"
)

// QueuedThread is a thread that waits for its turn at something, such as the dialogue box.
type QueuedThread struct {
	Thread   *Thread
	Ticket   uint64 // the thread's ticket when it joined
	Priority int    // higher goes first
	Order    uint64 // among equal priorities, lower goes first
}

// Stale reports whether the thread has moved on or ended since it joined.
func (q QueuedThread) Stale() bool { return q.Thread.Ticket != q.Ticket }

// CompareQueued sorts threads into the order in which they get their turns.
func CompareQueued(a, b QueuedThread) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.Order, b.Order))
}

// ThreadQueue tells whose turn it is. Threads need not leave it: stale entries are passed over.
// It is a cache and is not saved, so its owner fills it again when the engine's Epoch changes.
type ThreadQueue struct {
	entries  []QueuedThread
	front    int // the entries before this one have been popped
	unsorted bool
}

// Clear empties the queue and keeps its memory.
func (q *ThreadQueue) Clear() { *q = ThreadQueue{entries: q.entries[:0]} }

// Add adds a thread.
func (q *ThreadQueue) Add(entry QueuedThread) {
	if len(q.entries) == cap(q.entries) {
		q.entries = slices.DeleteFunc(slices.Delete(q.entries, 0, q.front), QueuedThread.Stale)
		q.entries = slices.Grow(q.entries, len(q.entries))
		q.front = 0
	}
	last := len(q.entries) - 1
	if last >= q.front && CompareQueued(q.entries[last], entry) > 0 {
		q.unsorted = true
	}
	q.entries = append(q.entries, entry)
}

// First returns the thread whose turn it is, if any still waits.
func (q *ThreadQueue) First() (entry QueuedThread, ok bool) {
	if q.unsorted {
		q.unsorted = false
		slices.SortFunc(q.entries[q.front:], CompareQueued)
	}
	for ; q.front < len(q.entries); q.front++ {
		if !q.entries[q.front].Stale() {
			return q.entries[q.front], true
		}
	}
	return entry, false
}

// Pop removes what First has just returned.
func (q *ThreadQueue) Pop() { q.front++ }
