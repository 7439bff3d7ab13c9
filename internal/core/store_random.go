package core

import "math/bits"

// Random returns the next number of the current run's stream, from 0 up to but not including 1.
func (st *store) Random() float64 { return float64(st.randomBits()>>11) / (1 << 53) }

// RandomBelow returns the next whole number of the current run's stream, from 0 up to but not including n.
func (st *store) RandomBelow(n uint64) uint64 {
	high, _ := bits.Mul64(st.randomBits(), n)
	return high
}

// randomBits advances the current run's random stream, which is SplitMix64.
func (st *store) randomBits() uint64 {
	run := st.RunOf(st.Current)
	run.Random += 0x9e3779b97f4a7c15
	return mix(run.Random)
}

// mix is SplitMix64's output function.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
