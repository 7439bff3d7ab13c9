package machine_test

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// The model is the rules of machines, written down as plainly as can be, for the machines of random_test.go.

type model struct {
	now, n    int
	log       []string
	instances []*instance // in the order they started
	timers    []*timer    // in the order they were set
	queue     []message
}

type message struct {
	policy
	event, serial int
	sent          int
	within        *stay
	deferred      bool
}

type timer struct {
	due  int
	fire func()
}

type instance struct {
	*model
	plan   *machinePlan
	parent *instance
	over   bool
	stay   *stay      // nil while no state is active
	last   *statePlan // that it entered
	moving *timer
	kept   []message
	memory map[*statePlan]*memory
}

type stay struct {
	state      *statePlan
	sub        *instance
	run, after *timer
	opening    bool
	finished   bool
}

type memory struct {
	state *statePlan
	inner map[*statePlan]*memory
}

func (m *model) after(ticks int, fire func()) *timer {
	m.timers = append(m.timers, &timer{m.now + ticks, fire})
	return m.timers[len(m.timers)-1]
}

func (m *model) cancel(t *timer) {
	m.timers = slices.DeleteFunc(m.timers, func(other *timer) bool { return other == t })
}

func (m *model) tick() {
	m.now++
	m.drain()
	for {
		at := slices.IndexFunc(m.timers, func(t *timer) bool { return t.due == m.now })
		if at < 0 {
			break
		}
		due := m.timers[at]
		m.cancel(due)
		due.fire()
	}
	m.drain()
}

func (m *model) drain() {
	for ; len(m.queue) > 0; m.queue = m.queue[1:] {
		for _, i := range slices.Clone(m.instances) {
			if within := m.queue[0].within; !i.over && (within == nil || i.below(within)) {
				i.hear(m.queue[0])
			}
		}
	}
}

func (m *model) holds(guard int) bool { return guard == 0 || m.n%guard == 0 }

func (m *model) instance(plan *machinePlan, parent *instance) *instance {
	i := &instance{model: m, plan: plan, parent: parent, memory: map[*statePlan]*memory{}}
	m.instances = append(m.instances, i)
	return i
}

func (i *instance) below(s *stay) bool {
	return i.parent != nil && (i.parent.stay == s || i.parent.below(s))
}

func (i *instance) say(what string, s *statePlan) {
	i.log = append(i.log, fmt.Sprintf("%s %s.%s", what, i.plan.name, s.name))
}

func (i *instance) first(arrows []arrowPlan, event int) *arrowPlan {
	for _, a := range arrows {
		if a.event == event && i.holds(a.guard) {
			return &a
		}
	}
	return nil
}

func (i *instance) take(a *arrowPlan) {
	if a == nil {
		return
	}
	i.leave()
	if a.counts {
		i.n++
	}
	arrive := func() {
		if i.holds(a.choice) {
			i.enter(a.to)
		} else {
			i.enter(a.otherwise)
		}
	}
	if a.wait > 0 {
		i.moving = i.after(a.wait, arrive)
	} else {
		arrive()
	}
}

func (i *instance) leave() {
	s := i.stay
	if s == nil {
		return
	}
	if i.cancel(s.after); s.run != nil {
		i.cancel(s.run)
		i.say("finally", s.state)
	}
	delete(i.memory, s.state)
	if sub := s.sub; sub != nil && !sub.over {
		sub.stop()
		if s.state.history {
			i.memory[s.state] = &memory{sub.last, sub.memory}
		}
	}
	i.say("exit", s.state)
	i.stay = nil
}

func (i *instance) stop() {
	i.leave()
	i.cancel(i.moving)
	i.over = true
}

func (i *instance) finish() {
	if i.stay.finished = true; !i.stay.opening {
		i.take(i.first(i.stay.state.done, 0))
	}
}

func (i *instance) enter(state *statePlan) {
	if state == nil {
		if i.over = true; i.parent != nil && i.parent.stay.state.run == noRun {
			i.parent.finish()
		}
		return
	}
	s := &stay{state: state, opening: true, finished: state.run == 0 || state.run == noRun && state.sub == nil}
	i.stay, i.last = s, state
	i.say("enter", state)
	if state.after != nil {
		s.after = i.after(state.time, func() { i.take(i.first([]arrowPlan{*state.after}, 0)) })
	}
	if state.run > 0 {
		s.run = i.after(state.run, func() { s.run = nil; i.say("finally", state); i.finish() })
	}
	if state.sub != nil {
		s.sub = i.instance(state.sub, i)
		if left := i.memory[state]; left != nil && left.state != nil {
			s.sub.memory = left.inner
			s.sub.enter(left.state)
		} else {
			s.sub.take(&state.sub.start)
		}
	}
	i.reoffer(s)
	if s.opening = false; i.stay == s && s.finished {
		i.finish()
	}
}

func (i *instance) reoffer(s *stay) {
	waiting := slices.DeleteFunc(i.kept, i.expired)
	i.kept = nil
	for at, msg := range waiting {
		if a := i.first(s.state.on, msg.event); a != nil {
			i.kept = append(i.kept, waiting[at+1:]...)
			i.take(a)
			return
		}
		again := msg.deferred && slices.Contains(s.state.defers, msg.event)
		if i.offer(msg); s.sub != nil && !s.sub.over && !again {
			msg.deferred = false
			s.sub.hear(msg)
		}
	}
}

func (i *instance) expired(msg message) bool { return msg.expire > 0 && i.now-msg.sent > msg.expire }

func (i *instance) hear(msg message) {
	if !i.plan.names(msg.event) || msg.noSubstates && i.parent != nil {
		return
	}
	namesake := func(kept message) bool { return kept.event == msg.event && !i.expired(kept) }
	if msg.queue == flow.QueueKeepFirst && slices.ContainsFunc(i.kept, namesake) {
		return
	} else if msg.queue == flow.QueueKeepLast {
		i.kept = slices.DeleteFunc(i.kept, namesake)
	}
	if i.stay == nil {
		i.kept = append(i.kept, msg)
	} else if a := i.first(i.stay.state.on, msg.event); a != nil {
		i.take(a)
	} else {
		i.offer(msg)
	}
}

// offer takes an event that sets off no transition.
func (i *instance) offer(msg message) {
	state := i.stay.state
	if slices.Contains(state.defers, msg.event) {
		msg.deferred = true
		i.kept = append(i.kept, msg)
	} else if answer, ok := state.internal[msg.event]; ok && !msg.noInternal {
		i.say(fmt.Sprint("heard ", msg.serial), state)
		if msg.event+1 < events && answer != nil {
			next := message{policy: *answer, event: msg.event + 1, serial: msg.serial, sent: i.now}
			if answer.scoped {
				next.within = i.stay
			}
			i.queue = append(i.queue, next)
		}
	}
}
