package donburiworld_test

import (
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/stagecraft/stagecraft/adapters/donburiworld"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

const script = `
prefabs: {Zone: {volume: {circle: 10}}}
entities: {hero: {at: [0, 0], shape: {circle: 1}}}
`

func TestMovesAreSeenWhereverDonburiStoresEntities(t *testing.T) {
	world, random := donburi.NewWorld(), rand.New(rand.NewPCG(1, 2))
	position, lit := donburi.NewComponentType[flow.Vec](), donburi.NewTag()
	s := stage.New(donburiworld.New(world, position), stage.Options[donburi.Entity]{})
	if err := s.Load(fstest.MapFS{"game.yaml": {Data: []byte(script)}}, "game.yaml"); err != nil {
		t.Fatal(err)
	}
	somewhere := func() flow.Vec { return flow.Vec{X: float64(random.IntN(4) * 8)} } // half of these are on the hero
	spawn := func() donburi.Entity {
		zone, err := s.Spawn("Zone", stage.Placement{At: somewhere()})
		if err != nil {
			t.Fatal(err)
		}
		return zone
	}
	zones := make([]donburi.Entity, 40)
	for i := range zones {
		zones[i] = spawn()
	}
	for tick := range 2000 {
		i := random.IntN(len(zones))
		switch entry, to := world.Entry(zones[i]), somewhere(); random.IntN(6) {
		case 0:
			world.Remove(zones[i])
			zones[i] = spawn()
		case 1:
			entry.AddComponent(lit)
		case 2:
			entry.RemoveComponent(lit)
		case 3:
			position.Set(entry, &to) // which puts other memory in the component's place
		default:
			position.SetValue(entry, to)
		}
		if err := s.Update(); err != nil {
			t.Fatal(err)
		}
		hero, _ := s.Named("hero")
		for _, zone := range zones {
			at := position.GetValue(world.Entry(zone))
			if inside := s.On(hero).Inside(s.On(zone)); inside != (at.X < 11) {
				t.Fatalf("tick %d: the hero is inside the zone at %v: %v", tick, at, inside)
			}
		}
	}
}
