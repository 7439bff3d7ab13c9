package sense

import (
	"math"
	"math/bits"

	"github.com/stagecraft/stagecraft/internal/dense"
)

// grid finds boxes of any size and at any distance. Each box is in one cell, that of its low corner, on the level
// whose cells are just larger than it. Cells are hashed, so empty space takes no memory.
type grid struct {
	levels  []level
	entries []entry // by proxy; entry 0 stands for none
	scratch []int32

	// Cells that are much smaller than the boxes that are asked for only make more of them to visit.
	finest          int // the least exponent of a cell's size
	asked, askedSum int // how many were asked for since that was chosen, and the sum of their exponents
	effort          int // the cells visited meanwhile
}

type level struct {
	exponents [2]int // of a cell's width and height
	scale     Vec    // the inverses of those
	widest    Vec    // no box that it has held was larger
	buckets   []int32
	shift     uint8
	count     int
}

type entry struct {
	bounds     box
	next, prev int32
	bucket     int32
	level      int32 // counted from 1; 0 while the proxy is not in the grid
}

// cell returns the number of the cell that holds a coordinate, given in cells.
func cell(x float64) int64 {
	const far = 1 << 60
	if math.Abs(x) > far {
		x = math.Copysign(far, x)
	}
	return int64(math.Floor(x))
}

// bucket keeps a few cells of a row together, so that they share a line of the cache.
func (l *level) bucket(x, y int64) int32 {
	return int32((uint64(x>>3)*0x9E3779B97F4A7C15+uint64(y)*0xC2B2AE3D27D4EB4F)>>l.shift) ^ int32(x&7)
}

// exponent returns the least even power of two that is above a size, within bounds.
func exponent(size float64) int {
	power := int(math.Float64bits(size)>>52&0x7FF) - 1022
	return min(max(power+power&1, -20), 1022)
}

// levelFor returns the number of the level for a box. Cells are square, but for strips, of which a square would hold many.
func (g *grid) levelFor(b box) int32 {
	const strip = 6
	x, y := max(exponent(b.hi.X-b.lo.X), g.finest), max(exponent(b.hi.Y-b.lo.Y), g.finest)
	if x-y < strip && y-x < strip {
		x, y = max(x, y), max(x, y)
	}
	for i := range g.levels {
		if g.levels[i].exponents == [2]int{x, y} {
			return int32(i + 1)
		}
	}
	g.levels = append(g.levels, level{exponents: [2]int{x, y}, scale: Vec{X: math.Ldexp(1, -x), Y: math.Ldexp(1, -y)}})
	return int32(len(g.levels))
}

func (g *grid) insert(id int32, b box) {
	n := g.levelFor(b)
	l := &g.levels[n-1]
	if l.count++; 2*l.count > len(l.buckets) {
		g.grow(l)
	}
	l.widest = Vec{X: max(l.widest.X, b.hi.X-b.lo.X), Y: max(l.widest.Y, b.hi.Y-b.lo.Y)}
	*dense.At(&g.entries, id) = entry{bounds: b, level: n}
	g.link(l, id)
}

func (g *grid) link(l *level, id int32) {
	e := &g.entries[id]
	e.bucket = l.bucket(cell(e.bounds.lo.X*l.scale.X), cell(e.bounds.lo.Y*l.scale.Y))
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

func (g *grid) has(id int32) bool { return int(id) < len(g.entries) && g.entries[id].level != 0 }

func (g *grid) remove(id int32) {
	if !g.has(id) {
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
	g.adapt(b)
	ids := g.scratch[:0]
	for i := range g.levels {
		if l := &g.levels[i]; l.count > 0 {
			ids = g.appendHeads(ids, l, b)
		}
	}
	// Taking one entry of each bucket in turn lets the processor fetch them at once.
	for i := 0; i < len(ids); i++ {
		e := &g.entries[ids[i]]
		if e.next != 0 {
			ids = append(ids, e.next)
		}
		if e.bounds.meets(b) {
			found = append(found, ids[i])
		}
	}
	g.scratch, g.effort = ids, g.effort+len(ids)
	return found
}

// adapt chooses the finest cells anew, once searches have cost more than it does to sort all boxes in again.
func (g *grid) adapt(asked *box) {
	g.asked, g.askedSum = g.asked+1, g.askedSum+exponent(asked.extent())
	if g.effort < 16*len(g.entries)+256 {
		return
	}
	usual := float64(g.askedSum)/float64(g.asked) - 2
	g.asked, g.askedSum, g.effort = 0, 0, 0
	if math.Abs(usual-float64(g.finest)) < 1.5 {
		return
	}
	g.finest = 2 * int(math.Round(usual/2))
	for i := range g.entries {
		if e := g.entries[i]; e.level != 0 && g.levelFor(e.bounds) != e.level {
			g.remove(int32(i))
			g.insert(int32(i), e.bounds)
		}
	}
}

// appendHeads appends the first entry of each bucket of a level that may hold a box that meets b.
func (g *grid) appendHeads(ids []int32, l *level, b *box) []int32 {
	left, right := cell((b.lo.X-l.widest.X)*l.scale.X), cell(b.hi.X*l.scale.X)
	bottom, top := cell((b.lo.Y-l.widest.Y)*l.scale.Y), cell(b.hi.Y*l.scale.Y)
	kept := len(ids)
	if float64(right-left+1)*float64(top-bottom+1) > float64(len(l.buckets)) {
		ids = append(ids, l.buckets...)
	} else {
		for y := bottom; y <= top; y++ {
			for x := left; x <= right; x++ {
				ids = append(ids, l.buckets[l.bucket(x, y)])
			}
		}
	}
	g.effort += len(ids) - kept
	for _, id := range ids[kept:] {
		if ids[kept] = id; id != 0 { // with no branch to mispredict
			kept++
		}
	}
	return ids[:kept]
}
