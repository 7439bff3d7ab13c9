package stage

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Missing is one of the game's own entities that a restored save has, and that the game has yet to attach.
// Its Subject reads its name, variables, tags and position, and can despawn it.
type Missing struct {
	Subject
	Key, Prefab, Level string // as it was attached
}

// AppendMissing appends the entities that are missing, oldest first. One that has a name or a key keeps its state for
// as long as that takes, so a game that will never bring one back should despawn it.
func (s *Base) AppendMissing(list []Missing) []Missing {
	for _, id := range s.host.Awaited() {
		list = append(list, s.missing(id))
	}
	return list
}

func (s *Base) missing(id flow.EntityID) Missing {
	x := s.host.External(id)
	return Missing{Subject{stage: s, id: id}, x.Key, x.Prefab, x.Level}
}

// maxPostponed is how many calls that cannot wait, and events, are kept for missing entities.
const maxPostponed = 1000

// postponing holds back all that would hand the game a missing entity, of which it has no handle, until it attaches that.
type postponing struct {
	// lacking is set from a restore that finds an entity missing until nothing is held back any longer.
	lacking bool
	// restoring is set while the calls of a restored state are first resumed.
	restoring    bool
	lastAttaches int // the host's count of missing entities that were attached, when calls were last released

	heldCalls map[uint64]bool // waiting calls by ticket: whether the game had started one before it was held
	reviving  callValues      // the saved values of the calls that have yet to be resumed
	postponed []postponed     // in order
	// postponedSelf is the entity of the postponed call that is being made, whose thread may have moved on.
	postponedSelf flow.EntityID
}

// postponed is a call that could not wait, or an event for subscribers or for a state class.
type postponed struct {
	entities []flow.Value
	state    uint64 // the ticket of the state whose class is to hear the event, or 0
	deliver  func()
}

// resumeCalls hands the game the waiting calls of a state that has just been restored.
func (s *Base) resumeCalls(values callValues) {
	s.typed.forgetCalls()
	s.postponing = postponing{lacking: s.host.LacksEntities(), restoring: true, reviving: values}
	s.engine.ResumeCalls()
	s.restoring = false
	s.keepHeldValues()
}

// keepHeldValues forgets the saved values of all but the calls that are held. A snapshot may share the old map.
func (s *Base) keepHeldValues() {
	var kept callValues
	for ticket := range s.heldCalls {
		if value, ok := s.reviving[ticket]; ok {
			if kept == nil {
				kept = callValues{}
			}
			kept[ticket] = value
		}
	}
	s.reviving = kept
}

// releasePostponed comes before a tick, and hands the game what was held for the entities that it has attached since.
func (s *Base) releasePostponed() {
	if !s.lacking || s.host.LacksEntities() && s.lastAttaches == s.host.LateAttaches() {
		return
	}
	s.lastAttaches = s.host.LateAttaches()
	s.deliverPostponed()
	s.engine.ResumeCalls()
	s.deliverPostponed() // the events for the states that have just been taken up
	s.keepHeldValues()
	if !s.host.LacksEntities() {
		s.postponing = postponing{}
	}
}

func (s *Base) deliverPostponed() {
	due := s.postponed
	s.postponed = nil
	for _, p := range due {
		_, stateIsHeld := s.heldCalls[p.state]
		switch {
		case p.state != 0 && stateIsHeld || s.anyMissing(p.entities):
			s.postponed = append(s.postponed, p)
		case !s.anyForgotten(p.entities):
			s.engine.CallGame(nil, p.deliver)
		}
	}
}

func (s *Base) anyMissing(values []flow.Value) bool { return anyEntity(values, s.host.IsMissing) }

func (s *Base) anyForgotten(values []flow.Value) bool {
	return slices.ContainsFunc(values, func(v flow.Value) bool {
		return v.Type() == flow.TypeEntity && v.Entity() != 0 && s.engine.Entity(v.Entity()) == nil
	})
}

// anyEntity reports whether a test holds for an entity among some values, or in their lists.
func anyEntity(values []flow.Value, test func(flow.EntityID) bool) bool {
	return slices.ContainsFunc(values, func(v flow.Value) bool {
		if v.Type().IsList() {
			return anyEntity(slices.Collect(v.Items()), test)
		}
		return v.Type() == flow.TypeEntity && test(v.Entity())
	})
}

