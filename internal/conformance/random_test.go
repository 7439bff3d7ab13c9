package conformance

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

const fairground = `
events: {Poke: {}, Strike: {}}
prefabs:
  Mote: {shape: {circle: 6}, variables: {pokes: 0}, scripts: [Count, Last]}
  Cart: {shape: {box: [30, 14]}, body: kinematic, tags: [Member], variables: {pokes: 0}, scripts: [Count, Last]}
  Zone: {volume: {box: [70, 30]}, interactable: {range: 60}, variables: {pokes: 0}, scripts: [Count, Strike]}
  Club: {volume: {circle: 40, tag: Member}, variables: {pokes: 0}, scripts: [Count, Last]}
trees:
  Count: {do: {while: true, do: [{wait_for: Poke}, {set: {self.pokes: self.pokes + 1}}, {log: "${name(self)} by ${name(event.other)}: ${self.pokes}"}]}}
  Last: {do: [{wait_for: Entity.Unspawned}, {log: "${name(self)} ends with ${self.pokes}"}]}
  Strike: {do: {while: true, do: [{wait_for: Strike}, {strike: {who: event.other}}]}}
`

var fairgroundPrefabs = []string{"Mote", "Cart", "Zone", "Club"}

func newFairground(t *testing.T, k kind, s setup) *game {
	var g *game
	s.recreate = func(stage.Missing) entity { return g.create(flow.Vec{}) }
	g = k.make(t, s)
	g.action("strike", func(self, who entity, _ bool) flow.Status {
		if self == 0 || who == 0 {
			t.Errorf("tick %d: strike is handed a zero entity", g.Tick())
		} else if g.named(g.on(who).Name()) == who {
			g.remove(who)
		}
		return flow.Done
	})
	return g.hear("Volume.Enter", "Volume.Exit", "Collision.Begin", "Collision.End", "Interact", "Entity.Unspawned").load(fairground)
}

// stir does one thing that a game might. Each name is used once, so that the log can be checked by names.
func (g *game) stir(random *rand.Rand, made *int) {
	at := flow.Vec{X: float64(random.IntN(160)), Y: float64(random.IntN(160))}
	recent := func() entity { return g.named(fmt.Sprint("e", *made-random.IntN(12))) }
	roll, one, other, prefab := random.IntN(13), recent(), recent(), fairgroundPrefabs[random.IntN(4)]
	if one == 0 || other == 0 || roll == 0 {
		*made++
		name := fmt.Sprint("e", *made)
		if roll%2 == 0 && prefab != "Cart" {
			g.add(name, stage.Actor{Prefab: prefab}, at)
			return
		}
		_, err := g.spawn(prefab, stage.Placement{Name: name, At: at})
		g.ok(err)
		return
	}
	switch on := g.on(one); roll {
	case 1:
		g.ok(g.send("Poke", one, other))
		g.remove([]entity{one, other}[int(at.X)%2])
	case 2:
		g.during(func() { g.ok(on.Despawn()) })
	case 3:
		g.ok(g.send("Strike", one, other))
	case 4:
		g.ok(on.SetEnabled(at.X > 50))
	case 5:
		g.ok(on.Interact())
	case 6, 7:
		g.ok(g.send("Poke", one, other))
	case 8:
		g.during(func() { g.ok(on.Teleport(at)) })
	case 9:
		g.ok(g.Do(flow.Push{Entity: flow.Expr("entity('" + on.Name() + "')"), Velocity: flow.Expr(fmt.Sprintf("vec(%v, %v)", at.X-80, at.Y-80))}))
	default:
		if place := g.place(one); place != nil && on.Body() == nil {
			*place = at
		}
	}
}

// play returns the log of a random game. Before each tick it calls between, and goes on with the game that that returns.
func (g *game) play(seed uint64, between func(*game) *game) *game {
	random, made := rand.New(rand.NewPCG(seed, 1)), 0
	for tick := range 100 {
		for range random.IntN(5) {
			g.stir(random, &made)
		}
		if tick == 70 {
			g.tick(2).reset()
			g.tick(1)
		}
		g.tick(1)
		g.log = append(g.log, "tick")
		g = between(g)
	}
	return g
}

