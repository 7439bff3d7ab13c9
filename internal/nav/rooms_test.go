package nav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/nav"
)

func v(x, y float64) flow.Vec { return flow.Vec{X: x, Y: y} }

func between(a, b flow.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func block(left, top, right, bottom float64) nav.Solid {
	return nav.Solid{Shape: flow.Shape{Box: v(right-left, bottom-top)}, At: v((left+right)/2, (top+bottom)/2)}
}

// walls returns the four walls around a room that starts at 0, 0.
func walls(width, height float64) []nav.Solid {
	return []nav.Solid{block(-10, -10, width+10, 0), block(-10, height, width+10, height+10), block(-10, 0, 0, height), block(width, 0, width+10, height)}
}

func length(from flow.Vec, path []flow.Vec) (sum float64) {
	for _, p := range path {
		sum, from = sum+between(from, p), p
	}
	return sum
}

// clearance returns how far a point is from the nearest solid, by plain geometry that shares nothing with the package.
func clearance(solids []nav.Solid, point flow.Vec) float64 {
	least := math.Inf(1)
	for _, s := range solids {
		sin, cos := math.Sincos(-s.Rotation * math.Pi / 180)
		x, y := point.X-s.At.X, point.Y-s.At.Y
		p := v(x*cos-y*sin, x*sin+y*cos)
		toSegment := func(a, b flow.Vec) float64 {
			dx, dy := b.X-a.X, b.Y-a.Y
			t := min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/(dx*dx+dy*dy), 0), 1)
			return between(p, v(a.X+t*dx, a.Y+t*dy))
		}
		switch shape := s.Shape; {
		case shape.Circle > 0:
			least = min(least, between(p, v(0, 0))-shape.Circle)
		case shape.Segment != nil:
			least = min(least, toSegment(shape.Segment[0], shape.Segment[1])-shape.Radius)
		case shape.Polygon != nil:
			inside := false
			for i, a := range shape.Polygon {
				b := shape.Polygon[(i+1)%len(shape.Polygon)]
				inside = inside != ((a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X))
				least = min(least, toSegment(a, b))
			}
			if inside {
				return 0
			}
		default:
			least = min(least, math.Hypot(max(math.Abs(p.X)-shape.Box.X/2, 0), max(math.Abs(p.Y)-shape.Box.Y/2, 0)))
		}
	}
	return least
}

func randomSolid(r *rand.Rand, size float64) nav.Solid {
	s := nav.Solid{At: v(r.Float64()*size, r.Float64()*size), Rotation: r.Float64() * 360}
	switch r.IntN(5) {
	case 0:
		s.Shape.Circle = 2 + r.Float64()*8
	case 1:
		s.Shape = flow.Shape{Segment: []flow.Vec{v(0, 0), v(5+r.Float64()*40, 0)}, Radius: float64(r.IntN(3))}
	case 2:
		for i := range 7 {
			sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 7)
			reach := 2 + r.Float64()*14
			s.Shape.Polygon = append(s.Shape.Polygon, v(reach*cos, reach*sin))
		}
	case 3:
		s.At, s.Rotation = v(math.Round(s.At.X), math.Round(s.At.Y)), 0
		fallthrough
	default:
		s.Shape.Box = v(float64(2+r.IntN(40)), float64(2+r.IntN(8)))
	}
	return s
}

// floodFill returns the length of the shortest way on a square grid from start to each cell that it can reach.
func floodFill(size int, start [2]int, open func(x, y int) bool) map[[2]int]int {
	steps := map[[2]int]int{start: 0}
	for queue := [][2]int{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, next := range [][2]int{{at[0] + 1, at[1]}, {at[0] - 1, at[1]}, {at[0], at[1] + 1}, {at[0], at[1] - 1}} {
			_, seen := steps[next]
			if !seen && min(next[0], next[1]) >= 0 && max(next[0], next[1]) < size && open(next[0], next[1]) {
				steps[next], queue = steps[at]+1, append(queue, next)
			}
		}
	}
	return steps
}

func checkClear(t *testing.T, solids []nav.Solid, from flow.Vec, path []flow.Vec, radius float64) {
	t.Helper()
	for _, to := range path {
		for share := 0.0; share <= 1; share += 1.0 / 16 {
			p := v(from.X+(to.X-from.X)*share, from.Y+(to.Y-from.Y)*share)
			if got := clearance(solids, p); got < radius-1e-4 {
				t.Fatalf("the path %v comes within %v of a solid at %v; the radius is %v", path, got, p, radius)
			}
		}
		from = to
	}
}

