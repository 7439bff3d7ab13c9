package compile

import (
	"fmt"
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/locale"
)

// The bounds of settings keep the Go stack and the time of one tick finite.
const (
	maxEventDepth = 100_000
	maxCount      = 1 << 30
)

// mergeSettings returns the defaults, overridden by each of the project's settings and then by the game's.
func mergeSettings(project []flow.Settings, game flow.Settings) (merged flow.Settings, problems flow.Diagnostics) {
	merged = core.DefaultSettings()
	for _, s := range append(project[:len(project):len(project)], game) {
		found := checkLimits(s.Limits, s.Source)
		found = checkRange(found, s.Source, "tick_rate", float64(s.TickRate), core.MaxTickRate)
		found = checkRange(found, s.Source, "teleport_distance", s.TeleportDistance, math.MaxFloat64)
		found = checkRange(found, s.Source, "max_event_depth", float64(s.MaxEventDepth), maxEventDepth)
		found = checkRange(found, s.Source, "max_event_count", float64(s.MaxEventCount), maxCount)
		found = checkRange(found, s.Source, "saliency", float64(s.Saliency), float64(flow.SaliencyRandomBestLeastRecentlySeen))
		found = checkLanguage(found, s)
		problems = append(problems, found...)
		if found == nil {
			merged = core.OverrideSettings(merged, s)
		}
	}
	return merged, problems
}

func checkLanguage(found flow.Diagnostics, s flow.Settings) flow.Diagnostics {
	if _, err := locale.ParseLanguage(s.Language); err == nil || s.Language == "" {
		return found
	}
	message := fmt.Sprintf("language takes a code such as en or pt-BR, not %q", s.Language)
	return append(found, flow.Diagnostic{Severity: flow.Error, Code: flow.CodeBadValue, Pos: s.Source.At("language").Start(), Message: message})
}

func checkLimits(l flow.Limits, src *flow.Source) (found flow.Diagnostics) {
	found = checkRange(found, src, "max_steps_per_tick", float64(l.MaxStepsPerTick), maxCount)
	found = checkRange(found, src, "max_loop_iterations", float64(l.MaxLoopIterations), maxCount)
	found = checkRange(found, src, "max_continue_time", l.MaxContinueTime.Seconds(), math.MaxFloat64)
	return checkRange(found, src, "missing_variable", float64(l.MissingVariable), float64(flow.MissingFail))
}

// checkRange takes 0 for a setting that is left out. The reader refuses one that is written.
func checkRange(found flow.Diagnostics, src *flow.Source, key string, value, most float64) flow.Diagnostics {
	if value >= 0 && value <= most {
		return found
	}
	message := fmt.Sprintf("%s must be above 0", key)
	if most < math.MaxFloat64 {
		message += fmt.Sprintf(" and at most %.0f", most)
	}
	return append(found, flow.Diagnostic{Severity: flow.Error, Code: flow.CodeBadValue, Pos: src.At(key).Start(), Message: message})
}
