package components

import "github.com/stagecraft/stagecraft/flow"

// Shape is a box around an entity's position, grown on all sides by Radius, or else an Outline.
// The zero Shape overlaps nothing.
type Shape struct {
	Size    flow.Vec // width and height
	Radius  float64
	Outline Outline // if set, Size and Radius are not used
}

// Outline is the handle of a polygon or a line. The stage's Shape method makes shapes that have one.
type Outline uint32

// Circle returns a circle around the entity's position.
func Circle(radius float64) Shape { return Shape{Radius: radius} }

// Box returns a box centred on the entity's position.
func Box(width, height float64) Shape { return Shape{Size: flow.Vec{X: width, Y: height}} }
