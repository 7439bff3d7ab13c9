package machine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const (
	events = 4
	noRun  = -1
)

// A plan is a random machine. Times are in ticks, and a guard g other than 0 holds if g divides the global n.
type machinePlan struct {
	name   string
	start  arrowPlan
	states []*statePlan
}

type statePlan struct {
	name      string
	run, time int
	on, done  []arrowPlan
	after     *arrowPlan
	defers    []int
	internal  map[int]*policy // if not nil, the handler emits the next event
	sub       *machinePlan
	history   bool
}

type arrowPlan struct {
	event, guard, wait int
	counts             bool
	choice             int
	to, otherwise      *statePlan // nil for the end
}

type policy struct {
	scoped, noSubstates, noInternal bool
	queue                           flow.Queue
	expire                          int
}

func (m *machinePlan) names(event int) bool {
	return slices.ContainsFunc(m.states, func(s *statePlan) bool {
		_, handles := s.internal[event]
		return handles || slices.Contains(s.defers, event) || s.sub != nil && s.sub.names(event) ||
			slices.ContainsFunc(s.on, func(a arrowPlan) bool { return a.event == event })
	})
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// sometimes returns a number from 1 to most one time in n, and otherwise 0.
func (d dice) sometimes(n, most int) int {
	if d.oneIn(n) {
		return 1 + d.IntN(most)
	}
	return 0
}

func (d dice) policy() *policy {
	return &policy{d.oneIn(3), d.oneIn(6), d.oneIn(6), flow.Queue(d.sometimes(3, 2)), d.sometimes(3, 4)}
}

func (d dice) arrow(event int, targets []*statePlan) arrowPlan {
	target := func() *statePlan {
		if len(targets) == 0 || d.oneIn(20) {
			return nil
		}
		return targets[d.IntN(len(targets))]
	}
	return arrowPlan{event, d.sometimes(3, 3), d.sometimes(4, 3), d.oneIn(2), d.sometimes(3, 3), target(), target()}
}

func (d dice) machine(name string, subs []*machinePlan) *machinePlan {
	m := &machinePlan{name: name}
	for i := range 2 + d.IntN(3) {
		m.states = append(m.states, &statePlan{name: fmt.Sprint("S", i), run: noRun, internal: map[int]*policy{}})
	}
	m.start = d.arrow(0, m.states)
	for i, s := range m.states {
		for range d.IntN(4) {
			s.on = append(s.on, d.arrow(d.IntN(events), m.states))
		}
		for event := range events {
			if d.oneIn(4) {
				s.defers = append(s.defers, event)
			}
			if d.oneIn(2) {
				s.internal[event] = []*policy{nil, d.policy()}[d.IntN(2)]
			}
		}
		if d.oneIn(2) {
			s.run = d.IntN(5)
		}
		// Done leads only onwards, so that no machine bounces.
		if later := m.states[i+1:]; len(later) > 0 && d.oneIn(2) {
			s.done = []arrowPlan{d.arrow(0, later), d.arrow(0, later)}[:1+d.IntN(2)]
		}
		if after := d.arrow(0, m.states); d.oneIn(3) {
			s.after, s.time = &after, 1+d.IntN(5)
		}
		if len(subs) > 0 && !d.oneIn(3) {
			s.sub, s.history = subs[d.IntN(len(subs))], !d.oneIn(3)
		}
	}
	return m
}

// A tick of these worlds lasts a second.
func ticks(n int) flow.Expr { return flow.Expr(fmt.Sprint(n, "s")) }

func eventName(event int) string { return fmt.Sprint("E", event) }

func guard(g int) []flow.Expr {
	if g == 0 {
		return nil
	}
	return []flow.Expr{flow.Expr(fmt.Sprintf("n %% %d == 0", g))}
}

func (p policy) spec() flow.Policy {
	spec := flow.Policy{NoSubstates: p.noSubstates, NoInternal: p.noInternal, Queue: p.queue}
	if p.scoped {
		spec.Scope = flow.ScopeState
	}
	if p.expire > 0 {
		spec.Expire = ticks(p.expire)
	}
	return spec
}

func (a arrowPlan) spec() flow.Transition {
	name := func(s *statePlan) string {
		if s == nil {
			return "end"
		}
		return s.name
	}
	spec := flow.Transition{
		Event: eventName(a.event), When: guard(a.guard),
		To: []flow.Target{{When: guard(a.choice), State: name(a.to)}, {State: name(a.otherwise)}},
	}
	if a.counts {
		spec.Do = append(spec.Do, flow.Set{Values: []flow.Assign{{Name: "n", Value: "n + 1"}}})
	}
	if a.wait > 0 {
		spec.Do = append(spec.Do, flow.Wait{For: ticks(a.wait)})
	}
	return spec
}

func (s *statePlan) spec(machine string) flow.State {
	say := func(what string) flow.Steps {
		return flow.Steps{flow.Log{Text: flow.Expr(what + " " + machine + "." + s.name)}}
	}
	spec := flow.State{Name: s.name, Enter: say("enter"), Exit: say("exit"), History: s.history}
	if s.run == 0 {
		spec.Run = flow.Steps{flow.Succeed{}}
	} else if s.run > 0 {
		spec.Run = flow.Steps{flow.Try{Do: flow.Steps{flow.Wait{For: ticks(s.run)}}, Finally: say("finally")}}
	}
	for _, a := range s.on {
		spec.On = append(spec.On, a.spec())
	}
	for _, a := range s.done {
		spec.Done = append(spec.Done, a.spec())
	}
	for _, event := range s.defers {
		spec.Defer = append(spec.Defer, eventName(event))
	}
	for _, event := range slices.Sorted(maps.Keys(s.internal)) {
		do := say("heard ${event.serial}")
		if answer := s.internal[event]; answer != nil && event+1 < events {
			data := []flow.Assign{{Name: "serial", Value: "event.serial"}}
			do = append(do, flow.Emit{Event: flow.Expr(eventName(event + 1)), Data: data, Policy: answer.spec()})
		}
		spec.Internal = append(spec.Internal, flow.Handler{Event: eventName(event), Do: do})
	}
	if s.after != nil {
		spec.After = &flow.After{Time: ticks(s.time), Transition: s.after.spec()}
	}
	if s.sub != nil {
		spec.Machine = s.sub.name
	}
	return spec
}

// randomProject returns machines, of which the last two are part of no other.
func randomProject(d dice) (tops []*machinePlan, specs []flow.Spec) {
	var plans []*machinePlan
	for i := range 5 {
		plan := d.machine(fmt.Sprint("M", i), plans[:min(i, 3)])
		spec := flow.Machine{Header: flow.Header{Name: plan.name}, Start: plan.start.spec()}
		for _, s := range plan.states {
			spec.States = append(spec.States, s.spec(plan.name))
		}
		plans, specs = append(plans, plan), append(specs, spec)
	}
	for event := range events {
		specs = append(specs, flow.Event{Name: eventName(event), Fields: []flow.Field{{Name: "serial", Type: flow.TypeInt}}})
	}
	return plans[3:], append(specs, flow.Settings{TickRate: 1}, flow.Variable{Name: "n", Value: flow.Int(0)})
}

func TestRandomMachinesAgreeWithTheModel(t *testing.T) {
	lines := 0
	for seed := range uint64(240) {
		lines += compareWithModel(t, seed)
	}
	if lines < 30_000 {
		t.Errorf("the machines did little: %d lines of log", lines)
	}
}

func compareWithModel(t *testing.T, seed uint64) (lines int) {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	tops, specs := randomProject(d)
	w, m := load(t, stagetest.Config{Specs: specs, Options: plugin.Options{Quiet: seed%2 == 0}}), &model{}
	running := make([]*instance, len(tops))
	for serial := range 150 {
		switch top := d.IntN(len(tops)); {
		case running[top] == nil || running[top].over:
			_, err := w.Stage.Launch(tops[top].name)
			check(t, err)
			running[top] = m.instance(tops[top], nil)
			running[top].take(&tops[top].start)
		case d.oneIn(60):
			w.Stage.Stop(tops[top].name)
			running[top].stop()
		case d.oneIn(3):
			check(t, w.Tick(1))
			m.tick()
			reenact(t, w, seed)
		default:
			msg := message{policy: *d.policy(), event: d.IntN(events), serial: serial, sent: m.now}
			msg.scoped = false
			data := []flow.Arg{{Name: "serial", Value: flow.Int(int64(serial))}}
			check(t, w.Stage.Send(plugin.Event{Name: eventName(msg.event), Data: data, Policy: msg.spec()}))
			m.queue = append(m.queue, msg)
		}
		if got, want := append(w.TakeLog(), standing(w)...), append(m.log, m.standing()...); !slices.Equal(got, want) {
			t.Fatalf("seed %d, move %d:\n got %q\nwant %q", seed, serial, got, want)
		}
		lines, m.log = lines+len(m.log), nil
	}
	if at := slices.IndexFunc(w.Diagnostics, func(d flow.Diagnostic) bool { return d.Severity > flow.Info }); at >= 0 {
		t.Fatalf("seed %d: %v", seed, w.Diagnostics[at])
	}
	return lines
}

// reenact saves and restores some of the worlds, and lets others run ahead and brings them back, which must change nothing.
func reenact(t *testing.T, w *stagetest.World, seed uint64) {
	if seed%32 == 1 {
		check(t, w.SaveAndRestore())
	}
	if seed%8 != 0 {
		return
	}
	var snapshot plugin.Snapshot
	log := w.TakeLog()
	check(t, w.Stage.Snapshot(&snapshot))
	check(t, w.Tick(2))
	check(t, w.Stage.Rewind(&snapshot))
	w.Log = log
}

func standing(w *stagetest.World) (lines []string) {
	for _, info := range w.Stage.AppendMachines(nil) {
		lines = append(lines, fmt.Sprintf("%s is in %q and keeps %d", info.Name, info.State, info.Queued))
	}
	return lines
}

func (m *model) standing() (lines []string) {
	for _, i := range m.instances {
		state := ""
		if i.stay != nil {
			state = i.stay.state.name
		}
		if !i.over {
			lines = append(lines, fmt.Sprintf("%s is in %q and keeps %d", i.plan.name, state, len(slices.DeleteFunc(slices.Clone(i.kept), i.expired))))
		}
	}
	return lines
}
