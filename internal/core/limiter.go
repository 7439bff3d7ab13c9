package core

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// limiter stops a tick in which events, wires, transitions or launches cause each other without end.
//
// All work stems from an outside cause, such as an event from the game or a timer. Each thing that it leads to is a
// link. The limiter counts the links of each cause against max_event_count, and the length of each chain of them
// against max_event_depth. It refuses a link past either limit, and reports that once for the cause.
type limiter struct {
	*store
	gateway *gateway

	// Cause is what the current work stems from.
	Cause Cause

	// Below these, a cause is too far from its limits for its links to be worth remembering.
	safeCount int64
	safeDepth int32

	counts []int32 // the links of each shared cause in this tick; negative once the cut has been reported
	recent []link  // the last links before a limit, to name the cycle in the error
}

// Cause ties work to the outside cause that it stems from. It is no part of what a save or a hash covers.
type Cause struct {
	// Root numbers the outside causes of a tick whose work is shared among queued items. Until then it is minus the
	// count of the cause's links, so that most causes need no entry in the limiter.
	Root  int32
	Depth int32  // events, wires, transitions and launches between the outside cause and this work
	Trace uint32 // what the Tracer called the event that this work handles
}

// Only the last links before a limit are remembered, to name the cycle.
const cycleWindow = 24

// applySettings takes the limits from the program.
func (lim *limiter) applySettings() {
	settings := &lim.Program.Settings
	lim.safeCount = int64(settings.MaxEventCount - cycleWindow)
	lim.safeDepth = int32(settings.MaxEventDepth - cycleWindow)
}

type link struct {
	root  int32
	place *Place
}

// hasCause reports whether what is queued now stems from the current cause, and is no outside cause of its own.
func (lim *limiter) hasCause() bool { return lim.Cause.Root != 0 || !lim.Resting() }

// shareCause gives the current cause an entry in the limiter, so that copies of it count together.
func (lim *limiter) shareCause() {
	if lim.Cause.Root <= 0 {
		lim.counts = append(lim.counts, -lim.Cause.Root)
		lim.Cause.Root = int32(len(lim.counts))
	}
}

// HasRoom reports whether the cause is far from its limits even after so many more links.
func (lim *limiter) HasRoom(links int32) bool {
	count := -lim.Cause.Root
	if count < 0 {
		count = lim.counts[-count-1]
	}
	return int64(uint32(count))+int64(links) <= lim.safeCount && lim.Cause.Depth+links <= lim.safeDepth
}

// ExtendCauseUnchecked is ExtendCause for a cause that HasRoom. Unlike ExtendCause, those two are inlined.
func (lim *limiter) ExtendCauseUnchecked() {
	if lim.Cause.Depth++; lim.Cause.Root <= 0 {
		lim.Cause.Root--
	} else {
		lim.counts[lim.Cause.Root-1]++
	}
}

// ExtendCause counts an event, wire, transition or launch at a place, and adds one to Cause.Depth, which the caller puts
// back once that work is over. Past a limit it returns false, having reported event-limit once for the cause.
func (lim *limiter) ExtendCause(place *Place) bool {
	if lim.stirred = true; !lim.HasRoom(1) {
		return lim.extendNearLimit(place)
	}
	lim.ExtendCauseUnchecked()
	return true
}

func (lim *limiter) extendNearLimit(place *Place) bool {
	lim.shareCause()
	count := &lim.counts[lim.Cause.Root-1]
	settings, l := &lim.Program.Settings, lim
	spent := max(*count, -*count)
	limit, setting := settings.MaxEventCount, "max_event_count"
	if int(spent) < limit {
		limit, setting = settings.MaxEventDepth, "max_event_depth"
	}
	if *count >= 0 && place != nil {
		if len(l.recent) == 4*cycleWindow {
			l.recent = append(l.recent[:0], l.recent[2*cycleWindow:]...)
		}
		l.recent = append(l.recent, link{lim.Cause.Root, place})
	}
	if int(spent) < settings.MaxEventCount && int(lim.Cause.Depth) < settings.MaxEventDepth {
		*count += *count>>31 | 1 // away from zero
		lim.Cause.Depth++
		return true
	}
	if *count >= 0 {
		*count = -max(spent, 1)
		lim.gateway.Reportf(flow.Error, flow.CodeEventLimit, lim.Current, place, "one cause led to more than %s (%d) in one tick, and was cut: %s",
			setting, limit, lim.describeCycle())
	}
	return false
}

func (lim *limiter) describeCycle() string {
	var names []string
	for _, l := range lim.recent {
		if name := strings.TrimPrefix(l.place.Script.Name+": ", ": ") + l.place.Label(); l.root == lim.Cause.Root && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "the game answers events with events"
	}
	return strings.Join(names, " -> ")
}

// NewCause makes what follows an outside cause of its own, with fresh limits.
func (lim *limiter) NewCause() {
	lim.Cause = Cause{}
	if !lim.Ticking {
		lim.counts, lim.recent = lim.counts[:0], lim.recent[:0]
	}
}
