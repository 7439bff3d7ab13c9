package core

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestATimerQueueIsASortedList(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		queue, spare := new(TimerQueue), new(TimerQueue)
		var sorted []Timer
		compare := func(a, b Timer) int { return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.Order, b.Order)) }
		ticks := []int64{1, 5, 600}[seed%3] // beyond 256, ticks share a hint
		for i := range int32(2000) {
			switch roll := random.IntN(100); {
			case roll < 55 || len(sorted) == 0:
				timer := Timer{Due: (1 + random.Int64N(ticks)) * SubTicks, Order: uint64(10_000 + i), Thread: 1 + i}
				if roll%8 == 0 {
					timer.Order = uint64(10_000 - i) // as a restore sets them
				}
				if roll%9 == 0 {
					timer.Due += random.Int64N(3) // as when time is scaled
				}
				queue.push(timer)
				at, _ := slices.BinarySearchFunc(sorted, timer, compare)
				sorted = slices.Insert(sorted, at, timer)
			case roll < 98:
				if !queue.hasDue(sorted[0].Due) || queue.hasDue(sorted[0].Due-1) || queue.pop() != sorted[0] {
					t.Fatalf("seed %d, step %d: the first timer is not %v", seed, i, sorted[0])
				}
				sorted = sorted[1:]
			case roll == 98:
				all := slices.Collect(queue.All())
				queue.clear()
				for _, timer := range all {
					queue.push(timer)
				}
			default:
				spare.copyFrom(queue)
				queue, spare = spare, queue
			}
		}
		if all := slices.SortedFunc(queue.All(), compare); !slices.Equal(all, sorted) || queue.length != len(sorted) {
			t.Fatalf("seed %d: it lists %d timers and counts %d, not %d", seed, len(all), queue.length, len(sorted))
		}
	}
}
