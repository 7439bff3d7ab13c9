package save_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func verb(name string, do func(*plugin.Stage, plugin.Call) flow.Status) func(*plugin.Stage) {
	return func(stage *plugin.Stage) {
		plugin.Action(stage, name, func(c plugin.Call, _ struct{}) flow.Status { return do(stage, c) })
	}
}

func TestAnEventKeyThatSavesFiresOnce(t *testing.T) {
	const script = `
start: [Scene]
sequences:
  Scene:
    length: 1s
    tracks:
      - events:
          - {at: 0.5s, do: [{log: before}, {checkpoint: {}}, {log: after}]}
          - {at: 0.5s, do: {log: beside}}
          - {at: 1s, do: {log: last}}
`
	var data bytes.Buffer
	checkpoint := verb("checkpoint", func(stage *plugin.Stage, _ plugin.Call) flow.Status {
		must(t, stage.Save(&data))
		return flow.Done
	})
	logged(t, game(t, script, 31, checkpoint), "before after beside")
	w := game(t, script, 0, checkpoint)
	must(t, w.Stage.Restore(&data), w.Tick(60))
	logged(t, w, "last")
	if data.Len() != 0 {
		t.Error("it saved again")
	}
}

func TestARestoreFromAnActionWaitsForTheEndOfTheTick(t *testing.T) {
	const script = `
events: {Die: {}}
start: [Life]
trees: {Life: {do: [{wait_for: Die}, {respawn: {}}, {log: still}, {wait: 0.1s}, {log: never}]}}
`
	var data []byte
	w := game(t, script, 3, verb("respawn", func(stage *plugin.Stage, _ plugin.Call) flow.Status {
		if err := stage.Restore(bytes.NewReader(data[:20])); !errors.Is(err, plugin.ErrDamaged) {
			t.Error("a bad save is not refused at once:", err)
		}
		must(t, stage.Restore(bytes.NewReader(data)))
		return flow.Done
	}))
	data = saved(t, w.Stage).Bytes()
	must(t, w.Stage.Emit("Die"), w.Tick(1))
	if w.Stage.Tick() != 3 {
		t.Error("it is at tick", w.Stage.Tick())
	}
	must(t, w.Tick(20))
	logged(t, w, "still")
}

func TestWhatALockPutOffIsInTheSave(t *testing.T) {
	const script = "trees: {Late: {do: [{wait: 0.1s}, {log: late}]}}"
	var inside bytes.Buffer
	w := game(t, script, 1)
	query := w.ECS.Query(ecs.All())
	_, err := w.Stage.Launch("Late")
	must(t, err, w.Stage.Save(&inside))
	query.Close()
	after := saved(t, w.Stage)
	must(t, w.Tick(1))
	for _, data := range []*bytes.Buffer{&inside, after} {
		next := game(t, script, 0)
		must(t, next.Stage.Restore(data), next.Tick(6))
		logged(t, next, "late")
	}
}

func TestAWaitingCallIsResumedAndTheOldOneIsDead(t *testing.T) {
	var calls []plugin.Call
	var resumed []bool
	w := game(t, "start: [Gate]\ntrees: {Gate: {do: [{open: {}}, {log: open}]}}", 1, verb("open", func(_ *plugin.Stage, c plugin.Call) flow.Status {
		calls, resumed = append(calls, c), append(resumed, c.Resumed())
		return flow.Waiting
	}))
	must(t, w.Stage.Restore(saved(t, w.Stage)))
	if len(calls) != 2 || resumed[0] || !resumed[1] || calls[0].ID() != calls[1].ID() {
		t.Fatal(calls, resumed)
	}
	calls[0].Complete()
	must(t, w.Tick(1))
	logged(t, w, "")
	calls[1].Complete()
	must(t, w.Tick(1))
	logged(t, w, "open")
}

func TestASaveFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "quick.save")
	var fails error
	w := game(t, "variables: {gold: 0}", 1, func(stage *plugin.Stage) {
		plugin.Keep(stage, "odd", func() failing { return failing{&fails} }, func(failing) {})
	})
	if err := w.Stage.RestoreFile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
	must(t, w.Stage.Set("gold", flow.Int(1)), w.Stage.SaveFile(path), w.Stage.Set("gold", flow.Int(2)))
	if fails = errors.New("no"); !errors.Is(w.Stage.SaveFile(path), fails) {
		t.Error("the save did not fail")
	}
	w.Stage.Subscribe("Level.Update", func(plugin.Event) { must(t, w.Stage.SaveFile(path)) })
	must(t, w.Tick(1))
	reported(t, w, "error save-failed: stagecraft: cannot save the game's odd")
	must(t, w.Stage.RestoreFile(path))
	holds(t, w, "gold == 1")
	if left, err := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Error(left, err)
	}
}

type failing struct{ err *error }

func (f failing) MarshalBinary() ([]byte, error) { return []byte{1}, *f.err }
func (*failing) UnmarshalBinary([]byte) error    { return nil }

func TestKeepRefusesWhatItWouldLose(t *testing.T) {
	for want, keep := range map[string]func(*plugin.Stage){
		"field gold": func(s *plugin.Stage) { plugin.Keep[struct{ gold int }](s, "x", nil, nil) },
		"ecs.Entity": func(s *plugin.Stage) { plugin.Keep[map[string][]ecs.Entity](s, "x", nil, nil) },
		"error":      func(s *plugin.Stage) { plugin.Keep[struct{ Last error }](s, "x", nil, nil) },
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, want) {
					t.Errorf("%q does not name %s", message, want)
				}
			}()
			keep(game(t, "variables: {gold: 0}", 0).Stage)
		}()
	}
}

