// Package digest is the hash that saves and recordings hold, so it must never change. Unlike the standard library's,
// it is a plain number that takes a word at a time, which lets a whole state be hashed in every tick.
package digest

import "math/bits"

// Sum is a hash of all that was added to it, in order. It is no defence against forgery.
type Sum uint64

// Add folds the two halves of a 128-bit product together, which spreads every bit of the word.
func (s Sum) Add(word uint64) Sum {
	high, low := bits.Mul64(bits.RotateLeft64(uint64(s), 23)^word^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return Sum(high ^ low)
}

// Int adds a signed number.
func (s Sum) Int(n int64) Sum { return s.Add(uint64(n)) }

// Bool adds a bit.
func (s Sum) Bool(b bool) Sum {
	if b {
		return s.Add(1)
	}
	return s.Add(0)
}

// Text adds a string and its length.
func (s Sum) Text(text string) Sum {
	word := uint64(len(text))
	for i := range len(text) {
		if i%8 == 4 {
			s, word = s.Add(word), 0
		}
		word = word<<8 | uint64(text[i])
	}
	return s.Add(word)
}
