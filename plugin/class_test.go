package plugin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const huntScript = `
events: {Seen: {far: int}, Bark: {far: int}, Lost: {}, Sniff: {}, Ping: {}}
entities: {dog: {scripts: [Hunt]}}
machines:
  Hunt:
    variables: {barks: 0}
    states:
      Idle: {on: {Seen: Chase}}
      Chase:
        class: Chasing
        machine: Nose
        enter: {log: enter}
        exit: {log: exit}
        on: {Lost: Idle, Seen: {do: {wait: 2ms}, to: Chase}}
        after: {time: 1s, to: Idle}
        done: {do: {log: "${barks} barks"}, to: Idle}
  Nose:
    states: {On: {internal: {Ping: {log: nose}}}}
  Spare:
    states: {A: {internal: {Ping: {log: spare}}}}
`

// pursuit logs its calls, and is done when it has closed the gap.
type pursuit struct {
	Gap    int
	world  *stagetest.World
	panics string
	kept   *plugin.State
}

func (p *pursuit) note(what string, details ...any) {
	p.world.Log = append(p.world.Log, strings.TrimSpace(fmt.Sprintln(append([]any{what}, details...)...)))
	if what == p.panics {
		panic(what)
	}
}

func (p *pursuit) Enter(s plugin.State) {
	*p.kept = s
	p.Gap += int(s.Event().Get("far").Int())
	p.note("Enter", p.world.Stage.On(s.Entity()).Name(), s.Machine().State, p.Gap)
}

func (p *pursuit) Resume(s plugin.State) { p.note("Resume", p.Gap, s.Resumed(), s.Elapsed()) }

func (p *pursuit) Update(plugin.State) flow.Status {
	if p.panics == "Update" {
		p.note("Update")
	}
	if p.Gap--; p.Gap == 0 {
		return flow.Done
	}
	return flow.Waiting
}

func (p *pursuit) Hear(s plugin.State, event plugin.Event) {
	p.note("Hear", event.Name, event.Get("far").Int())
	err := s.Set("barks", flow.Int(s.Get("barks").Int()+1))
	if event.Name == "Sniff" {
		err = p.world.Stage.Send(plugin.Event{Name: "Ping", Policy: flow.Policy{Scope: flow.ScopeState}})
	}
	if err != nil {
		panic(err)
	}
}

func (p *pursuit) Exit(s plugin.State, cause flow.ExitCause) { p.note("Exit", cause, s.Event().Name) }

type hunt struct {
	*stagetest.World
	t    *testing.T
	kept plugin.State
}

func huntConfig() stagetest.Config {
	return stagetest.Config{FS: fstest.MapFS{"hunt.yaml": {Data: []byte(huntScript)}}, Root: "hunt.yaml"}
}

// newHunt returns a world whose dog has just begun to chase what is that far.
func newHunt(t *testing.T, far int64, panics string) *hunt {
	h, config := &hunt{t: t}, huntConfig()
	config.Setup = func(w *stagetest.World) {
		plugin.StateClass(w.Stage, "Chasing", pursuit{world: w, panics: panics, kept: &h.kept}, "Bark", "Sniff")
	}
	var err error
	h.World, err = stagetest.New(config)
	h.ok(err)
	h.send("Seen", far)
	h.after(1, fmt.Sprint("Enter dog Chase ", far), "enter")
	return h
}

func (h *hunt) ok(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *hunt) dog() plugin.Subject {
	entity, _ := h.Stage.Named("dog")
	return h.Stage.On(entity)
}

func (h *hunt) send(event string, far int64) {
	h.ok(h.dog().Emit(event, flow.Arg{Name: "far", Value: flow.Int(far)}))
}

func (h *hunt) after(ticks int, want ...string) {
	h.t.Helper()
	h.ok(h.Tick(ticks))
	if got := h.TakeLog(); !slices.Equal(got, want) {
		h.t.Fatalf("the log is %q, not %q; diagnostics: %v", got, want, h.Diagnostics)
	}
}

func TestClassLearnsWhyItExits(t *testing.T) {
	for want, leave := range map[string]func(h *hunt){
		"event Lost":   func(h *hunt) { h.ok(h.dog().Emit("Lost")) },
		"after Seen":   func(*hunt) {},
		"stopped Seen": func(h *hunt) { h.dog().Stop("Hunt") },
		"removed Seen": func(h *hunt) { h.ok(h.dog().Despawn()) },
	} {
		h := newHunt(t, 1000, "")
		leave(h)
		h.after(60, "exit", "Exit "+want)
		if h.kept.Active() || h.kept.Emit("Lost") == nil || !h.kept.Entity().IsZero() {
			t.Errorf("%s: the state is still alive", want)
		}
	}
}

func TestClassHearsItsEventsAndIsFreshForEachEntry(t *testing.T) {
	h := newHunt(t, 50, "")
	h.ok(h.Stage.Send(plugin.Event{Name: "Bark", Policy: flow.Policy{NoInternal: true}}))
	h.send("Seen", 3)
	h.send("Bark", 7)
	h.after(1, "exit", "Exit event Seen")
	h.after(3, "Enter dog Chase 3", "enter", "Hear Bark 7")
	h.after(1, "exit", "Exit done Seen", "1 barks")
}

