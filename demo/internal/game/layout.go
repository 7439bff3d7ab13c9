package game

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// The size of the screen in any window that is not upright.
const (
	Width  = 960
	Height = 540
)

// A layout is a size of the screen, and the zoom of the world on it.
type layout struct{ width, height, zoom float64 }

var (
	landscape = layout{Width, Height, 2}
	// An upright phone gets half as many pixels across, which makes the text twice as large.
	portrait = layout{480, 800, 1.5}
)

// pictureBottom is where the picture of the world ends. Every layout shows the same height of the world, which is what
// the cutscenes are framed for. That leaves an upright screen room for text above and below.
func (l layout) pictureBottom() float64 {
	const worldHeight = 270
	return (l.height + worldHeight*l.zoom) / 2
}

// mask covers the world above and below the picture.
func (l layout) mask(screen *ebiten.Image) {
	margin := float32(l.height - l.pictureBottom())
	vector.FillRect(screen, 0, 0, float32(l.width), margin, color.Black, false)
	vector.FillRect(screen, 0, float32(l.pictureBottom()), float32(l.width), margin, color.Black, false)
}
