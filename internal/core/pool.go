package core

import "iter"

const (
	pageBits = 8 // At counts on it
	pageSize = 1 << pageBits
)

// Pool holds records that are referred to by index. It grows by pages, so a pointer to a record stays good. Index 0 is
// never handed out.
type Pool[T any] struct {
	pages   []*[pageSize]T
	free    []int32
	last    int32
	retired int32 // how many indices are neither in use nor free
}

// At returns the record at an index that is at most Last.
func (p *Pool[T]) At(index int32) *T { return &p.pages[uint32(index)>>pageBits][uint8(index)] }

// Last returns the highest index that was ever handed out.
func (p *Pool[T]) Last() int32 { return p.last }

// Len returns the number of records in use.
func (p *Pool[T]) Len() int { return int(p.last-p.retired) - len(p.free) }

// All yields every record up to Last. Those that are not in use are zero.
func (p *Pool[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for index := int32(1); index <= p.last && yield(p.At(index)); index++ {
		}
	}
}

// New returns a zero record, and its index.
func (p *Pool[T]) New() (int32, *T) {
	n := len(p.free) - 1
	if n < 0 {
		return p.grow()
	}
	index := p.free[n]
	p.free = p.free[:n]
	return index, p.At(index)
}

//go:noinline
func (p *Pool[T]) grow() (int32, *T) {
	var zero T
	p.last++
	p.reserve()
	*p.At(p.last) = zero // a restore may have left one here
	return p.last, p.At(p.last)
}

// Free zeroes the record at an index, and lets New use it again.
func (p *Pool[T]) Free(index int32, record *T) {
	var zero T
	*record = zero
	p.free = append(p.free, index)
}

// retire is Free for an index that New is not to use again.
func (p *Pool[T]) retire(record *T) {
	var zero T
	*record = zero
	p.retired++
}

// retireUnused retires the free indices, and some more beyond the last.
func (p *Pool[T]) retireUnused(more int32) {
	for range more {
		p.grow()
	}
	p.free, p.retired = p.free[:0], p.retired+more+int32(len(p.free))
}

// reserve adds pages until there is room for the last record.
func (p *Pool[T]) reserve() {
	for int(p.last>>pageBits) >= len(p.pages) {
		p.pages = append(p.pages, new([pageSize]T))
	}
}

func (p *Pool[T]) copyFrom(from *Pool[T]) {
	p.last, p.retired = from.last, from.retired
	p.reserve()
	for page, left := 0, int(p.last)+1; left > 0; page, left = page+1, left-pageSize {
		copy(p.pages[page][:], from.pages[page][:min(left, pageSize)])
	}
	copyInto(&p.free, from.free)
}

// copyInto makes one slice a copy of another, and reuses its memory.
func copyInto[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }
