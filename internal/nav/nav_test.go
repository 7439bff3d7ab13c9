package nav_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/nav"
)

var round = nav.Solid{Shape: flow.Shape{Circle: 8}}

// turned returns a point turned about the origin.
func turned(p flow.Vec, degrees float64) flow.Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return v(p.X*cos-p.Y*sin, p.X*sin+p.Y*cos)
}

func TestAGapThatIsOnlyJustWideEnough(t *testing.T) {
	// Each gives two posts that leave a gap across the middle of a room of 200 by 100.
	posts := map[string]func(gap float64) []nav.Solid{
		"walls": func(gap float64) []nav.Solid {
			return []nav.Solid{block(90, 0, 110, 40), block(90, 40+gap, 110, 100)}
		},
		"circles": func(gap float64) []nav.Solid {
			return []nav.Solid{{Shape: flow.Shape{Circle: 40}, At: v(100, 0)}, {Shape: flow.Shape{Circle: 35}, At: v(100, 75+gap)}}
		},
		"corners": func(gap float64) []nav.Solid {
			return []nav.Solid{block(60, 0, 90, 40), block(90+gap*0.6, 40+gap*0.8, 130, 100)}
		},
		"a spike and a capsule": func(gap float64) []nav.Solid {
			return []nav.Solid{
				{Shape: flow.Shape{Polygon: []flow.Vec{v(80, 0), v(120, 0), v(100, 40)}}},
				{Shape: flow.Shape{Segment: []flow.Vec{v(100, 45+gap), v(100, 100)}, Radius: 5}},
			}
		},
	}
	for name, build := range posts {
		for _, degrees := range []float64{0, 90, 45, 7, 89.99, 200.3} {
			for gap, want := range map[float64]bool{16.001: true, 16: true, 15.999: false} {
				solids := append(walls(200, 100), build(gap)...)
				for i := range solids {
					solids[i].At, solids[i].Rotation = turned(solids[i].At, degrees), degrees
				}
				from := turned(v(20, 80), degrees)
				path, got := nav.NewMesh(solids, round).Path(nil, from, turned(v(180, 20), degrees))
				if got != want {
					t.Fatalf("%s, %v apart, turned by %v: found is %v", name, gap, degrees, got)
				}
				checkClear(t, solids, from, path, 8)
			}
		}
	}
}

func TestTheWalkersOwnShapeAndRotationCount(t *testing.T) {
	solids := append(walls(200, 100), block(90, 0, 110, 40), block(90, 52, 110, 100))
	plank := flow.Shape{Box: v(30, 10)}
	for degrees, want := range map[float64]bool{0: true, 90: false, 180: true} {
		if _, got := nav.NewMesh(solids, nav.Solid{Shape: plank, Rotation: degrees}).Path(nil, v(30, 50), v(170, 50)); got != want {
			t.Errorf("turned by %v: found is %v", degrees, got)
		}
	}
	// The origin of this shape is at its top, so it passes the door along the door's top.
	hanging := flow.Shape{Polygon: []flow.Vec{v(-5, 0), v(5, 0), v(0, 12)}}
	path, _ := nav.NewMesh(solids, nav.Solid{Shape: hanging}).Path(nil, v(30, 10), v(170, 10))
	if len(path) < 3 || between(path[0], v(85, 40)) > 1e-3 {
		t.Errorf("got %v", path)
	}
}

func TestEndsOfAPath(t *testing.T) {
	mesh := nav.NewMesh(append(walls(200, 100), block(90, 0, 110, 60), block(150, 0, 151, 100), block(155, 0, 156, 100)), round)
	for _, c := range []struct {
		name          string
		from, to, end flow.Vec
		found         bool
	}{
		{"on the spot", v(20, 20), v(20, 20), v(20, 20), true},
		{"a goal close to a wall", v(20, 20), v(88, 20), v(82, 20), true},
		{"a goal in a corner", v(20, 20), v(0, 0), v(8, 8), true},
		{"a goal in a wall", v(20, 20), v(91, 20), v(0, 0), false},
		{"a goal just behind a thin wall", v(20, 20), v(152, 20), v(0, 0), false},
		{"a start in a wall", v(92, 20), v(20, 20), v(20, 20), true},
		{"outside the room", v(-50, 50), v(1e6, 50), v(1e6, 50), true},
		{"no place", v(20, 20), v(math.NaN(), 0), v(0, 0), false},
	} {
		path, found := mesh.Path(nil, c.from, c.to)
		if found != c.found || found && between(path[len(path)-1], c.end) > 1e-3 {
			t.Errorf("%s: got %v %v", c.name, path, found)
		}
	}
	if path, _ := nav.NewMesh(nil, round).Path(nil, v(1, 2), v(3, 4)); !slices.Equal(path, []flow.Vec{v(3, 4)}) {
		t.Errorf("without solids: got %v", path)
	}
}

