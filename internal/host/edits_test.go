package host_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
)

const shuffleScript = `
prefabs:
  Zone: {volume: {circle: 20}}
  Mote: {shape: {circle: 3}}
  Lever: {interactable: {range: 30}}
  Stone: {}
`

type (
	sprite  struct{ Frame int }
	childOf struct{ ecs.Relation }
)

// shuffler is a game that keeps moving its entities about in arche's memory, and edits them wherever they are.
type shuffler struct {
	*rig
	random  *rand.Rand
	parents [3]ecs.Entity
	made    int
	own     bool // whether it keeps positions itself
}

// look is what a game can see of an entity. A zero radius or range stands for no such component.
type look struct {
	at                   flow.Vec
	volume, actor, reach float64
	enabled              bool
}

func (s *shuffler) looks() map[string]look {
	looks := map[string]look{}
	for i := range s.made {
		if entity, ok := s.Named(fmt.Sprint("e", i)); ok && stageparts.Of(s.rig).Engine.Alive(s.On(entity).ID()) {
			l := look{at: s.On(entity).Position(), enabled: s.On(entity).Enabled()}
			if has[components.Volume](s.rig, entity) {
				l.volume = component[components.Volume](s.rig, entity).Shape.Radius
			}
			if has[components.Actor](s.rig, entity) {
				l.actor = component[components.Actor](s.rig, entity).Shape.Radius
			}
			if has[components.Interactable](s.rig, entity) {
				l.reach = component[components.Interactable](s.rig, entity).Range
			}
			looks[fmt.Sprint("e", i)] = l
		}
	}
	return looks
}

func (s *shuffler) expectLooks(want map[string]look) {
	got := s.looks()
	for i := range s.made {
		if name := fmt.Sprint("e", i); got[name] != want[name] {
			s.t.Fatalf("tick %d: %s is %+v, want %+v", s.Tick(), name, got[name], want[name])
		}
	}
}

func (s *shuffler) anywhere() flow.Vec {
	return flow.Vec{X: float64(1 + s.random.IntN(300)), Y: float64(s.random.IntN(300))}
}

func (s *shuffler) add(prefab string) {
	_, err := s.Spawn(prefab, plugin.Placement{Name: fmt.Sprint("e", s.made), At: s.anywhere()})
	s.ok(err)
	s.made++
}

func toggle[T any](r *rig, entity ecs.Entity, value T) {
	if has[T](r, entity) {
		r.world.Remove(entity, ecs.ComponentID[T](r.world))
	} else {
		*component[T](r, entity) = value
	}
}

func (s *shuffler) shuffle() {
	entity, ok := s.Named(fmt.Sprint("e", s.random.IntN(s.made+1)))
	at, size := s.anywhere(), float64(s.random.IntN(40))+1.3
	switch roll := s.random.IntN(14); {
	case !ok || roll == 0:
		s.add([]string{"Zone", "Zone", "Mote", "Lever", "Stone"}[s.random.IntN(5)])
	case roll == 1:
		s.world.RemoveEntity(entity)
	case roll == 2:
		toggle(s.rig, entity, sprite{})
	case roll == 3:
		component[childOf](s.rig, entity)
		s.world.Relations().Set(entity, ecs.ComponentID[childOf](s.world), s.parents[s.random.IntN(3)])
	case roll == 4:
		toggle(s.rig, entity, components.Volume{Shape: components.Circle(size)})
	case roll == 5:
		toggle(s.rig, entity, components.Interactable{Range: size})
	case roll == 6 && has[components.Volume](s.rig, entity):
		component[components.Volume](s.rig, entity).Shape.Radius = size
	case roll == 7 && has[components.Interactable](s.rig, entity):
		component[components.Interactable](s.rig, entity).Range = size
	case roll == 8:
		s.ok(s.On(entity).SetEnabled(size > 12))
	case roll == 9:
		s.ok(s.On(entity).Teleport(at))
	case s.own && roll == 10 && has[position](s.rig, entity):
		s.world.Remove(entity, ecs.ComponentID[position](s.world))
	case s.own && roll != 11:
		*component[position](s.rig, entity) = position{float32(at.X), float32(at.Y)}
	default:
		component[components.Transform](s.rig, entity).Position = at
	}
}

