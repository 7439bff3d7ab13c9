package sense

import (
	"math"
	"math/bits"
)

// grid finds boxes of any size and at any distance. Each box is in one cell, that of its low corner, on the level
// whose cells are just larger than it. Cells are hashed, so empty space takes no memory.
type grid struct {
	levels  []level
	entries []entry // by proxy; entry 0 stands for none
	scratch []int32
}

type level struct {
	size, scale float64 // of a cell, and its inverse
	widest      Vec     // no box that it has held was larger
	buckets     []int32
	shift       uint8
	count       int
}

type entry struct {
	bounds     box
	next, prev int32
	bucket     int32
	level      int32 // counted from 1; 0 while the proxy is not in the grid
}

func (l *level) cell(x float64) int64 {
	const far = 1 << 60
	if x *= l.scale; math.Abs(x) > far {
		x = math.Copysign(far, x)
	}
	return int64(math.Floor(x))
}

func (l *level) bucket(x, y int64) int32 {
	return int32((uint64(x)*0x9E3779B97F4A7C15 + uint64(y)*0xC2B2AE3D27D4EB4F) >> l.shift)
}

// levelFor returns the number of the level for a box. Each level's cells are four times as wide as the last's.
func (g *grid) levelFor(b box) int32 {
	_, exponent := math.Frexp(b.extent())
	size := math.Ldexp(1, min(max(exponent+exponent&1, -20), 1022))
	for i := range g.levels {
		if g.levels[i].size == size {
			return int32(i + 1)
		}
	}
	g.levels = append(g.levels, level{size: size, scale: 1 / size})
	return int32(len(g.levels))
}

func (g *grid) insert(id int32, b box) {
	for int(id) >= len(g.entries) {
		g.entries = append(g.entries, entry{})
	}
	n := g.levelFor(b)
	l := &g.levels[n-1]
	if l.count++; 2*l.count > len(l.buckets) {
		g.grow(l)
	}
	l.widest = Vec{X: max(l.widest.X, b.hi.X-b.lo.X), Y: max(l.widest.Y, b.hi.Y-b.lo.Y)}
	g.entries[id] = entry{bounds: b, level: n}
	g.link(l, id)
}

func (g *grid) link(l *level, id int32) {
	e := &g.entries[id]
	e.bucket = l.bucket(l.cell(e.bounds.lo.X), l.cell(e.bounds.lo.Y))
	e.prev, e.next = 0, l.buckets[e.bucket]
	g.entries[e.next].prev = id
	l.buckets[e.bucket] = id
}

func (g *grid) grow(l *level) {
	old := l.buckets
	l.buckets = make([]int32, max(16, 2*len(old)))
	l.shift = uint8(64 - bits.TrailingZeros(uint(len(l.buckets))))
	for _, id := range old {
		for id != 0 {
			next := g.entries[id].next
			g.link(l, id)
			id = next
		}
	}
}

func (g *grid) remove(id int32) {
	if int(id) >= len(g.entries) || g.entries[id].level == 0 {
		return
	}
	e := &g.entries[id]
	l := &g.levels[e.level-1]
	if e.prev == 0 {
		l.buckets[e.bucket] = e.next
	} else {
		g.entries[e.prev].next = e.next
	}
	g.entries[e.next].prev = e.prev
	e.level = 0
	l.count--
}

// find appends the proxies whose boxes meet b. One may be listed twice, where two cells share a bucket.
func (g *grid) find(b *box, found []int32) []int32 {
	for i := range g.levels {
		if l := &g.levels[i]; l.count > 0 {
			for _, id := range g.heads(l, b) {
				found = g.collect(id, b, found)
			}
		}
	}
	return found
}

// heads returns the first entry of each bucket of a level that may hold a box that meets b.
// Reading them all before following any lets the processor fetch them at once.
func (g *grid) heads(l *level, b *box) []int32 {
	left, right := l.cell(b.lo.X-l.widest.X), l.cell(b.hi.X)
	bottom, top := l.cell(b.lo.Y-l.widest.Y), l.cell(b.hi.Y)
	if float64(right-left+1)*float64(top-bottom+1) > float64(len(l.buckets)) {
		return l.buckets
	}
	heads := g.scratch[:0]
	for y := bottom; y <= top; y++ {
		for x := left; x <= right; x++ {
			heads = append(heads, l.buckets[l.bucket(x, y)])
		}
	}
	g.scratch = heads
	return heads
}

func (g *grid) collect(id int32, b *box, found []int32) []int32 {
	for ; id != 0; id = g.entries[id].next {
		if g.entries[id].bounds.meets(b) {
			found = append(found, id)
		}
	}
	return found
}
