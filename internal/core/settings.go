package core

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/stagecraft/stagecraft/flow"
)

// DefaultSettings returns the settings of a project that gives none.
func DefaultSettings() flow.Settings {
	return flow.Settings{
		TickRate:         60,
		TeleportDistance: 128,
		MaxEventDepth:    1000,
		MaxEventCount:    1_000_000,
		Saliency:         flow.SaliencyRandomBestLeastRecentlySeen,
		Language:         "en",
		Limits:           flow.Limits{MaxStepsPerTick: 10_000, MaxLoopIterations: 10_000, MissingVariable: flow.MissingWarn},
	}
}

// OverrideSettings returns base with each field that over sets.
func OverrideSettings(base, over flow.Settings) flow.Settings {
	return flow.Settings{
		TickRate:         cmp.Or(over.TickRate, base.TickRate),
		TeleportDistance: cmp.Or(over.TeleportDistance, base.TeleportDistance),
		MaxEventDepth:    cmp.Or(over.MaxEventDepth, base.MaxEventDepth),
		MaxEventCount:    cmp.Or(over.MaxEventCount, base.MaxEventCount),
		Saliency:         cmp.Or(over.Saliency, base.Saliency),
		Language:         cmp.Or(over.Language, base.Language),
		Limits:           overrideLimits(base.Limits, over.Limits),
	}
}

// overrideLimits returns base with each field that over sets.
func overrideLimits(base, over flow.Limits) flow.Limits {
	return flow.Limits{
		MaxStepsPerTick:   cmp.Or(over.MaxStepsPerTick, base.MaxStepsPerTick),
		MaxContinueTime:   cmp.Or(over.MaxContinueTime, base.MaxContinueTime),
		MaxLoopIterations: cmp.Or(over.MaxLoopIterations, base.MaxLoopIterations),
		MissingVariable:   cmp.Or(over.MissingVariable, base.MissingVariable),
	}
}

// SubTicks is the number of clock units in a tick. It divides by all small numbers, so that
// speeds such as a third or 0.35 add up exactly.
const SubTicks = 705_600

// MaxTickRate keeps the longest duration, in sub-ticks, within an int64.
const MaxTickRate = 10_000

// maxSeconds, ten years, stands for any longer duration.
const maxSeconds = 10 * 365 * 24 * 3600

// Ticks returns a duration in whole ticks, rounded up. A negative one is 0.
func (p *Program) Ticks(seconds float64) int64 {
	nanoseconds := math.Round(min(seconds, maxSeconds) * 1e9)
	if !(nanoseconds > 0) {
		return 0
	}
	// One nanosecond less, since 1/60 s is rounded up to get here and is still one tick.
	high, low := bits.Mul64(uint64(nanoseconds)-1, uint64(p.Settings.TickRate))
	ticks, rest := bits.Div64(high, low, 1e9)
	if rest > 0 || ticks == 0 {
		ticks++
	}
	return int64(ticks)
}
