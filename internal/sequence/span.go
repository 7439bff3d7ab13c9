package sequence

import (
	"math/bits"
	"slices"
)

// span is when a key is live. Its end may be never.
type span struct{ start, end int64 }

func (s span) covers(time int64) bool { return s.start <= time && time < s.end }

// liveSpan is promoted to each kind of key that embeds a span, which lets newSpanIndex take any of them.
func (s span) liveSpan() span { return s }

// spanIndex finds the live ones among a list of keys without looking at them all. It is a binary tree laid out as a
// heap: node 1 is the root, the second half is the keys, and each node before those spans its two children.
type spanIndex []span

func newSpanIndex[K interface{ liveSpan() span }](keys []K) spanIndex {
	if len(keys) == 0 {
		return nil
	}
	leaves := 1 << bits.Len(uint(len(keys)-1))
	index := slices.Repeat(spanIndex{{start: never}}, 2*leaves)
	for i, key := range keys {
		index[leaves+i] = key.liveSpan()
	}
	for node := leaves - 1; node > 0; node-- {
		left, right := index[2*node], index[2*node+1]
		index[node] = span{min(left.start, right.start), max(left.end, right.end)}
	}
	return index
}

// appendLive appends the indices of the keys under a node that are live at a time, in their order.
func (index spanIndex) appendLive(keys []int, node int, time int64) []int {
	leaves := len(index) / 2
	switch {
	case leaves == 0 || !index[node].covers(time):
		return keys
	case node >= leaves:
		return append(keys, node-leaves)
	}
	keys = index.appendLive(keys, 2*node, time)
	return index.appendLive(keys, 2*node+1, time)
}

// liveAt returns the indices of the keys that are live at a time, in a list that the next call overwrites.
func (s *Sequencer) liveAt(index spanIndex, time int64) []int {
	s.liveKeys = index.appendLive(s.liveKeys[:0], 1, time)
	return s.liveKeys
}
