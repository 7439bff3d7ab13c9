package plugin

import (
	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// Text returns the handle by which a component holds a string, such as a Volume's tag. The stage keeps each
// distinct string for as long as it lives.
func (s *Stage) Text(text string) components.Text {
	return components.Text(stageparts.Of(s).Host.Text(text))
}

// TextOf returns the string that a handle stands for.
func (s *Stage) TextOf(handle components.Text) string {
	return stageparts.Of(s).Host.TextOf(host.Text(handle))
}

// Shape returns any shape, such as a polygon, as a component holds it. The stage keeps each distinct polygon and line
// for as long as it lives, so move or turn an entity rather than its points.
func (s *Stage) Shape(shape flow.Shape) components.Shape { return s.systems.Shape(shape) }

// ShapeOf returns the shape that a component holds. Its points must not be changed.
func (s *Stage) ShapeOf(shape components.Shape) flow.Shape { return s.systems.ShapeOf(shape) }
