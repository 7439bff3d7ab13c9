package level_test

import (
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// covers reports whether an entity's shape holds a point.
func covers(e flow.Entity, point flow.Vec) bool {
	sin, cos := math.Sincos(-*e.Rotation * math.Pi / 180)
	x, y := point.X-e.At.X, point.Y-e.At.Y
	x, y = x*cos-y*sin, x*sin+y*cos
	inside := math.Hypot(x, y) < e.Shape.Circle || math.Abs(x) < e.Shape.Box.X/2 && math.Abs(y) < e.Shape.Box.Y/2
	for i, a := range e.Shape.Polygon {
		b := e.Shape.Polygon[(i+1)%len(e.Shape.Polygon)]
		inside = inside != ((a.Y > y) != (b.Y > y) && x < a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X))
	}
	return inside
}

// Each NAME.drawn.png is black where "tmxrasterizer --no-smoothing NAME.tmx" of Tiled 1.8.2 drew something.
// The picture of each tile is opaque just where the tile is solid.
func TestSolidsAndObjectsAreWhereTiledDrawsThem(t *testing.T) {
	files, _ := filepath.Glob("testdata/drawn/*.tmx")
	equal(t, "maps", len(files), 14)
	for _, file := range files {
		spec := flow.Level{Name: "l", File: filepath.ToSlash(file), Bounds: &flow.Bounds{Map: true}, Classes: []flow.Class{{Is: "Solid"}}}
		if !strings.Contains(file, "objects") {
			spec.Solid = []string{"Walls"}
		}
		l := importLevel(t, level.Disk{}, spec)
		source, err := os.ReadFile(strings.TrimSuffix(file, ".tmx") + ".drawn.png")
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(strings.NewReader(string(source)))
		if err != nil {
			t.Fatal(err)
		}
		size := picture.Bounds().Size()
		equal(t, file, *l.Bounds, flow.Bounds{Map: true, Max: v(float64(size.X), float64(size.Y))})
		drawn := func(x, y int) bool { return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y == 0 }
		// Tiled draws a line and a shadow around an object, so pixels near an edge tell nothing.
		margin, wrong := 1, 0
		if spec.Solid == nil {
			margin = 4
		}
		for y := margin; y < size.Y-margin; y += 2 {
			for x := margin; x < size.X-margin; x += 2 {
				want, nearEdge, got := drawn(x, y), false, false
				for _, step := range [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					nearEdge = nearEdge || drawn(x+margin*step[0], y+margin*step[1]) != want
				}
				for _, e := range l.Entities {
					got = got || covers(e, v(float64(x)+0.501, float64(y)+0.503))
				}
				if got != want && !nearEdge {
					wrong++
				}
			}
		}
		if wrong > 0 {
			t.Errorf("%s: %d pixels differ", file, wrong)
		}
	}
}
