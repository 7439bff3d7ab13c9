package sense

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// Side tells the two parties of a pair apart. Only proxies of different sides pair up.
type Side uint8

// The sides of a Field.
const (
	Actor Side = iota
	Volume
)

// Proxy is the handle of a figure in a Field or in Solids. Zero is none.
type Proxy int32

// broadphase keeps a pair for every two proxies whose padded boxes meet.
type broadphase struct {
	proxies [2][]proxy // by side; element 0 stands for none, as it does in pairs
	grids   [2]grid
	vacant  [2][]Proxy
	pairs   []pair
	spare   int32 // the first unused pair
	round   uint64
	found   []int32
}

type proxy struct {
	motion
	step   uint64  // the one that its motion belongs to
	anchor Vec     // where it was last tested
	leeway float64 // how far from there it can go before it may cross anything that it is paired with
	room   box     // the ways from there that keep it within its padded box
	bounds box     // around all of its last motion, and all that its leeway and room allow
	padded box
	turn   Vec // of to
	figure *Figure
	owner  flow.EntityID
	seen   uint64 // the last round of pairing that came by it
	first  int32  // of its pairs
	placed bool   // whether it has a figure and a finite pose
	dirty  bool
	jumped bool
	mode   Mode
}

// pair is in two lists, that of each end.
type pair struct {
	ends       [2]Proxy
	next, prev [2]int32
	inside     bool // such a pair is kept however far apart its ends are
}

func (p *proxy) frame() frame { return frame{p.to.At, p.turn} }

// standing returns the box around the proxy where it is now.
func (p *proxy) standing() box {
	if p.figure.reach == 0 {
		return p.figure.bounds.placed(frame{p.to.At, Vec{X: 1}})
	}
	return p.figure.bounds.placed(p.frame())
}

func (p *proxy) moveTo(to Pose) {
	if to.Angle != p.to.Angle {
		p.turn = to.frame().turn
	}
	p.to = to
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
	*p = proxy{owner: owner, motion: motion{at, at}, turn: at.frame().turn, dirty: p.dirty}
	return id
}

func (b *broadphase) remove(side Side, id Proxy) {
	p := &b.proxies[side][id]
	for p.first != 0 {
		b.unpair(p.first)
	}
	b.grids[side].remove(int32(id))
	*p = proxy{dirty: p.dirty}
	b.vacant[side] = append(b.vacant[side], id)
}

// fit follows a change of a proxy's motion or figure.
func (b *broadphase) fit(side Side, id Proxy) {
	p := &b.proxies[side][id]
	wasPlaced := p.placed
	p.leeway = 0
	if p.placed = p.figure != nil && !p.figure.Empty(); p.placed {
		p.bounds = p.standing().stretched(p.from.At.Sub(p.to.At))
		if p.from.Angle != p.to.Angle {
			p.bounds = p.bounds.grown(p.figure.reach * min(2, math.Abs(p.spin())))
		}
		if wasPlaced && p.padded.holds(&p.bounds) {
			return
		}
		p.padded = p.pad()
		p.placed = finite(p.padded.extent() + p.to.Angle)
	}
	b.grids[side].remove(int32(id))
	if p.placed {
		b.grids[side].insert(int32(id), p.padded)
		b.repair(side, id)
	}
}

// pad returns the proxy's bounds with room for the ticks to come, if it goes on as it does.
func (p *proxy) pad() box {
	const ticks, sizes = 32, 4
	ahead, limit := p.shift().Mult(ticks), sizes*p.figure.bounds.extent()
	length := ahead.Length()
	if length > limit {
		ahead, length = ahead.Mult(limit/length), limit
	}
	return p.bounds.stretched(ahead).grown(length/4 + p.figure.reach*min(0.25, ticks*math.Abs(p.spin())))
}

// repair drops the pairs that a proxy's new padded box has left, and adds those that it has reached.
func (b *broadphase) repair(side Side, id Proxy) {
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
	b.found = b.grids[1-side].find(&p.padded, b.found[:0])
	for _, found := range b.found {
		if other := &others[found]; other.seen != b.round && other.owner != p.owner {
			other.seen = b.round
			var ends [2]Proxy
			ends[side], ends[1-side] = id, Proxy(found)
			b.pair(ends)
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
	b.pairs[n] = pair{ends: ends}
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
