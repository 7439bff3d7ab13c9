package sense

import "github.com/stagecraft/stagecraft/flow"

// Side tells the two parties of a pair apart. Only proxies of different sides pair up.
type Side uint8

// The sides of a Field.
const (
	Actor Side = iota
	Volume
)

// broadphase keeps a pair for every two proxies whose padded boxes meet.
type broadphase struct {
	proxies       [2][]proxy // by side; element 0 stands for none, as it does in pairs
	grids         [2]grid
	staleInGrid   [2][]Proxy // a grid is brought up to date only when it is searched, which that of actors may never be
	vacant        [2][]Proxy
	pairs         []pair
	spare         int32 // the first unused pair
	round         uint64
	found, visits []int32
}

// pair is an actor and a volume whose padded boxes meet. It is in two linked lists: the pairs of each of the two.
type pair struct {
	ends       [2]Proxy
	next, prev [2]int32
	inside     bool // such a pair is kept however far apart its ends are
	bounds     box  // the volume's, in a Field
}

func (b *broadphase) add(side Side, owner flow.EntityID, at Pose) Proxy {
	if b.pairs == nil {
		b.pairs, b.proxies = make([]pair, 1), [2][]proxy{make([]proxy, 1), make([]proxy, 1)}
	}
	id := Proxy(len(b.proxies[side]))
	if n := len(b.vacant[side]); n > 0 {
		id, b.vacant[side] = b.vacant[side][n-1], b.vacant[side][:n-1]
	} else {
		b.proxies[side] = append(b.proxies[side], proxy{})
	}
	p := &b.proxies[side][id]
	*p = proxy{owner: owner, motion: motion{at, at}, dirty: p.dirty, staleInGrid: p.staleInGrid}
	return id
}

func (b *broadphase) remove(side Side, id Proxy) {
	p := &b.proxies[side][id]
	for p.first != 0 {
		b.unpair(p.first)
	}
	b.grids[side].remove(int32(id))
	*p = proxy{dirty: p.dirty, staleInGrid: p.staleInGrid}
	b.vacant[side] = append(b.vacant[side], id)
}

// How many ticks of motion a padded box holds. A larger box is renewed less often, but is in more pairs. That suits
// actors, whose pairs cost nothing while they stay within their safe moves.
const shortPadding, longPadding = 24, 96

// updateBounds updates a proxy's bounds after a change of its motion or figure. If they have left its padded box,
// it gets a new one for so many ticks, and new pairs.
func (b *broadphase) updateBounds(side Side, id Proxy, ticks float64) {
	p := &b.proxies[side][id]
	wasPlaced := p.placed
	p.placed = p.shaped
	if p.placed {
		p.bounds = p.swept()
		if wasPlaced && p.padded.holds(&p.bounds) && finite(p.to.Angle) {
			return
		}
		p.padded = p.pad(id, ticks)
		p.placed = finite(p.padded.extent() + p.to.Angle)
	}
	if !p.staleInGrid {
		p.staleInGrid = true
		b.staleInGrid[side] = append(b.staleInGrid[side], id)
	}
	if p.placed {
		b.updatePairs(side, id)
	}
}

// pairsOf lists the pairs of some proxies in visits. It takes one of each in turn, so that the processor can fetch
// many at once.
func (b *broadphase) pairsOf(side Side, ids []Proxy) []int32 {
	pairs := b.visits[:0]
	for _, id := range ids {
		if first := b.proxies[side][id].first; first != 0 {
			pairs = append(pairs, first)
		}
	}
	for i := 0; i < len(pairs); i++ {
		if next := b.pairs[pairs[i]].next[side]; next != 0 {
			pairs = append(pairs, next)
		}
	}
	b.visits = pairs
	return pairs
}

// search lists in found the proxies of a side whose padded boxes meet another.
func (b *broadphase) search(side Side, padded *box) {
	grid := &b.grids[side]
	for _, id := range b.staleInGrid[side] {
		p := &b.proxies[side][id]
		grid.remove(int32(id))
		p.staleInGrid = false
		if p.placed {
			grid.insert(int32(id), p.padded)
		}
	}
	b.staleInGrid[side], b.found = b.staleInGrid[side][:0], grid.find(padded, b.found[:0])
}

// updatePairs drops the pairs that a proxy's new padded box has left, and adds those that it has reached.
func (b *broadphase) updatePairs(side Side, id Proxy) {
	p, others := &b.proxies[side][id], b.proxies[1-side]
	b.round++
	for n := p.first; n != 0; {
		pair := &b.pairs[n]
		next, other := pair.next[side], &others[pair.ends[1-side]]
		if pair.inside || other.padded.meets(&p.padded) {
			other.seen = b.round
		} else {
			b.unpair(n)
		}
		n = next
	}
	b.search(1-side, &p.padded)
	for _, found := range b.found {
		if other := &others[found]; other.seen != b.round && other.owner != p.owner {
			other.seen = b.round
			var ends [2]Proxy
			ends[side], ends[1-side] = id, Proxy(found)
			if volume := &b.proxies[Volume][ends[Volume]]; !volume.alsoActor || volume.owner > b.proxies[Actor][ends[Actor]].owner {
				b.pair(ends)
			}
		}
	}
}

func (b *broadphase) pair(ends [2]Proxy) int32 {
	n := b.spare
	if n == 0 {
		n = int32(len(b.pairs))
		b.pairs = append(b.pairs, pair{})
	}
	b.spare = b.pairs[n].next[0]
	b.pairs[n] = pair{ends: ends, bounds: b.proxies[Volume][ends[Volume]].bounds}
	for side, id := range ends {
		p := &b.proxies[side][id]
		b.pairs[n].next[side] = p.first
		b.pairs[p.first].prev[side] = n
		p.first = n
	}
	return n
}

func (b *broadphase) unpair(n int32) {
	old := b.pairs[n]
	for side, id := range old.ends {
		if old.prev[side] == 0 {
			b.proxies[side][id].first = old.next[side]
		} else {
			b.pairs[old.prev[side]].next[side] = old.next[side]
		}
		b.pairs[old.next[side]].prev[side] = old.prev[side]
	}
	b.pairs[n] = pair{next: [2]int32{b.spare}}
	b.spare = n
}
