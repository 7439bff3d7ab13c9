package sequence

import (
	"math"
	"math/bits"

	"github.com/stagecraft/stagecraft/internal/core"
)

// never stands for a time that does not come.
const never = math.MaxInt64

// farFuture is later than any game lasts, and small enough to add to.
const farFuture = 1 << 61

// time converts seconds to a time of the sequence. A cutscene's times are rounded up to whole ticks. An ambient sequence
// may loop, where such rounding would add up, so its times stay exact.
func (seq *sequence) time(p *core.Program, seconds float64) int64 {
	if seq.ambient {
		return exactTime(p, seconds)
	}
	return p.Ticks(seconds) * core.SubTicks
}

// exactTime converts seconds to sub-ticks. The result always lies in the tick that Program.Ticks gives.
func exactTime(p *core.Program, seconds float64) int64 {
	latest := p.Ticks(seconds) * core.SubTicks
	if latest == 0 {
		return 0
	}
	subTicks := round(min(seconds*float64(p.Settings.TickRate)*core.SubTicks, farFuture))
	return min(max(subTicks, latest-core.SubTicks+1), latest)
}

// wholeTicks rounds a time up to a whole number of ticks.
func wholeTicks(subTicks int64) int64 {
	return (subTicks + core.SubTicks - 1) / core.SubTicks * core.SubTicks
}

// mulDiv returns (n*times + plus) / over without overflow, or farFuture if that is less. A negative n counts as 0.
func mulDiv(n, times, over, plus int64) int64 {
	if times == over {
		return n
	}
	high, low := bits.Mul64(uint64(max(n, 0)), uint64(times))
	low, carry := bits.Add64(low, uint64(plus), 0)
	high += carry
	if high >= uint64(over) {
		return farFuture
	}
	quotient, _ := bits.Div64(high, low, uint64(over))
	return int64(min(quotient, farFuture))
}

func abs(n int64) int64 { return max(n, -n) }

func round(x float64) int64 { return int64(math.Round(x)) }

// sign returns -1 for backward and 1 for forward.
func sign(backward bool) int64 {
	if backward {
		return -1
	}
	return 1
}

// directionIndex returns the index of a direction in a table that has an entry for each.
func directionIndex(backward bool) int {
	if backward {
		return 1
	}
	return 0
}
