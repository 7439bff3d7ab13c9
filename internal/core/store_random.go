package core

import (
	"math/bits"

	"github.com/stagecraft/stagecraft/flow"
)

// Draw describes one random draw to whoever decides it: a scenario, or the search for soft-locks.
type Draw struct {
	// Share is what the run's stream gave, from 0 up to 1. It is negative for a Function, which has no stream.
	Share float64
	// Outcomes is the number of equally likely results, or 0 if they are weighted or are fractions.
	Outcomes uint64
	// Weights, if set, are those of the results. They last only for the call.
	Weights []flow.Value
	// Low and High are the numbers that the shares 0 and 1 stand for.
	Low, High float64
	// Function is set if the draw picks one of its Values. Args are the call's, and last only for it.
	Function *Function
	Args     []flow.Value
}

// Pick returns which of so many equally likely results a share stands for.
func Pick(share float64, outcomes uint64) uint64 {
	return min(uint64(share*float64(outcomes)), outcomes-1)
}

// Random returns the next number of the current run's stream, from 0 up to but not including 1.
func (st *store) Random() float64 { return st.RandomFor(Draw{High: 1}) }

// RandomFor is Random for a caller that tells what the number is for.
func (st *store) RandomFor(draw Draw) float64 {
	draw.Share = shareOf(st.randomBits())
	if st.Chance != nil {
		return st.Chance(draw)
	}
	return draw.Share
}

// RandomBelow returns the next whole number of the current run's stream, from 0 up to but not including n.
func (st *store) RandomBelow(n uint64) uint64 { return uint64(st.RandomFrom(0, n)) }

// RandomFrom is RandomBelow for the n whole numbers from low on.
func (st *store) RandomFrom(low int64, n uint64) int64 {
	drawn := st.randomBits()
	picked, _ := bits.Mul64(drawn, n)
	if st.Chance != nil {
		draw := Draw{Share: shareOf(drawn), Outcomes: n, Low: float64(low), High: float64(low) + float64(n)}
		if share := st.Chance(draw); share != draw.Share {
			picked = Pick(share, n)
		}
	}
	return low + int64(picked)
}

// DeclaredValue returns what a function that is only declared gives: its Value, unless Chance picks one of its Values.
func (st *store) DeclaredValue(f *Function, args []flow.Value) flow.Value {
	if st.Chance == nil || len(f.Values) == 0 {
		return f.Value
	}
	outcomes := uint64(len(f.Values))
	share := st.Chance(Draw{Share: -1, Outcomes: outcomes, Function: f, Args: args})
	if share < 0 {
		return f.Value
	}
	return f.Values[Pick(share, outcomes)]
}

func shareOf(drawn uint64) float64 { return float64(drawn>>11) / (1 << 53) }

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