// walk follows a route to its end, and returns where that is. The goal may change with each step.
func walk(t *testing.T, mesh func(step int) *nav.Mesh, at flow.Vec, goal func(step int) nav.Goal, forgetful bool) (flow.Vec, int, nav.Progress) {
	t.Helper()
	var route nav.Route
	for step := range 1000 {
		if forgetful {
			route.Reset()
		}
		next, progress := route.Step(mesh(step), at, goal(step), 2)
		if between(at, next) > 2.001 {
			t.Fatalf("a step from %v to %v", at, next)
		}
		at = next
		if progress != nav.Underway {
			return at, step + 1, progress
		}
	}
	t.Fatalf("still walking at %v", at)
	return at, 0, nav.Underway
}

func TestRoutes(t *testing.T) {
	chest := block(160, 10, 180, 30)
	open := nav.NewMesh(append(walls(200, 100), block(90, 20, 110, 80), chest), round)
	topShut := open.With(block(90, 0, 110, 20))
	bothShut := topShut.With(block(90, 80, 110, 100))
	from := func(when int, before, after *nav.Mesh) func(int) *nav.Mesh {
		return func(step int) *nav.Mesh {
			if step < when {
				return before
			}
			return after
		}
	}
	fixed := func(goal nav.Goal) func(int) nav.Goal { return func(int) nav.Goal { return goal } }
	for _, c := range []struct {
		name     string
		mesh     func(int) *nav.Mesh
		goal     func(int) nav.Goal
		end      flow.Vec
		steps    int
		progress nav.Progress
	}{
		{"round a wall", from(0, open, open), fixed(nav.Goal{At: v(140, 30)}), v(140, 30), 64, nav.LastStep},
		{"a gate closes", from(20, open, topShut), fixed(nav.Goal{At: v(140, 30)}), v(140, 30), 103, nav.LastStep},
		{"both close", from(1, open, bothShut), fixed(nav.Goal{At: v(140, 30)}), v(21.94, 29.5), 2, nav.NoWay},
		{"up to a solid", from(0, open, open), fixed(nav.Goal{At: chest.At, Target: open.Target(nav.Solid{Shape: chest.Shape})}), v(152, 8.41), 68, nav.LastStep},
		{"a solid out of reach", from(0, open, bothShut), fixed(nav.Goal{At: chest.At, Target: open.Target(nav.Solid{Shape: chest.Shape})}), v(20, 30), 1, nav.NoWay},
		{"a goal that moves", from(0, open, open), func(step int) nav.Goal { return nav.Goal{At: v(140, 30+min(float64(step)/2, 20))} }, v(140, 50), 71, nav.LastStep},
	} {
		for _, forgetful := range []bool{false, true} {
			end, steps, progress := walk(t, c.mesh, v(20, 30), c.goal, forgetful)
			if between(end, c.end) > 0.05 || steps != c.steps || progress != c.progress {
				t.Errorf("%s, planned at each step %v: got %v after %d steps, with %v", c.name, forgetful, end, steps, progress)
			}
		}
	}
}