func TestClassSendsToItsOwnSubmachines(t *testing.T) {
	h := newHunt(t, 50, "")
	_, err := h.dog().Launch("Spare")
	h.ok(err)
	h.ok(h.kept.Emit("Sniff"))
	h.after(1, "Hear Sniff 0", "nose")
	if h.Stage.Send(plugin.Event{Name: "Ping", Policy: flow.Policy{Scope: flow.ScopeState}}) == nil {
		t.Error("there is no state that emits")
	}
}

func TestClassIsResumedWithItsFields(t *testing.T) {
	h := newHunt(t, 40, "")
	h.after(30)
	var snapshot plugin.Snapshot
	h.ok(h.Stage.Snapshot(&snapshot))
	h.after(5)
	h.ok(h.Stage.Rewind(&snapshot))
	h.after(0, "Exit replaced Seen", "Resume 10 true 500ms")
	h.ok(h.SaveAndRestore())
	h.after(9, "Resume 10 true 500ms")
	h.after(1, "exit", "Exit done Seen", "0 barks")
}

func TestClassThatPanicsLeavesItsMachineGoing(t *testing.T) {
	for _, method := range []string{"Enter", "Update", "Hear", "Resume", "Exit"} {
		h := newHunt(t, 1000, method)
		h.send("Bark", 1)
		h.ok(h.Tick(2))
		h.ok(h.SaveAndRestore())
		h.ok(h.Tick(60))
		info, _ := h.dog().Machine("Hunt")
		found := slices.DeleteFunc(h.Diagnostics, func(d flow.Diagnostic) bool { return d.Severity == flow.Info })
		if info.State != "Idle" || len(found) != 1 || found[0].Code != flow.CodePanic || found[0].Pos.Line == 0 {
			t.Errorf("%s: the state is %q, and the diagnostics are %v", method, info.State, found)
		}
	}
}

func TestClassesAreOptionalOnlyWithoutTheGame(t *testing.T) {
	config := huntConfig()
	w, err := stagetest.New(config)
	h := &hunt{World: w, t: t}
	h.ok(err)
	h.send("Seen", 1)
	h.after(60, "enter")
	h.after(1, "exit")

	if err := plugin.New(w.ECS, plugin.Options{}).Load(config.FS, config.Root); err == nil || !strings.Contains(err.Error(), "Chasing") {
		t.Errorf("a game without the class loads with %v", err)
	}
	var declared strings.Builder
	h.ok(newHunt(t, 1, "").Stage.WriteDeclarations(&declared))
	if got := strings.Join(strings.Fields(declared.String()), " "); !strings.HasSuffix(got, "classes: Chasing: events: [Bark, Sniff] updates: true") {
		t.Errorf("the declarations are %s", got)
	}
}

type slipshod struct{}

func (slipshod) Enter(plugin.State) {}
func (slipshod) Exit(plugin.State)  {}

func TestClassWithAMistypedMethodIsRefused(t *testing.T) {
	w, _ := stagetest.New(huntConfig())
	defer func() {
		if said := fmt.Sprint(recover()); !strings.Contains(said, "Exit method") {
			t.Errorf("it panics with %s", said)
		}
	}()
	plugin.StateClass(plugin.New(w.ECS, plugin.Options{}), "Slipshod", slipshod{})
}

func TestGameSeesHowMachinesStand(t *testing.T) {
	h := newHunt(t, 1000, "")
	h.after(30)
	want := []flow.MachineInfo{
		{Name: "Hunt", State: "Chase", Since: 1, Elapsed: time.Second / 2},
		{Name: "Nose", State: "On", Since: 1, Elapsed: time.Second / 2, Parent: "Hunt"},
	}
	if got := h.dog().AppendMachines(nil); !slices.Equal(got, want) {
		t.Errorf("the machines are %v", got)
	}
	if got := h.dog().AppendLaunchable(nil); !slices.Equal(got, []string{"Spare"}) {
		t.Errorf("it could run %v", got)
	}
	if _, running := h.Stage.Machine("Hunt"); running || len(h.Stage.AppendLaunchable(nil)) != 3 {
		t.Error("the dog's machines count as the level's")
	}
}

type quiet struct{ calls *int }

func (q *quiet) Enter(plugin.State)                { *q.calls++ }
func (q *quiet) Update(plugin.State) flow.Status   { *q.calls++; return flow.Waiting }
func (q *quiet) Hear(plugin.State, plugin.Event)   { *q.calls++ }
func (q *quiet) Exit(plugin.State, flow.ExitCause) { *q.calls++ }

func TestClassesAllocateNothing(t *testing.T) {
	calls, config := 0, huntConfig()
	config.Options.Log = func(string) {}
	config.Setup = func(w *stagetest.World) { plugin.StateClass(w.Stage, "Chasing", quiet{&calls}, "Bark") }
	w, err := stagetest.New(config)
	h := &hunt{World: w, t: t}
	h.ok(err)
	w.Log = make([]string, 0, 1000)
	allocations := testing.AllocsPerRun(100, func() {
		h.send("Seen", 1)
		h.send("Bark", 1)
		_, _ = h.Stage.Update(), h.Stage.Update()
		_, _ = h.dog().Machine("Hunt")
		_, _ = h.dog().Emit("Lost"), h.Stage.Update()
	})
	if allocations != 0 || calls != 101*4 {
		t.Errorf("%v allocations a round, and %d calls", allocations, calls)
	}
}
