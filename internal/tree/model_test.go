package tree_test

import (
	"cmp"
	"fmt"
	"slices"
)

// model is a naive recursive interpreter of the test's trees, written from the rules and not from the engine.
type model struct {
	log     []string
	n       int
	locks   int
	tick    int
	runs    int
	queue   []func()
	waiters []*waiter
	calls   []func(ok bool)
}

// task is one line of control. Its cancel is set while it waits.
type task struct {
	run    int
	cancel func()
}

func (t *task) stop() {
	if cancel := t.cancel; cancel != nil {
		t.cancel = nil
		cancel()
	}
}

type waiter struct {
	what       string // an event, "timer" or "n"
	due        int
	run, order int
	gone       bool
	wake       func()
}

func (m *model) await(t *task, s *node, what string, wake func()) *waiter {
	w := &waiter{what: what, run: t.run, order: s.order}
	w.wake = func() {
		if !w.gone {
			w.gone, t.cancel = true, nil
			wake()
		}
	}
	m.waiters, t.cancel = append(m.waiters, w), func() { w.gone = true }
	return w
}

func (m *model) waiting(what string) []*waiter {
	found := slices.DeleteFunc(slices.Clone(m.waiters), func(w *waiter) bool { return w.gone || w.what != what })
	slices.SortStableFunc(found, func(a, b *waiter) int { return cmp.Or(a.run-b.run, a.order-b.order) })
	return found
}

func (m *model) emit(event string) {
	m.queue = append(m.queue, func() {
		for _, w := range m.waiting(event) {
			w.wake()
		}
	})
}

func (m *model) update() {
	m.tick++
	m.drain()
	for _, w := range slices.Clone(m.waiters) {
		if w.what == "timer" && w.due == m.tick {
			w.wake()
		}
	}
	m.drain()
}

func (m *model) drain() {
	for ; len(m.queue) > 0; m.queue = m.queue[1:] {
		m.queue[0]()
	}
}

func (m *model) steps(steps []*node, t *task, k func(bool)) {
	if len(steps) == 0 {
		k(true)
		return
	}
	m.step(steps[0], t, func(ok bool) {
		if ok {
			m.steps(steps[1:], t, k)
		} else {
			k(false)
		}
	})
}

func (m *model) step(s *node, t *task, k func(bool)) {
	if s.gated && m.n%2 == 1 {
		k(false)
		return
	}
	children := slices.DeleteFunc(slices.Clone(s.children), func(c *node) bool { return c.disabled })
	switch s.verb {
	case "sequence":
		m.steps(children, t, k)
	case "run":
		m.runs++
		inner := &task{run: m.runs}
		t.cancel = inner.stop
		m.steps(children, inner, func(ok bool) { t.cancel = nil; k(ok) })
	case "selector":
		m.selector(children, t, k)
	case "if":
		m.steps(slices.DeleteFunc(slices.Clone(s.children[m.n%2:][:1]), func(c *node) bool { return c.disabled }), t, k)
	case "repeat":
		m.steps(slices.Repeat(children, s.number), t, k)
	case "while":
		m.while(s, children, t, k)
	case "invert":
		m.steps(children, t, func(ok bool) { k(!ok) })
	case "succeed":
		m.steps(children, t, func(bool) { k(true) })
	case "parallel", "race":
		m.branches(children, s.verb == "race", t, k)
	case "timeout":
		timer, body := &task{}, &task{run: t.run}
		t.cancel = func() { timer.stop(); body.stop() }
		m.await(timer, s, "timer", func() { t.stop(); k(false) }).due = m.tick + s.number
		m.steps(children, body, func(ok bool) { t.stop(); k(ok) })
	case "finally":
		m.guard(children, t, k, func() { m.log = append(m.log, fmt.Sprint("finally ", s.order)) })
	case "lock_input":
		m.locks++
		m.guard(children, t, k, func() { m.locks-- })
	default:
		m.leaf(s, t, k)
	}
}

func (m *model) selector(options []*node, t *task, k func(bool)) {
	if len(options) == 0 {
		k(false)
		return
	}
	m.step(options[0], t, func(ok bool) {
		if ok {
			k(true)
		} else {
			m.selector(options[1:], t, k)
		}
	})
}

func (m *model) while(s *node, body []*node, t *task, k func(bool)) {
	if m.n >= s.number {
		k(true)
		return
	}
	m.count()
	m.steps(body, t, func(ok bool) {
		if ok {
			m.while(s, body, t, k)
		} else {
			k(false)
		}
	})
}

func (m *model) guard(body []*node, t *task, k func(bool), after func()) {
	inner := &task{run: t.run}
	t.cancel = func() { inner.stop(); after() }
	m.steps(body, inner, func(ok bool) { t.stop(); k(ok) })
}

func (m *model) branches(steps []*node, race bool, t *task, k func(bool)) {
	tasks, left, decided := make([]task, len(steps)), len(steps), false
	if left == 0 {
		k(true)
		return
	}
	t.cancel = func() {
		for i := range tasks {
			tasks[i].stop()
		}
	}
	for i := 0; i < len(steps) && !decided; i++ {
		tasks[i].run = t.run
		m.step(steps[i], &tasks[i], func(ok bool) {
			if left--; race || !ok || left == 0 {
				decided = true
				t.stop()
				k(ok)
			}
		})
	}
}

func (m *model) count() {
	m.n++
	for _, w := range m.waiting("n") {
		w.what, m.queue = "queued", append(m.queue, w.wake)
	}
}

func (m *model) leaf(s *node, t *task, k func(bool)) {
	switch s.verb {
	case "log":
		m.log = append(m.log, fmt.Sprint(s.order, " n=", m.n))
	case "set":
		m.count()
	case "emit":
		m.emit(s.event)
	case "wait":
		m.await(t, s, "timer", func() { k(true) }).due = m.tick + s.number
		return
	case "wait_for":
		m.await(t, s, s.event, func() { k(true) })
		return
	case "wait_until":
		if m.n < s.number {
			m.await(t, s, "n", func() { m.leaf(s, t, k) })
			return
		}
	case "work":
		m.work(s, t, k)
		return
	}
	k(s.verb != "fail")
}

func (m *model) work(s *node, t *task, k func(bool)) {
	id, result, open := len(m.calls), false, true
	m.log = append(m.log, fmt.Sprint("start ", id))
	w := m.await(t, s, "call", func() { k(result) })
	t.cancel = func() {
		if w.gone = true; open {
			open, m.log = false, append(m.log, fmt.Sprint("cancel ", id))
		}
	}
	m.calls = append(m.calls, func(ok bool) {
		if open {
			open, result, m.queue = false, ok, append(m.queue, w.wake)
		}
	})
}