func TestPlanningAgainAllocatesNothing(t *testing.T) {
	mesh := nav.NewMesh(append(walls(200, 100), block(90, 20, 110, 80)), round)
	target := mesh.Target(round)
	var route nav.Route
	allocations := testing.AllocsPerRun(10, func() {
		route.Step(mesh, v(83, 30), nav.Goal{At: v(198, 50)}, 2)
		route.Step(mesh, v(20, 30), nav.Goal{At: v(150, 50), Target: target}, 2)
	})
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestAShapeAcrossTheOnlyWay(t *testing.T) {
	mesh := nav.NewMesh(append(walls(200, 100), block(90, 0, 110, 30), block(90, 70, 110, 100)), round)
	room := mesh.AreaAt(v(20, 20))
	for _, c := range []struct {
		name           string
		shape          nav.Solid
		parts, borders int
		inside         bool
	}{
		{"in the door", block(95, 30, 105, 70), 2, 2, true},
		{"leaving too little room", block(95, 30, 105, 54.01), 2, 2, true},
		{"leaving just enough room", block(95, 30, 105, 54), 1, 1, true},
		{"in a wall", block(95, 5, 105, 15), 1, 0, false},
		{"barely out of a wall", nav.Solid{Shape: flow.Shape{Circle: 20.01}, At: v(50, -20)}, 1, 1, true},
		{"barely behind a wall", nav.Solid{Shape: flow.Shape{Circle: 19.99}, At: v(50, -20)}, 1, 0, false},
		{"over all", block(-5, -5, 205, 105), 0, 0, true},
	} {
		overlaps := func(p flow.Vec) bool { return clearance([]nav.Solid{c.shape}, p) < 8 }
		if p, found := mesh.Inside(room, c.shape); found != c.inside || found && (!overlaps(p) || mesh.AreaAt(p) != room) {
			t.Errorf("%s: inside is %v %v", c.name, p, found)
		}
		parts, borders := mesh.Split(room, c.shape), 0
		for _, part := range parts {
			if overlaps(part.Outside) || mesh.AreaAt(part.Outside) != room {
				t.Errorf("%s: %v is not outside", c.name, part.Outside)
			}
			if part.Borders {
				borders++
			}
			if part.Borders && (!overlaps(part.Inside) || mesh.AreaAt(part.Inside) != room || between(part.Inside, part.Outside) > 3) {
				t.Errorf("%s: %v is not just inside of %v", c.name, part.Inside, part.Outside)
			}
		}
		if len(parts) != c.parts || borders != c.borders {
			t.Errorf("%s: got %+v", c.name, parts)
		}
	}
}

// forest returns so many solids, made without arithmetic that differs between machines.
func forest(count int) (solids []nav.Solid, size float64) {
	r, side := rand.New(rand.NewPCG(7, 7)), int(math.Sqrt(float64(count)))*60
	shapes := []flow.Shape{{Circle: 9}, {Box: v(30, 12)}, {Polygon: []flow.Vec{v(0, 0), v(30, 0), v(8, 8), v(0, 30)}}}
	for i := range count {
		solids = append(solids, nav.Solid{Shape: shapes[i%3], At: v(float64(r.IntN(side)), float64(r.IntN(side))), Rotation: float64(r.IntN(360))})
	}
	return solids, float64(side)
}

func TestPathsHaveTheSameBitsEverywhere(t *testing.T) {
	solids, size := forest(200)
	path, found := nav.NewMesh(solids, round).Path(nil, v(-20, -20), v(size+20, size+20))
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%b", path)
	if got := hash.Sum64(); !found || got != 0xd113224ac7f3a78a {
		t.Errorf("got %#x for %v", got, path)
	}
}

// maze returns about so many blocks on a grid of tiles.
func maze(count int) (solids []nav.Solid, size float64) {
	r, side := rand.New(rand.NewPCG(7, 7)), int(math.Sqrt(float64(count)*10))
	for range count {
		x, y := float64(16*r.IntN(side)), float64(16*r.IntN(side))
		solids = append(solids, block(x, y, x+float64(16+16*r.IntN(3)), y+16))
	}
	return solids, float64(16 * side)
}

func BenchmarkMesh(b *testing.B) {
	for name, build := range map[string]func(int) ([]nav.Solid, float64){"forest": forest, "maze": maze} {
		for _, count := range []int{500, 5000} {
			solids, size := build(count)
			var mesh *nav.Mesh
			b.Run(fmt.Sprint(name, "/", count, "/build"), func(b *testing.B) {
				for b.Loop() {
					mesh = nav.NewMesh(solids, nav.Solid{Shape: flow.Shape{Circle: 6}})
				}
			})
			b.Run(fmt.Sprint(name, "/", count, "/build-clear"), func(b *testing.B) {
				for b.Loop() {
					nav.NewMesh(solids, nav.Solid{Shape: flow.Shape{Circle: 6}}).KeepClear().Path(nil, v(-40, -40), v(-30, -30))
				}
			})
			b.Run(fmt.Sprint(name, "/", count, "/cross"), func(b *testing.B) {
				mesh = nav.NewMesh(solids, nav.Solid{Shape: flow.Shape{Circle: 6}})
				var path []flow.Vec
				for b.Loop() {
					path, _ = mesh.Path(path[:0], v(-20, -20), v(size+60, size+60))
				}
			})
		}
	}
}
