package core

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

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

type limiter struct {
	// Below these, a cause is too far from its limits for its links to be worth remembering.
	safeCount int64
	safeDepth int32

	counts []int32 // by root; negative once the cut has been reported
	recent []link
}

func (l *limiter) follow(settings *flow.Settings) {
	l.safeCount, l.safeDepth = int64(settings.MaxEventCount-cycleWindow), int32(settings.MaxEventDepth-cycleWindow)
}

type link struct {
	root  int32
	place *Place
}

// caused reports whether what is queued now stems from the current cause, and is no outside cause of its own.
func (e *Engine) caused() bool { return e.Cause.Root != 0 || !e.Resting() }

// share gives the current cause an entry in the limiter, so that copies of it count together.
func (e *Engine) share() {
	if e.Cause.Root <= 0 {
		e.limiter.counts = append(e.limiter.counts, -e.Cause.Root)
		e.Cause.Root = int32(len(e.limiter.counts))
	}
}

// HasRoom reports whether the cause is far from its limits even after so many more links.
func (e *Engine) HasRoom(links int32) bool {
	count := -e.Cause.Root
	if count < 0 {
		count = e.limiter.counts[-count-1]
	}
	return int64(uint32(count))+int64(links) <= e.limiter.safeCount && e.Cause.Depth+links <= e.limiter.safeDepth
}

// Descend is ExtendCause for a cause that HasRoom. Unlike ExtendCause, those two are inlined.
func (e *Engine) Descend() {
	if e.Cause.Depth++; e.Cause.Root <= 0 {
		e.Cause.Root--
	} else {
		e.limiter.counts[e.Cause.Root-1]++
	}
}

// ExtendCause counts an event, wire, transition or launch at a place, and adds one to Cause.Depth, which the caller puts
// back once that work is over. Past a limit it returns false, having reported event-limit once for the cause.
func (e *Engine) ExtendCause(place *Place) bool {
	if e.stirred = true; !e.HasRoom(1) {
		return e.deepenNearLimit(place)
	}
	e.Descend()
	return true
}

func (e *Engine) deepenNearLimit(place *Place) bool {
	e.share()
	count := &e.limiter.counts[e.Cause.Root-1]
	settings, l := &e.Program.Settings, &e.limiter
	spent := max(*count, -*count)
	limit, setting := settings.MaxEventCount, "max_event_count"
	if int(spent) < limit {
		limit, setting = settings.MaxEventDepth, "max_event_depth"
	}
	if *count >= 0 && place != nil {
		if len(l.recent) == 4*cycleWindow {
			l.recent = append(l.recent[:0], l.recent[2*cycleWindow:]...)
		}
		l.recent = append(l.recent, link{e.Cause.Root, place})
	}
	if int(spent) < settings.MaxEventCount && int(e.Cause.Depth) < settings.MaxEventDepth {
		*count += *count>>31 | 1 // away from zero
		e.Cause.Depth++
		return true
	}
	if *count >= 0 {
		*count = -max(spent, 1)
		e.Reportf(flow.Error, flow.CodeEventLimit, e.Current, place, "one cause led to more than %s (%d) in one tick, and was cut: %s",
			setting, limit, e.cycle())
	}
	return false
}

func (e *Engine) cycle() string {
	var names []string
	for _, l := range e.limiter.recent {
		if name := strings.TrimPrefix(l.place.Script.Name+": ", ": ") + l.place.Label(); l.root == e.Cause.Root && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "the game answers events with events"
	}
	return strings.Join(names, " -> ")
}

// NewCause makes what follows an outside cause of its own, with fresh limits.
func (e *Engine) NewCause() {
	e.Cause = Cause{}
	if !e.Ticking {
		e.limiter.counts, e.limiter.recent = e.limiter.counts[:0], e.limiter.recent[:0]
	}
}
