package director

// span is when a key is live. Its end may be never.
type span struct{ at, end int64 }

func (s span) covers(time int64) bool { return s.at <= time && time < s.end }

func (s span) hull() span { return s }

// spanIndex finds the live ones among a list of keys. It is a binary tree laid out as a heap: its second half is
// the keys, and each node before those spans its two children.
type spanIndex []span

func indexSpans[K interface{ hull() span }](keys []K) spanIndex {
	if len(keys) == 0 {
		return nil
	}
	leaves := 1
	for leaves < len(keys) {
		leaves *= 2
	}
	index := make(spanIndex, 2*leaves)
	for i := range leaves {
		if index[leaves+i] = (span{at: never}); i < len(keys) {
			index[leaves+i] = keys[i].hull()
		}
	}
	for i := leaves - 1; i > 0; i-- {
		index[i] = span{min(index[2*i].at, index[2*i+1].at), max(index[2*i].end, index[2*i+1].end)}
	}
	return index
}

// below appends the keys under a node that cover a time, in their order. The root is node 1.
func (index spanIndex) below(node int, keys []int, time int64) []int {
	switch leaves := len(index) / 2; {
	case leaves == 0 || !index[node].covers(time):
		return keys
	case node >= leaves:
		return append(keys, node-leaves)
	}
	return index.below(2*node+1, index.below(2*node, keys, time), time)
}