const herd = `
prefabs: {Sheep: {shape: {circle: 2}, variables: {wool: 0}}}
start: [Breed]
trees:
  Breed:
    do:
      - {spawn: {prefab: Sheep, at: [1, 1]}, as: first}
      - spawn: {prefab: Sheep, name: dolly, at: [8, 9]}
      - despawn: first
      - wait: 9s
`

func TestTheGameFindsItsEntitiesAgainInAnotherProcess(t *testing.T) {
	attach := func(w *stagetest.World, keys ...string) map[string]ecs.Entity {
		own := map[string]ecs.Entity{}
		for _, key := range keys {
			own[key] = w.ECS.NewEntity()
			must(t, w.Stage.Attach("", own[key], plugin.Actor{Key: key, Prefab: "Sheep"}))
		}
		return own
	}
	w := game(t, herd, 2)
	must(t, w.Stage.On(attach(w, "a", "b")["b"]).Set("wool", flow.Int(5)))
	dolly, _ := w.Stage.Named("dolly")
	serial, data := w.Stage.On(dolly).Serial(), saved(t, w.Stage)

	w = game(t, herd, 0)
	must(t, w.Stage.Restore(data))
	own := attach(w, "b", "a")
	must(t, w.Tick(1))
	if a, b := w.Stage.On(own["a"]).Get("wool"), w.Stage.On(own["b"]).Get("wool"); a != flow.Int(0) || b != flow.Int(5) {
		t.Error(a, b)
	}
	if found := w.Stage.On(w.Stage.BySerial()[serial]); found.Name() != "dolly" || found.Position() != (flow.Vec{X: 8, Y: 9}) {
		t.Error(found.Name(), found.Position())
	}
}

func TestWhatATrackLeftInAComponentIsSaved(t *testing.T) {
	const script = `
entities: {lamp: {}}
sequences:
  Light:
    roles: {own: required}
    tracks:
      - {property: lamp.glow, keys: [{at: 0.1s, value: 3}]}
      - {property: own.glow, keys: [{at: 0.1s, value: 4}]}
`
	type lamp struct{ Glow float32 }
	start := func() (*stagetest.World, generic.Map1[lamp]) {
		var lamps generic.Map1[lamp]
		w, err := stagetest.New(stagetest.Config{
			FS: files(script), Root: "game.yaml", Options: plugin.Options{Dress: func(made plugin.Made) { lamps.Add(made.Entity) }},
			Setup: func(w *stagetest.World) {
				lamps = generic.NewMap1[lamp](w.ECS)
				plugin.Property(w.Stage, "glow", func(l *lamp) *float32 { return &l.Glow })
			},
		})
		must(t, err)
		return w, lamps
	}
	glows := func(w *stagetest.World, lamps generic.Map1[lamp], want [2]float32) {
		t.Helper()
		for i, name := range []string{"lamp", "torch"} {
			if entity, _ := w.Stage.Named(name); lamps.Get(entity).Glow != want[i] {
				t.Errorf("the %s glows by %v, not %v", name, lamps.Get(entity).Glow, want[i])
			}
		}
	}
	var dark plugin.Snapshot
	w, lamps := start()
	torch := lamps.New()
	must(t, w.Stage.Attach("torch", torch, plugin.Actor{}), w.Stage.Snapshot(&dark))
	_, err := w.Stage.Launch("Light", flow.Arg{Name: "own", Value: flow.Ref(w.Stage.On(torch).ID())})
	must(t, err, w.Tick(20))
	data := saved(t, w.Stage)
	must(t, w.Stage.Rewind(&dark))
	glows(w, lamps, [2]float32{0, 0})

	w, lamps = start()
	must(t, w.Stage.Restore(data), w.Stage.Attach("torch", lamps.New(), plugin.Actor{}), w.Tick(1))
	glows(w, lamps, [2]float32{3, 4})
}

func TestHandlesOutlastAReload(t *testing.T) {
	w := game(t, herd+"  Graze: {do: {wait: 1s}}\n", 2)
	entity, _ := w.Stage.Named("dolly")
	dolly := w.Stage.On(entity)
	run, err := dolly.Launch("Graze")
	var before plugin.Snapshot
	must(t, err, w.Stage.Snapshot(&before))
	must(t, w.Stage.Reload(files("entities: {barn: {}}\n"+herd+"  Graze: {do: [{wait: 1s}, {log: full}]}\n"), "game.yaml"))
	if now, _ := w.Stage.Named("dolly"); now != entity || dolly.Name() != "dolly" || run.Status() != flow.Waiting {
		t.Fatal(now, dolly.Name(), run.Status())
	}
	must(t, w.Tick(30), w.Stage.Rewind(&before), w.Tick(59))
	logged(t, w, "")
	must(t, w.Tick(1))
	if logged(t, w, "full"); run.Status() != flow.Done {
		t.Error(run.Status())
	}
}

func TestSnapshotsAndHashesAllocateNothing(t *testing.T) {
	w := game(t, herd, 5)
	var snapshot plugin.Snapshot
	if n := testing.AllocsPerRun(10, func() {
		if w.Stage.Snapshot(&snapshot) != nil || w.Stage.Rewind(&snapshot) != nil || w.Stage.Hash() == 0 {
			t.Fail()
		}
	}); n != 0 {
		t.Error(n, "allocations")
	}
}
