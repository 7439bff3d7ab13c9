package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// unproject returns the point of the world that is drawn at a point of the screen.
func (w *worldView) unproject(p flow.Vec) flow.Vec {
	toWorld := w.camera
	if !toWorld.IsInvertible() {
		return flow.Vec{}
	}
	toWorld.Invert()
	x, y := toWorld.Apply(p.X*w.canvas.Scale, p.Y*w.canvas.Scale)
	return flow.Vec{X: x, Y: y}
}

// cursorInWorld returns the point of the world under the cursor.
func (in *Inspector) cursorInWorld() flow.Vec { return in.world.unproject(in.ui.Cursor) }

// gridCell returns the size of the grid's cells: the least power of two that is large enough to aim at.
func (w *worldView) gridCell() float64 {
	const leastOnScreen = 12
	return math.Exp2(math.Ceil(math.Log2(leastOnScreen / w.zoom())))
}

// roundLength rounds a coordinate or a length to a whole number, unless the picture is so large that the steps would be coarse.
func (in *Inspector) roundLength(length float64) float64 {
	const mostOnScreen = 4
	return exact.Round(length, max(int(math.Ceil(math.Log10(in.world.zoom()/mostOnScreen))), 0))
}

func (in *Inspector) roundPoint(p flow.Vec) flow.Vec {
	return flow.Vec{X: in.roundLength(p.X), Y: in.roundLength(p.Y)}
}

// snapLength is roundLength for what the user drags. With Ctrl held it rounds to the grid, which then shows.
func (in *Inspector) snapLength(length float64) float64 {
	w := &in.world
	if in.ui.Ctrl {
		w.sketch.grid = w.gridCell()
		return exact.Round(math.Round(length/w.sketch.grid)*w.sketch.grid, 6)
	}
	return in.roundLength(length)
}

func (in *Inspector) snapPoint(p flow.Vec) flow.Vec {
	return flow.Vec{X: in.snapLength(p.X), Y: in.snapLength(p.Y)}
}

// angleToCursor returns the direction from a point of the world to the cursor, in whole degrees, or with Ctrl held in
// steps of 15.
func (in *Inspector) angleToCursor(from flow.Vec) float64 {
	way, step := minus(in.cursorInWorld(), from), 1.0
	if in.ui.Ctrl {
		step = 15
	}
	return exact.Round(math.Round(math.Atan2(way.Y, way.X)*180/math.Pi/step)*step, 0)
}

// pointText spells a point as a script does.
func (in *Inspector) pointText(p flow.Vec) string {
	u := &in.ui
	return u.Join("[", u.Decimal(p.X, 'f', -1), ", ", u.Decimal(p.Y, 'f', -1), "]")
}
