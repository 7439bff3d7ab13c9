package core

import (
	"math/bits"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Blocks of up to exactSizes slots are not rounded up.
const exactSizes = 16

// Slots is the memory for all values that come and go: the variables of runs and entities, and the data of steps and
// events. It hands them out in blocks, by index. Block 0 means none.
type Slots struct {
	Values []flow.Value
	free   [exactSizes + 32]int32 // by size class; a free block's first value is the next block
}

// sizeClass returns the free list for blocks of a size, and how many slots they really have.
func sizeClass(size int) (class, rounded int) {
	if size <= exactSizes {
		return size, size
	}
	power := bits.Len(uint(size - 1))
	return exactSizes + power, 1 << power
}

// Alloc returns the start of a block of unset values.
func (s *Slots) Alloc(size int) int32 {
	if size == 0 {
		return 0
	}
	class, rounded := sizeClass(size)
	if block := s.free[class]; block != 0 {
		s.free[class] = int32(s.Values[block].Int())
		s.Values[block] = flow.Value{}
		return block
	}
	block := int32(max(len(s.Values), 1))
	dense.At(&s.Values, block+int32(rounded)-1)
	return block
}

// Free gives back a block of the size that it was allocated with.
func (s *Slots) Free(block int32, size int) {
	if block == 0 {
		return
	}
	class, _ := sizeClass(size)
	values := s.Block(block, size)
	values[0] = flow.Int(int64(s.free[class]))
	// Most blocks are too short to be worth a call of clear.
	for i := 1; i < len(values); i++ {
		values[i] = flow.Value{}
	}
	s.free[class] = block
}

// Block returns a block's values. They may move at the next Alloc.
func (s *Slots) Block(block int32, size int) []flow.Value {
	return s.Values[block : int(block)+size]
}
