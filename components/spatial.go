package components

import "github.com/stagecraft/stagecraft/flow"

// Transform is where an entity stands. A physics body overrides it: the stage then copies the body's pose into it.
type Transform struct {
	Position flow.Vec
	Angle    float64 // radians, as in cp and Ebitengine
}

// Actor lets an entity enter volumes. The shapes of a physics body override it.
type Actor struct {
	Shape Shape
}

// Volume is an area around an entity that tells who enters and leaves it.
type Volume struct {
	Shape Shape
	Tag   Text // if set, only actors with this tag count
}

// Interactable can be used by an actor whose position is within Range of the entity's.
type Interactable struct {
	Range  float64 // 0 stands for DefaultRange
	Prompt Text
}

// DefaultRange is the range of an Interactable that gives none.
const DefaultRange = 32

// Text is the handle of a string, from the stage's Text method. Zero is the empty string.
type Text uint32
