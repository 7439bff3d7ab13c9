package core

import "github.com/stagecraft/stagecraft/flow"

// ItemKind tells what a queued Item asks for.
type ItemKind uint8

// The kinds of item.
const (
	ItemEvent     ItemKind = iota // hand an event to its listeners
	ItemHeldEvent                 // hand it to those that a freeze kept it from
	ItemWake                      // call a thread's Wake
	ItemComplete                  // end a thread's step with Status
	ItemStopped                   // tell a thread's parent that its run was stopped; Status is Failed if by an error
	ItemSlice                     // begin a sliced thread's step
)

// Item is one piece of queued work.
type Item struct {
	Ticket uint64
	Ref    int32 // an event, which the item holds, or a thread
	Cause  Cause
	Kind   ItemKind
	Status flow.Status
}

func (e *Engine) push(item Item) {
	if e.Ticking {
		e.queue = append(e.queue, item)
		return
	}
	e.postpone(item)
}

// postpone queues an item for the next tick, in which it counts as an outside cause.
func (e *Engine) postpone(item Item) {
	item.Cause = Cause{Trace: item.Cause.Trace}
	e.Inbox = append(e.Inbox, item)
}

// WakeLater queues a call of the Wake of a thread's step, unless one is queued.
func (e *Engine) WakeLater(t *Thread) {
	if t.Flags&FlagWoken == 0 {
		e.wakeLater(t, ItemWake, flow.Done, e.StepOf(t).Place)
	}
}

// wakeLater never loses a wake-up: past the event limit it goes to the next tick.
func (e *Engine) wakeLater(t *Thread, kind ItemKind, status flow.Status, place *Place) {
	t.Flags |= FlagWoken
	item := Item{Kind: kind, Ref: t.ID, Ticket: t.Ticket, Status: status, Cause: e.Cause}
	if !e.Resting() {
		depth := e.Cause.Depth
		if !e.Deepen(place) {
			e.postpone(item)
			return
		}
		item.Cause, e.Cause.Depth = e.Cause, depth
	}
	e.push(item)
}

// Drain handles what is queued for this tick until nothing is. It does nothing while a thread executes.
func (e *Engine) Drain() {
	if !e.Resting() {
		return
	}
	cause := e.Cause
	for e.next < len(e.queue) {
		item := e.queue[e.next]
		e.next++
		e.Cause = item.Cause
		if item.Kind <= ItemHeldEvent {
			e.dispatch(item)
		} else if t := e.Threads.At(item.Ref); t.Ticket == item.Ticket {
			e.wake(t, item)
		}
	}
	e.queue, e.next, e.Cause = e.queue[:0], 0, cause
}

func (e *Engine) wake(t *Thread, item Item) {
	if e.Holds(t) {
		item.Cause = Cause{Trace: item.Cause.Trace}
		e.Held = append(e.Held, item)
		return
	}
	e.rouse(t)
	t.Flags &^= FlagWoken
	status, s := item.Status, e.StepOf(t)
	switch item.Kind {
	case ItemWake:
		if s.Wake != nil {
			status = s.Wake(e, t)
		}
	case ItemSlice:
		t.Flags &^= FlagIdle
		e.unwind(t, e.begin(t, s))
		return
	case ItemStopped:
		caller := e.StepOf(e.Threads.At(t.Parent)).Place
		status = e.Fail(t, caller, "the script was stopped")
		e.failure.known = item.Status == flow.Failed
	case ItemComplete:
		if status != flow.Done {
			status = e.Fail(t, s.Place, "the game failed the action")
		}
	}
	e.proceed(t, status)
}

func (e *Engine) dispatch(item Item) {
	event := e.Events.At(item.Ref)
	typ, target := e.TypeOf(event), e.Entity(event.Target)
	first := item.Kind == ItemEvent
	if first && target != nil && target.Flags&EntityUnstarted != 0 && typ.Heard {
		e.postpone(item)
		return
	}
	e.Cause.Trace = event.Trace
	if first && typ.Observe != nil {
		typ.Observe(e, event)
	}
	frozen := e.Freezes > 0
	base := len(e.listeners)
	e.gatherHearers(typ.Topic, event, target)
	picky := frozen || !first || event.Within != 0 || event.Level != 0
	for i, end := base, len(e.listeners); i < end; i++ {
		l := e.listeners[i]
		if t := l.thread; t.Ticket == l.ticket && (!picky || e.reaches(event, t, first)) {
			e.rouse(t)
			e.proceed(t, e.StepOf(t).Hear(e, t, event))
			e.Cause.Trace = event.Trace
		}
	}
	e.listeners = e.listeners[:base]
	if first && typ.Subscribed {
		e.publish(event)
	}
	if frozen && typ.Heard && !typ.Fleeting {
		e.hold(Item{Kind: ItemHeldEvent, Ref: event.ID})
		return
	}
	e.Note(NoteHandled, nil, nil, event)
	e.Release(event)
}

func (e *Engine) gatherHearers(topic Topic, event *Event, target *Entity) {
	base := len(e.listeners)
	if event.Target == 0 {
		e.gather(topicList(topic), topic)
		for _, group := range e.Program.topics[topic].groups {
			e.gather(topicList(group), group)
		}
	} else if target != nil {
		e.gather(entityList(target.ID), topic)
	}
	if event.Name != 0 {
		name, from := e.Program.Names.List[event.Name-1], len(e.listeners)
		if e.gather(topicList(name.Topic), topic); name.homes != nil {
			e.keepHearers(from, name, event.Target)
		}
	}
	e.order(base)
}

// reaches applies what narrows an event's audience: a freeze, its scope and its level.
func (e *Engine) reaches(event *Event, t *Thread, first bool) bool {
	if e.Holds(t) || !first && t.Flags&FlagExempt != 0 {
		return false
	}
	run := e.RunOf(t)
	if event.Level != 0 && run.Level != event.Level-1 && (run.Level != 0 || Builtin(event.Type) == LevelUpdate) {
		return false
	}
	if event.Within == 0 {
		return true
	}
	if e.ScriptOf(run).Kind != flow.KindMachine || run.Root != t.ID {
		return false
	}
	for t.Parent != 0 {
		if t = e.Threads.At(t.Parent); t.Ticket == event.Within {
			return true
		}
	}
	return false
}

func (e *Engine) publish(event *Event) {
	// What the game emits in answer stems from this event, so that a cycle through Go is cut too.
	e.Cause.Root = e.root()
	e.Note(NoteHear, nil, nil, event)
	e.Tell(nil, func() { e.Heard(event) })
}