func sameLog(t *testing.T, got, want []string) {
	t.Helper()
	for i, line := range want {
		if i >= len(got) || got[i] != line {
			t.Fatalf("after %q comes %q, want %q", want[max(i-5, 0):i], got[i:min(i+3, len(got))], want[i:min(i+3, len(want))])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("the log goes on with %q", got[len(want):])
	}
}

func stay(g *game) *game { return g }

func TestRemovalsAtAnyMomentAndAResetGiveTheSameGameOnEveryWorld(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		for seed := range uint64(3) {
			want, g := newFairground(t, kinds[0], s).play(seed, stay), newFairground(t, k, s)
			var file bytes.Buffer
			recording, err := g.Record(&file)
			g.ok(err)
			sameLog(t, g.play(seed, stay).log, want.log)
			g.ok(recording.Stop())
			if replayed, err := stage.Replay(&file, stage.ReplayOptions{}); err != nil || replayed.Hash != want.Hash() {
				t.Errorf("seed %d: the replay ends with another hash: %v", seed, err)
			}
			if g.count() != want.count() {
				t.Errorf("seed %d: the world has %d entities, want %d", seed, g.count(), want.count())
			}
			g.ok(g.Close())
			expectPairs(t, g.log)
		}
	})
}

// expectPairs checks that each entry has one exit, and each contact one end.
func expectPairs(t *testing.T, log []string) {
	open, pairs := map[string]bool{}, 0
	for _, line := range log {
		event, parties, _ := strings.Cut(line, " ")
		if group, phase, _ := strings.Cut(event, "."); group == "Volume" || group == "Collision" {
			begins := phase == "Enter" || phase == "Begin"
			if open[group+parties] == begins {
				t.Fatalf("%q comes twice in a row", line)
			}
			open[group+parties] = begins
			pairs++
		}
	}
	for pair, still := range open {
		if still {
			t.Errorf("%s never ends", pair)
		}
	}
	if pairs < 30 || !slices.ContainsFunc(log, func(line string) bool { return strings.Contains(line, " by ") }) {
		t.Errorf("too little happens: %d entries and exits", pairs)
	}
}

func TestAGameGoesOnAsBeforeWhenItIsSavedOnOneWorldAndOpenedOnAnother(t *testing.T) {
	for _, s := range []setup{{}, {physics: true}} {
		for seed := range uint64(2) {
			want, random := newFairground(t, kinds[0], s).play(seed, stay), rand.New(rand.NewPCG(seed, 2))
			got := newFairground(t, kinds[0], s).play(seed, func(old *game) *game {
				g := newFairground(t, kinds[random.IntN(len(kinds))], s).restore(old.save())
				g.log = old.log
				return g
			})
			sameLog(t, got.log, want.log)
			if got.Hash() != want.Hash() {
				t.Errorf("seed %d: the games end in different states", seed)
			}
		}
	}
}

func TestARewindUndoesADetourOnEveryWorld(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		var snapshot stage.Snapshot
		detour := rand.New(rand.NewPCG(7, 7))
		got := newFairground(t, k, s).play(0, func(g *game) *game {
			log, made := slices.Clip(g.log), 1000
			g.ok(g.Snapshot(&snapshot))
			for range detour.IntN(8) {
				g.stir(detour, &made)
				g.tick(detour.IntN(2))
			}
			// The game takes its own entities of the detour back, as the stage does its own.
			for ; made > 1000; made-- {
				if e := g.named(fmt.Sprint("e", made)); e != 0 {
					g.remove(e)
				}
			}
			g.ok(g.Rewind(&snapshot))
			g.log = log
			return g
		})
		sameLog(t, got.log, newFairground(t, kinds[0], s).play(0, stay).log)
	})
}