// callLacks reports whether a call's own entity, or one among its fields or its saved values, is missing.
func (s *Base) callLacks(c core.Call, fields []flow.Value) bool {
	if !s.lacking {
		return false
	}
	e := s.engine
	return s.host.IsMissing(e.RunOf(e.Threads.At(c.Thread)).Self) || s.anyMissing(fields) ||
		slices.ContainsFunc(s.reviving[c.Ticket].fields, func(a flow.Arg) bool { return s.anyMissing([]flow.Value{a.Value}) })
}

func (s *Base) holdCall(c core.Call, started bool) {
	if s.heldCalls == nil {
		s.heldCalls = map[uint64]bool{}
	}
	s.heldCalls[c.Ticket] = started
}

// release reports whether a waiting call is to be handed to the game now, and if so whether the game had started it.
func (s *Base) release(c core.Call, fields []flow.Value) (now, started bool) {
	started, held := s.heldCalls[c.Ticket]
	if s.restoring {
		started, held = true, true
	}
	if held && s.callLacks(c, fields) {
		s.holdCall(c, started)
		return false, started
	}
	delete(s.heldCalls, c.Ticket)
	return held, started
}

// dynamicFields returns the values of a call that are worked out.
func (s *Base) dynamicFields(site *core.CallSite) []flow.Value {
	return s.engine.Scratch[len(s.engine.Scratch)-len(site.Dynamic):]
}

// guardResume wraps an action's Resume, so that it is called once for each call, and only when its entities are there.
func (s *Base) guardResume(site *core.CallSite) {
	resume := site.Resume
	site.Resume = func(c core.Call, e *core.Engine) flow.Status {
		fields, code := s.dynamicFields(site), resume
		if s.lacking {
			now, started := s.release(c, fields)
			if !now {
				return flow.Waiting
			}
			if !started {
				code, e.Resumed = site.Start, 0
			}
		}
		if len(fields) > 0 && s.anyForgotten(fields) {
			return e.Faultf(flow.CodeBadValue, "the entity has been removed")
		}
		return code(c, e)
	}
}

// postponeCall is for the start of a call while some entity is missing. It reports whether it has held the call back,
// and then what the script is told: to wait if it can, and otherwise that the call is done.
func (s *Stage[E]) postponeCall(site *core.CallSite, c core.Call) (status flow.Status, held bool) {
	fields := s.dynamicFields(site)
	switch {
	case !s.callLacks(c, fields):
		return status, false
	case site.CanWait:
		s.holdCall(c, false)
		return flow.Waiting, true
	case site.Result != nil || len(s.postponed) >= maxPostponed:
		return flow.Failed, true
	}
	e, fields := s.engine, slices.Clone(fields)
	self := e.RunOf(e.Threads.At(c.Thread)).Self
	s.postponed = append(s.postponed, postponed{entities: append(slices.Clip(fields), flow.Ref(self)), deliver: func() {
		base := len(e.Scratch)
		e.Scratch, s.postponedSelf = append(e.Scratch, fields...), self
		defer func() { e.Scratch, s.postponedSelf = e.Scratch[:base], 0 }()
		site.Start(core.Call{Epoch: e.Epoch}, e)
	}})
	return flow.Done, true
}

// postponeEvent reports whether it has kept an event from the subscribers, because one of its parties is missing.
func (s *Stage[E]) postponeEvent(raised *core.Event) bool {
	if !s.anyMissing(partiesOf(raised)) {
		return false
	}
	s.postponeShowing(raised, 0, s.tellSubscribers)
	return true
}

// postponeShowing keeps an event until its parties are there. State is as in postponed.
func (s *Stage[E]) postponeShowing(raised *core.Event, state uint64, hear func(Event[E])) {
	if len(s.postponed) >= maxPostponed {
		return
	}
	parties, event := partiesOf(raised), s.show(raised, new([]flow.Arg))
	target, other := raised.Target, raised.Other
	s.postponed = append(s.postponed, postponed{entities: parties, state: state, deliver: func() {
		event.Target, event.Other = s.party(target), s.party(other)
		hear(event)
	}})
}

func partiesOf(raised *core.Event) []flow.Value {
	return []flow.Value{flow.Ref(raised.Target), flow.Ref(raised.Other)}
}

// otherParty returns that of the event which has led a machine to its state, or 0.
func (s *Base) otherParty(state core.Call) flow.EntityID {
	if event := s.engine.Threads.At(state.Thread).Event; event > 0 { // a bare event has none
		return s.engine.Events.At(event).Other
	}
	return 0
}

// enterNeeds returns the entities, beside the machine's own, for which a class's Enter waits.
func (s *Base) enterNeeds(state core.Call) []flow.Value {
	return []flow.Value{flow.Ref(s.otherParty(state))}
}
