package nav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/nav"
)

func TestAPathKeepsAsMuchOfItsClearanceAsADoorLeaves(t *testing.T) {
	// The door is near the straight way, and there is a wide opening further on, which no path needs.
	for _, c := range []struct{ radius, door, want float64 }{
		{8, 40, 1}, {8, 18, 1}, {8, 17, 0.5}, {8, 16, 0}, {1, 40, 0.25},
	} {
		solids := append(walls(200, 200), block(90, 0, 110, 40), block(90, 40+c.door, 110, 150))
		from := v(20, 20)
		path, _ := nav.NewMesh(solids, nav.Solid{Shape: flow.Shape{Circle: c.radius}}).KeepClear().Path(nil, from, v(180, 20))
		checkClear(t, solids, from, path, c.radius+c.want)
		if got := length(from, path); got < 160 || got > 175 {
			t.Errorf("%+v: the path %v is %v long", c, path, got)
		}
	}
}

func TestAnExactDoorLeavesTheClearanceElsewhere(t *testing.T) {
	pillar := block(140, 30, 160, 100)
	mesh := nav.NewMesh(append(walls(200, 100), block(90, 0, 110, 40), block(90, 56, 110, 100), pillar), round).KeepClear()
	path, found := mesh.Path(nil, v(20, 20), v(180, 80))
	if !found {
		t.Fatal("there is no path")
	}
	checkClear(t, []nav.Solid{pillar}, v(20, 20), path, 9)
}

// A walker starts beside a wall, and its goals are wherever it can stand or only just cannot.
func TestARouteWithItsClearanceIsTheSamePlannedOnceOrAtEachStep(t *testing.T) {
	const size = 100
	walked := 0
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 3))
		solids := walls(size, size)
		for range 15 {
			solids = append(solids, randomSolid(r, size))
		}
		tight := nav.NewMesh(solids, nav.Solid{Shape: []flow.Shape{{Circle: 4}, {Box: v(6, 6)}}[seed%2]})
		mesh := tight.With().KeepClear()
		for i := range 10 {
			from, _ := mesh.Nearest(v(r.Float64()*size, r.Float64()*size), nav.NoArea)
			goal := nav.Goal{At: v(r.Float64()*size, r.Float64()*size)}
			shortest, possible := tight.Path(nil, from, goal.At)
			if target := solids[4+i]; i%2 == 0 {
				goal = nav.Goal{At: target.At, Target: mesh.Target(nav.Solid{Shape: target.Shape, Rotation: target.Rotation})}
				shortest, possible = tight.PathTo(nil, from, goal.Target, goal.At)
			}
			sameMesh, sameGoal := func(int) *nav.Mesh { return mesh }, func(int) nav.Goal { return goal }
			end, steps, progress := walk(t, sameMesh, from, sameGoal, false)
			endAgain, stepsAgain, _ := walk(t, sameMesh, from, sameGoal, true)
			if possible != (progress == nav.LastStep) || between(end, endAgain) > 1e-3 || steps != stepsAgain {
				t.Errorf("seed %d, %v to %v: at %v after %d steps, and at %v after %d", seed, from, goal.At, end, steps, endAgain, stepsAgain)
			}
			if least := math.Ceil(length(from, shortest) / 2); float64(steps) > 1.1*least+3 {
				t.Errorf("seed %d, %v to %v: %d steps, where %v would do", seed, from, goal.At, steps, least)
			}
			if possible {
				walked++
			}
		}
	}
	if walked < 100 {
		t.Errorf("only %d walks had a way", walked)
	}
}
