package core

import "github.com/stagecraft/stagecraft/flow"

// dispatch hands a queued event to its listeners: for the first time, or to those that a freeze kept it from.
func (e *Engine) dispatch(event *Event, first bool) {
	typ, target := e.TypeOf(event), e.Entity(event.Target)
	if first && target != nil && target.Flags&EntityUnstarted != 0 && typ.Heard {
		e.postpone(Item{Kind: ItemEvent, Ref: event.ID, Cause: e.Cause})
		return
	}
	e.Cause.Trace = event.Trace
	if first && typ.Observe != nil {
		typ.Observe(e, event)
	}
	// As with a wait, a subscription that begins while the event is handled does not hear it.
	frozen, subscribed := e.Freezes > 0, first && typ.Subscribed
	e.tellAll(typ.Topic, event, target, first)
	if subscribed {
		e.publish(event)
	}
	if frozen && typ.Heard && !typ.EveryTick && (first || !e.parting(event)) {
		e.hold(Item{Kind: ItemHeldEvent, Ref: event.ID})
		return
	}
	e.Note(NoteHandled, nil, nil, event)
	e.Release(event)
}

func (e *Engine) tell(t *Thread, event *Event) {
	s, depth := e.StepOf(t), e.Cause.Depth
	if leap := s.leapFor(event.Type + 1); leap != nil && event.Delivery == (Delivery{}) && e.beginLeap(t) {
		e.leapAlone(t, leap, event)
	} else {
		e.rouse(t)
		e.proceed(t, s.Hear(e, t, event))
	}
	e.Cause.Depth, e.Cause.Trace = depth, event.Trace
}

func (e *Engine) tellAll(topic Topic, event *Event, target *Entity, first bool) {
	base := len(e.listeners)
	e.gatherHearers(topic, event, target)
	picky := e.Freezes > 0 || !first || event.Within != 0 || event.Level != 0
	for i, end := base, len(e.listeners); i < end; i++ {
		if t := e.stillThere(e.listeners[i]); t != nil && (!picky || e.reaches(event, t, first)) {
			e.tell(t, event)
		}
	}
	e.listeners = e.listeners[:base]
}

func (e *Engine) gatherHearers(topic Topic, event *Event, target *Entity) {
	base := len(e.listeners)
	if event.Target == 0 {
		e.gatherAnywhere(topic)
		for _, group := range e.Program.topics[topic].groups {
			e.gatherAnywhere(group)
		}
	} else if target != nil {
		e.gatherAt(target, topic)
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
	if e.Frozen(t) && (first || !e.parting(event)) || !first && t.Flags&FlagExempt != 0 {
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
	e.share()
	e.Note(NoteHear, nil, nil, event)
	e.CallGame(nil, func() { e.Heard(event) })
}
