package core_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

// restless is a game that removes entities, unloads levels, and goes back in time, all while its code misbehaves.
type restless struct {
	chaos
	*plugin.Stage
	files    fstest.MapFS
	waiting  []plugin.Call
	snapshot plugin.Snapshot
	save     bytes.Buffer
	nested   int
	closing  bool
	told     []string
}

type lodger struct{ game *restless }

func (l *lodger) Enter(s plugin.State) { l.game.misbehave("enter", s.Entity(), s.Event()) }

func (l *lodger) Exit(s plugin.State, cause flow.ExitCause) {
	l.game.misbehave("exit", s.Entity(), cause, s.Event())
}

type errand struct {
	game *restless
	N    int
}

func (e *errand) Start(c plugin.Call) flow.Status { return e.game.act(c, e.N) }
func (e *errand) Cancel(c plugin.Call)            { e.game.misbehave("cancel", c.Entity(), e.N) }

func newRestless(t *testing.T, seed uint64) *restless {
	world, g := ecs.NewWorld(), &restless{chaos: chaos{rand.New(rand.NewPCG(seed, 13))}}
	g.Stage = plugin.New(&world, plugin.Options{
		Quiet:       seed%2 == 0,
		Log:         func(line string) { g.note(line) },
		Diagnostics: g.hear,
	})
	plugin.Action(g.Stage, "act", func(c plugin.Call, p struct{ N int }) flow.Status { return g.act(c, p.N) })
	if seed%3 == 0 {
		plugin.ActionType(g.Stage, "errand", errand{game: g})
	} else {
		plugin.Action(g.Stage, "errand", func(c plugin.Call, p struct{ N int }) flow.Status { return g.act(c, -p.N) })
	}
	plugin.StateClass(g.Stage, "Lodger", lodger{g})
	g.files = fstest.MapFS{"tangle.yaml": {Data: []byte(g.tangle())}}
	if err := g.Load(g.files, "tangle.yaml"); err != nil {
		t.Fatalf("%v\n%s", err, g.files["tangle.yaml"].Data)
	}
	return g
}

func (g *restless) note(what ...any) { g.told = append(g.told, fmt.Sprintln(what...)) }

func (g *restless) hear(d flow.Diagnostic) {
	if d.Code == flow.CodePanic {
		d.Message = "" // it has a stack
	}
	g.note(d.Code, d.Pos, d.Entity, d.Message)
}

func (g *restless) anyone() plugin.Subject {
	if entity, found := g.Named(g.pick("a", "b", "c", "d", "e", "f", "nobody")); found {
		return g.On(entity)
	}
	return g.Subject
}

func (g *restless) act(c plugin.Call, n int) flow.Status {
	g.misbehave("act", c.Entity(), n, c.Resumed())
	switch roll := g.IntN(16); {
	case roll == 0:
		return flow.Failed
	case roll == 1:
		c.Complete()
		return flow.Waiting
	case roll < 6 && c.ID() != 0:
		g.waiting = append(g.waiting, c)
		return flow.Waiting
	}
	return flow.Done
}

// misbehave ignores errors: much of what it tries does not apply.
func (g *restless) misbehave(what string, self ecs.Entity, details ...any) {
	if g.note(what, g.On(self).Name(), details); g.nested > 3 || g.closing {
		return
	}
	g.nested++
	defer func() { g.nested-- }()
	switch g.IntN(120) {
	case 0:
		panic("restless")
	case 1:
		g.On(self).Stop(g.tangledScript())
	case 2, 3, 4:
		_, _ = g.anyone().Launch(g.tangledScript())
	case 5, 6, 7:
		_ = g.anyone().Emit(g.pick("Go", "Up"))
	case 8:
		_ = g.On(self).Despawn()
	case 9:
		_ = g.Set("n", flow.Int(int64(g.IntN(3))))
	case 10:
		g.Skip()
	case 11, 12:
		if len(g.waiting) > 0 {
			g.waiting[g.IntN(len(g.waiting))].Complete()
		}
	case 13:
		_ = g.Send(plugin.Event{Name: "Go", Target: self, Other: self})
	case 14:
		_ = g.Do(flow.Emit{Event: "Up"})
	case 15:
		_ = g.Snapshot(&g.snapshot)
	}
}

func (g *restless) emit() {
	kind := g.IntN(7)
	for _, name := range strings.Fields("a b c d e f") {
		entity, found := g.Named(name)
		switch {
		case !found && name < "e":
			_, _ = g.Spawn(g.pick("P", "Q"), plugin.Placement{Name: name})
		case !found:
		case kind < 4:
			_ = g.On(entity).Emit([]string{"Go", "Go", "Go", "Up"}[kind])
		case kind < 6:
			_ = g.On(entity).Emit("Hit", flow.Arg{Name: "n", Value: flow.Int(int64(g.IntN(4)))})
		}
	}
	if kind == 6 {
		_ = g.Emit(g.pick("Go", "Up"))
	}
}

// upheave comes after the frame's events and completions have been queued, so that it has those to carry too.
func (g *restless) upheave() (err error) {
	switch g.IntN(30) {
	case 0, 1:
		err = g.Snapshot(&g.snapshot)
	case 2, 3:
		if g.snapshot.Tick() != 0 {
			err = g.Rewind(&g.snapshot)
		}
	case 4, 5:
		g.save.Reset()
		err = g.Save(&g.save)
	case 6, 7:
		if g.save.Len() != 0 {
			err = g.Restore(bytes.NewReader(g.save.Bytes()))
		}
	case 8:
		err = g.Reload(g.files, "tangle.yaml")
	case 9, 10:
		err = g.LoadLevel("cave")
	case 11:
		err = g.UnloadLevel("cave")
	case 12, 13:
		_ = g.anyone().Despawn()
	case 14, 15, 16, 17:
		_, _ = g.anyone().Launch(g.tangledScript())
	}
	return err
}

func (g *restless) frame() error {
	due := g.waiting
	g.waiting = nil
	for _, call := range due {
		call.Complete()
	}
	g.emit()
	g.emit()
	if err := g.upheave(); err != nil {
		return err
	}
	return g.Update()
}

func (g *restless) play(t *testing.T, frames int) {
	for range frames {
		if err := g.frame(); err != nil {
			t.Fatal(err)
		}
		g.note("hash", g.Hash())
	}
	g.closing = true
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}
	if left := leftovers(stageparts.Of(g.Stage).Engine); left != "" {
		t.Error(left)
	}
}

func TestNoFastPathIsMisledByARestoreOrAReload(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plain, traced, recorded := newRestless(t, seed), newRestless(t, seed), newRestless(t, seed)
			t.Logf("%s", plain.files["tangle.yaml"].Data)
			trace.Start(traced.Stage)
			var file bytes.Buffer
			recording, err := recorded.Record(&file)
			must(t, err)
			for _, g := range []*restless{plain, traced, recorded} {
				g.play(t, 30)
			}
			if diff := cmp.Diff(traced.told, plain.told) + cmp.Diff(recorded.told, plain.told); diff != "" {
				t.Fatalf("%.3000s", diff)
			}
			must(t, recording.Stop())
			if replayed, err := plugin.Replay(&file, plugin.ReplayOptions{}); err != nil || replayed.Hash != plain.Hash() {
				t.Errorf("the replay ends with another hash: %v", err)
			}
		})
	}
}
