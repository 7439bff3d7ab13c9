package play

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// runs adds the runs that count, in the order in which they started, which is that in which they hear an event.
func (k *keyer) runs() {
	e := k.e
	k.roots = k.roots[:0]
	for run := range e.Runs.All() {
		if run.ID != 0 && k.rules.Scripts[run.Script].Counts && e.Threads.At(run.Root).Parent == 0 {
			k.roots = append(k.roots, e.Threads.At(run.Root))
		}
	}
	slices.SortFunc(k.roots, func(a, b *core.Thread) int { return cmp.Compare(e.RunOf(a).ID, e.RunOf(b).ID) })
	for _, root := range k.roots {
		k.thread(root)
	}
}

// thread adds a thread with all below it.
func (k *keyer) thread(t *core.Thread) {
	e, rule, run := k.e, &k.rules.Steps[t.Step], k.e.RunOf(t)
	if rule.Omitted {
		return
	}
	k.threads++
	script, endless := &k.rules.Scripts[run.Script], false
	if run.Root == t.ID {
		k.int(k.reference(run.Self)<<16 ^ int64(run.Level))
		k.block(script.Locals, run.Locals)
		endless = e.ScriptOf(run).Kind == flow.KindSequence && k.playhead(t)
	}
	if rule.Background != 0 {
		k.int(-int64(rule.Background))
		return
	}
	k.int(int64(t.Step)<<16 | int64(t.Flags&core.LastingFlags&^core.FlagHeard))
	if t.Flags&core.FlagOwnFrame != 0 {
		k.block(rule.Frame, t.Frame)
	}
	k.block(rule.Data, t.Data)
	k.waitsOf(t, rule)
	// The event that a wait_for has from before is never read again.
	if script.ReadsEvent && t.Event != 0 && e.StepOf(t).Place.Kind != "wait_for" {
		k.event(e.EventOf(t))
	}
	for _, event := range e.KeptEvents.From(core.Left, t.ID) {
		k.event(e.Events.At(event))
	}
	for _, entity := range e.EachQueue.From(core.Left, t.ID) {
		k.int(k.reference(e.Entities.At(entity).ID))
	}
	if t.Child != 0 && !endless {
		for child := range e.Children(t) {
			k.thread(child)
		}
	}
	k.key.add(endOfList)
}

// waitsOf lists a thread if it waits for time, the player or the game.
func (k *keyer) waitsOf(t *core.Thread, rule *relevance.Step) {
	e := k.e
	if t.Flags&core.FlagLocking != 0 {
		k.lockers = append(k.lockers, numbered{t, k.threads})
	}
	if t.Flags&core.FlagCalling != 0 {
		k.callers = append(k.callers, t)
	}
	switch step := e.StepOf(t); {
	case t.Due == 0:
	case step.Polls:
		k.polls = true
	default:
		k.deadlines = append(k.deadlines, deadline{left: t.Due - e.Now(t), owner: k.threads, thread: t, frozen: e.Frozen(t), cooldown: rule.Cooldown})
		if step.Place.Kind == "walk" {
			k.pose(e.Data(t)[0].Entity())
		}
	}
}

// playhead adds how far a sequence has come, and reports whether nothing in it counts.
func (k *keyer) playhead(root *core.Thread) (endless bool) {
	outlook, ok := sequence.Of(k.e).Outlook(root, k.placeCounts)
	if !ok {
		return false
	}
	k.key.add(uint64(outlook.Mode))
	if !k.untimed {
		k.int(inTicks(outlook.Time))
	}
	if outlook.Left > 0 {
		k.deadlines = append(k.deadlines, deadline{left: outlook.Left, span: outlook.Span, owner: k.threads, frozen: k.e.Frozen(root), cutscene: outlook.Cutscene})
	}
	return outlook.Endless
}

func (k *keyer) placeCounts(at *core.Place) (once, always bool) {
	rule := k.rules.Places[k.places[at]]
	return rule.Counts, rule.Animated
}

func (k *keyer) event(event *core.Event) {
	typ := k.e.TypeOf(event)
	sum := digest.Sum(0).Text(typ.Name).Int(k.reference(event.Target)).Int(k.reference(event.Other)).Int(int64(event.Queue))
	// The fields of a collision come from physics, and a slice that reads them is a guess.
	if typ.Index < int32(core.CollisionBegin) || typ.Index > int32(core.CollisionEnd) {
		for _, field := range k.e.EventData(event) {
			sum = sum.Add(uint64(k.value(field)))
		}
	}
	k.key.add(uint64(sum))
	if event.Expires != 0 && event.Expires >= k.e.Clocks[0] {
		left := event.Expires - k.e.Clocks[0] + core.SubTicks
		k.deadlines = append(k.deadlines, deadline{left: left, span: math.MaxInt64, owner: k.threads, frozen: k.e.Freezes > 0})
	}
}

func (k *keyer) items(items []core.Item) {
	for _, item := range items {
		if item.Kind <= core.ItemHeldEvent {
			if event := k.e.EventIn(item); k.rules.Event(k.e.TypeOf(event).Name) {
				k.event(event)
			}
		} else if t := k.e.ThreadWithTicket(item.Ref, item.Ticket); t != nil && k.rules.Scripts[k.e.RunOf(t).Script].Counts {
			k.int(int64(t.Step)<<16 | int64(item.Kind)<<8 | int64(item.Status))
		}
	}
	k.key.add(endOfList)
}

// orderLines adds the order in which the lines that wait will come up.
func (k *keyer) orderLines() {
	slices.SortFunc(k.lockers, func(a, b numbered) int { return cmp.Compare(a.Ticket, b.Ticket) })
	for _, t := range k.lockers {
		k.int(int64(t.number))
	}
}