// checkSenses compares what the stage says with what testing every pair does, and returns how much was found.
func (s *shuffler) checkSenses() (found int) {
	looks := s.looks()
	for name, a := range looks {
		if a.actor == 0 {
			continue
		}
		best, on := math.Inf(1), s.the(name)
		for other, b := range looks {
			distance := math.Hypot(a.at.X-b.at.X, a.at.Y-b.at.Y)
			want := other != name && a.enabled && b.enabled && b.volume > 0 && distance < a.actor+b.volume-1e-6
			if on.Inside(s.named(other)) != want {
				s.t.Fatalf("tick %d: %s %+v is inside %s %+v: %v", s.Tick(), name, a, other, b, !want)
			}
			if other != name && b.enabled && b.reach > 0 && distance <= b.reach {
				best = min(best, distance)
			}
			if want {
				found++
			}
		}
		prompt, ok := on.Prompt()
		if got := math.Hypot(a.at.X-prompt.At.X, a.at.Y-prompt.At.Y); ok == math.IsInf(best, 1) || ok && math.Abs(got-best) > 1e-9 {
			s.t.Fatalf("tick %d: %s has the prompt %+v, and the nearest is %v away", s.Tick(), name, prompt, best)
		}
	}
	return found
}

func TestEditsAreSeenAndRewoundWhereverArcheMovesEntities(t *testing.T) {
	for name, positions := range map[string]setup{"transforms": scanning, "own positions": ownPositions} {
		t.Run(name, func(t *testing.T) {
			eitherWay(t, func(t *testing.T, way setup) {
				s := &shuffler{rig: newRig(t, shuffleScript, way, positions), random: rand.New(rand.NewPCG(7, 8)), own: name != "transforms"}
				for i := range s.parents {
					s.parents[i] = s.world.NewEntity()
				}
				var snapshots [4]plugin.Snapshot
				var looks [4]map[string]look
				found := 0
				for round := range 250 {
					for range s.random.IntN(6) {
						s.shuffle()
					}
					if round%100 == 50 {
						for range 130 { // more than arche has room for
							s.add("Zone")
						}
					}
					if slot := s.random.IntN(16); slot < 8 {
						s.capture(&snapshots[slot%4])
						looks[slot%4] = s.looks()
					} else if slot < 10 && looks[round%4] != nil {
						s.restore(&snapshots[round%4])
						s.expectLooks(looks[round%4])
					}
					s.tick(1)
					found += s.checkSenses()
				}
				if found < 1000 {
					t.Errorf("only %d were inside", found)
				}
			})
		})
	}
}

func TestBodiesWriteTheirOwnTransformsWhereverArcheMovesThem(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r, random := newHall(t, way), rand.New(rand.NewPCG(3, 3))
		var crates []ecs.Entity
		for tick := range 400 {
			switch i, roll := random.IntN(len(crates)+1), random.IntN(8); {
			case i == len(crates) || roll < 4:
				crates = append(crates, r.spawn("Crate", "", float64(500+20*tick)))
				r.On(crates[len(crates)-1]).Body().SetVelocity(0, 60)
			case roll == 4:
				r.world.RemoveEntity(crates[i])
				crates = slices.Delete(crates, i, i+1)
			case roll == 5 && tick > 300:
				toggle(r, crates[i], components.Body{})
			default:
				toggle(r, crates[i], sprite{})
			}
			r.tick(1)
			for _, crate := range crates {
				if got, want := component[components.Transform](r, crate).Position, flow.Vec(r.On(crate).Body().Position()); got != want {
					t.Fatalf("tick %d: a Transform is at %v, and its body at %v", tick, got, want)
				}
			}
		}
	})
}
