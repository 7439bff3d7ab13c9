package stage

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// World is how a stage reaches the game's entities. E is the game's own handle of one, such as *Monster. It must be a
// pointer or a named type, and its zero value must mean no entity.
//
// The packages arkworld and donburiworld return a World, and package plugin has its own for arche. Any other game
// fills in the first five functions. They must not call the stage.
type World[E comparable] struct {
	// Create makes an entity for the stage, and Remove takes any entity out of the world. The prefab may be "".
	// Options.Dress then sees the new entity with its name and declaration.
	Create func(prefab string) E
	Remove func(entity E)
	// Alive reports whether an entity is still in the world.
	Alive func(entity E) bool
	// Position returns where a living entity is, or false if the game keeps no position for it. The stage then keeps one
	// itself, and SetPosition must do nothing. The game may round what it is given to float32 or to whole numbers.
	Position    func(entity E) (flow.Vec, bool)
	SetPosition func(entity E, to flow.Vec)

	// Angle and SetAngle, if set, do the same for an entity's turn, in radians.
	Angle    func(entity E) (float64, bool)
	SetAngle func(entity E, to float64)
	// Locked, if set, reports whether the game is in a loop over its entities, where none may come or go.
	// What the stage is asked to make or remove meanwhile waits for the next Update.
	Locked func() bool

	// The rest is for speed in large worlds.

	// OnRemove, if set, is called once, by New. The game then promises to report every entity that it removes, and in
	// return the stage does not ask about each entity in each tick. A game that reuses a handle at once needs it too.
	OnRemove func(report Removals[E])
	// Number, if set, returns a small number that no two living entities share, which is quicker to look up than a handle.
	Number func(entity E) int
	// AppendMoved, if set, appends each i for which entities[i] has a position other than positions[i]. It spares the stage
	// a call of Position for each volume and actor in each tick. It is used only with OnRemove.
	AppendMoved func(moved []int, entities []E, positions []flow.Vec) []int

	customWorld[E] //nolint:unused // its methods are what stageparts.Custom calls
}

// customWorld lets package systems put its own implementation in place of the functions.
type customWorld[E comparable] = stageparts.CustomWorld[E] //nolint:unused // see its field

// Removals is how a game reports the entities that it removes. Both functions are safe while the world is locked.
type Removals[E comparable] struct {
	// Removed is called just before an entity goes, while its position can still be read. It may be any entity.
	Removed func(entity E)
	// Cleared is called when all entities have gone at once.
	Cleared func()
}

// check panics if the stage could not work with a world.
func (w *World[E]) check() {
	handle := reflect.TypeFor[E]()
	switch {
	case handle.PkgPath() == "" && handle.Kind() != reflect.Pointer:
		panic("stagecraft: an entity's handle must be a pointer or a named type, or every " + handle.String() + " would be an entity")
	case w.Create == nil || w.Remove == nil || w.Alive == nil || w.Position == nil || w.SetPosition == nil:
		panic("stagecraft: a World needs Create, Remove, Alive, Position and SetPosition")
	case (w.Angle == nil) != (w.SetAngle == nil):
		panic("stagecraft: a World needs both Angle and SetAngle, or neither")
	}
}
