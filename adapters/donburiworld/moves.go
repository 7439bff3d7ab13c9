package donburiworld

import (
	"github.com/yohamta/donburi"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// moveFinder finds the entities that the game has moved. Reading a position through an entity's Entry takes several
// times as long as reading donburi's storage, so it remembers each entity's row there, and checks that before each use.
type moveFinder[P any] struct {
	world    donburi.World
	position donburi.IComponentType
	find     func(donburi.Entity) *P // goes through the Entry
	get      func(*P) flow.Vec

	rows   []row // by the entity's Id
	misses int   // reads that have gone through an Entry since the rows were noted
}

// row is where donburi stored an entity that had a position.
type row struct {
	archetype uint32 // from 1
	index     uint32
}

func (f *moveFinder[P]) appendMoved(moved []int, entities []donburi.Entity, last []flow.Vec) []int {
	// Noting the rows looks at every entity, so it waits until the misses have cost about as much.
	if 4*f.misses > f.world.Len() {
		f.noteRows()
	}
	storage := f.world.StorageAccessor()
	archetypes, positions := storage.Archetypes, storage.Components.Storage(f.position)
	archetypeIndex, componentIndex := parametersOf(positions.Component)
	rows, last := f.rows, last[:len(entities)]
	for i, entity := range entities {
		var position *P
		at := dense.Get(rows, uint32(entity.Id()))
		if at.archetype != 0 && dense.Get(archetypes[at.archetype-1].Entities(), at.index) == entity {
			position = (*P)(positions.Component(convertLike(archetypeIndex, at.archetype-1), convertLike(componentIndex, at.index)))
		} else {
			position = f.find(entity)
			f.misses++
		}
		if position != nil && f.get(position) != last[i] {
			moved = append(moved, i)
		}
	}
	return moved
}

func (f *moveFinder[P]) noteRows() {
	f.misses = 0
	for number, archetype := range f.world.Archetypes() {
		if !archetype.Layout().HasComponent(f.position) {
			continue
		}
		for index, entity := range archetype.Entities() {
			*dense.At(&f.rows, uint32(entity.Id())) = row{uint32(number + 1), uint32(index)}
		}
	}
}

// Donburi does not export the types of its storage's indices, so these two get them from the method that takes them.

func parametersOf[A, B, R any](func(A, B) R) (a A, b B) { return a, b }

func convertLike[T ~int](_ T, n uint32) T { return T(n) }
