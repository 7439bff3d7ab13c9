package core

import (
	"fmt"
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

	counts     []causeCount // by Cause.Root, from 1
	recent     []link       // the last links before a limit, to name the cycle in the error
	lastSender *Place       // of the last event that a script sent, as the position of a storm
}

// Cause ties work to the outside cause that it stems from. Saves and hashes do not cover it.
type Cause struct {
	// Root is the cause's entry in the limiter's counts, from 1. Most causes never queue anything and need no entry:
	// their Root is minus the number of their links so far.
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

// causeCount is how far one outside cause has got in this tick.
type causeCount struct {
	links    int64
	reported bool // it has been cut, and the game has been told
}

// link is one event, wire, transition or launch of the cause with that root.
type link struct {
	root  int32
	place *Place
}

// hasCause reports whether what is queued now stems from the current cause, rather than being an outside cause itself.
func (lim *limiter) hasCause() bool { return lim.Cause.Root != 0 || !lim.Resting() }

// shareCause gives the current cause an entry in counts, so that the copies of it in queued items count together.
func (lim *limiter) shareCause() {
	if lim.Cause.Root <= 0 {
		lim.counts = append(lim.counts, causeCount{links: int64(-lim.Cause.Root)})
		lim.Cause.Root = int32(len(lim.counts))
	}
}

// TryExtendCause is the part of ExtendCause for a cause that is far from its limits, and is small enough to be inlined.
// For any other cause it does nothing, and returns false.
func (lim *limiter) TryExtendCause() bool {
	root := lim.Cause.Root
	switch {
	case lim.Cause.Depth >= lim.safeDepth:
		return false
	case root <= 0 && int64(root)+lim.safeCount > 0:
		lim.Cause.Root--
	case root > 0 && lim.counts[root-1].links < lim.safeCount:
		lim.counts[root-1].links++
	default:
		return false
	}
	lim.Cause.Depth++
	return true
}

// ExtendCause counts an event, wire, transition or launch at a place as a link of the current cause. It adds one to
// Cause.Depth, which the caller puts back once that work is over. Past a limit it returns false.
func (lim *limiter) ExtendCause(place *Place) bool {
	return lim.TryExtendCause() || lim.extendNearLimit(place)
}

// extendNearLimit is ExtendCause for a cause that is near a limit or past it. It also remembers the place.
func (lim *limiter) extendNearLimit(place *Place) bool {
	lim.shareCause()
	count, settings := &lim.counts[lim.Cause.Root-1], &lim.Program.Settings
	if !count.reported && place != nil {
		if len(lim.recent) == 4*cycleWindow {
			lim.recent = append(lim.recent[:0], lim.recent[2*cycleWindow:]...)
		}
		lim.recent = append(lim.recent, link{lim.Cause.Root, place})
	}
	switch {
	case count.links >= int64(settings.MaxEventCount):
		lim.reportCut(place, "max_event_count", settings.MaxEventCount, lim.describeCycle)
	case int(lim.Cause.Depth) >= settings.MaxEventDepth:
		lim.reportCut(place, "max_event_depth", settings.MaxEventDepth, lim.describeCycle)
	default:
		count.links++
		lim.Cause.Depth++
		return true
	}
	return false
}

// countDeliveries counts so many deliveries of an event as links of the current cause. Past the limit it returns false.
func (lim *limiter) countDeliveries(event *EventType, deliveries int) bool {
	lim.shareCause()
	count, limit := &lim.counts[lim.Cause.Root-1], lim.Program.Settings.MaxEventCount
	count.links += int64(deliveries)
	if count.links <= int64(limit) {
		return true
	}
	lim.reportCut(lim.lastSender, "max_event_count", limit, func() string {
		return fmt.Sprintf("%d listeners hear each %s; do they answer it with more events?", deliveries+1, event.Name)
	})
	return false
}

// reportCut reports that the current cause, which is shared, has passed a limit, unless that has been reported.
func (lim *limiter) reportCut(place *Place, setting string, limit int, explain func() string) {
	if count := &lim.counts[lim.Cause.Root-1]; !count.reported {
		count.reported = true
		lim.gateway.Reportf(flow.Error, flow.CodeEventLimit, lim.Current, place,
			"one cause led to more than %s (%d) in one tick, and was cut: %s", setting, limit, explain())
	}
}

// describeCycle names the last links of the current cause, which are the loop that has made it run away.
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