// On a grid, a fill that keeps half a cell further from the solids than the walker can go only where the walker can,
// and one that may come a cell nearer can go everywhere that the walker can.
func TestPathsAgreeWithAFloodFill(t *testing.T) {
	const size = 100
	found, refused := 0, 0
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		solids, radius := walls(size, size), 1.5+r.Float64()*2
		for range 12 + r.IntN(18) {
			solids = append(solids, randomSolid(r, size))
		}
		var room [size][size]float64
		for x := range size {
			for y := range size {
				room[x][y] = clearance(solids, v(float64(x), float64(y))) - radius
			}
		}
		pick := func() ([2]int, flow.Vec) {
			for {
				if x, y := r.IntN(size), r.IntN(size); room[x][y] > 0.5 {
					return [2]int{x, y}, v(float64(x), float64(y))
				}
			}
		}
		tight := nav.NewMesh(solids, nav.Solid{Shape: flow.Shape{Circle: radius}})
		mesh := tight.With().KeepClear()
		start, from := pick()
		surely := floodFill(size, start, func(x, y int) bool { return room[x][y] > 0.5 })
		perhaps := floodFill(size, start, func(x, y int) bool { return room[x][y] > -0.75 })
		for range 25 {
			end, to := pick()
			path, ok := mesh.Path(nil, from, to)
			steps, sure := surely[end]
			_, possible := perhaps[end]
			if ok && !possible || !ok && sure || ok != (mesh.AreaAt(from) == mesh.AreaAt(to)) {
				t.Fatalf("seed %d, %v to %v: found is %v, and the fills say %v and %v", seed, from, to, ok, sure, possible)
			}
			if !ok {
				refused++
				continue
			}
			found++
			checkClear(t, solids, from, path, radius)
			back, _ := mesh.Path(nil, to, from)
			shortest, _ := tight.Path(nil, from, to)
			tooLong := sure && length(from, shortest) > float64(steps)+1e-6 || length(from, path) > 1.1*length(from, shortest)+4
			if got := length(from, path); path[len(path)-1] != to || tooLong || math.Abs(got-length(to, back)) > 1e-5 {
				t.Fatalf("seed %d, %v to %v: the path is %v long, the way back %v and the fill's %d", seed, from, to, got, length(to, back), steps)
			}
		}
	}
	if min(found, refused) < 100 {
		t.Errorf("the rooms gave %d paths and %d refusals", found, refused)
	}
}

// A walker as large as a tile can go exactly where a fill of the tiles can.
func TestTileMazesAgreeWithAFloodFill(t *testing.T) {
	const size, tile = 24, 16
	centre := func(x, y int) flow.Vec { return v(float64(x*tile+tile/2), float64(y*tile+tile/2)) }
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 2))
		var solid [size][size]bool
		solids := walls(size*tile, size*tile)
		for x := range size {
			for y := range size {
				solid[x][y] = r.Float64() < 0.36 && x+y > 2
				if solid[x][y] {
					solids = append(solids, nav.Solid{Shape: flow.Shape{Box: v(tile, tile)}, At: centre(x, y)})
				}
			}
		}
		walker := []flow.Shape{{Box: v(tile, tile)}, {Circle: tile / 2}, {}}[seed%3]
		tight := nav.NewMesh(solids, nav.Solid{Shape: walker})
		mesh := tight.With().KeepClear()
		reached := floodFill(size, [2]int{0, 0}, func(x, y int) bool { return !solid[x][y] })
		for x := range size {
			for y := range size {
				steps, want := reached[[2]int{x, y}]
				path, got := mesh.Path(nil, centre(0, 0), centre(x, y))
				shortest, _ := tight.Path(nil, centre(0, 0), centre(x, y))
				least := length(centre(0, 0), shortest)
				if got != want || got && (least > float64(steps*tile)+1e-3 || length(centre(0, 0), path) > 1.15*least+4) {
					t.Fatalf("seed %d, tile %d, %d: got %v %v, want %v in %d steps", seed, x, y, got, path, want, steps)
				}
			}
		}
	}
}
