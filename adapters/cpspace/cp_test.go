package cpspace_test

import (
	"math"
	"testing"

	"github.com/jakecoffman/cp/v2"
)

// These tests pin what the adapter relies on in cp, and what it avoids and why.

const dt = 1.0 / 60

func addBox(space *cp.Space, body *cp.Body, x float64) *cp.Shape {
	body.SetPosition(cp.Vector{X: x})
	return space.AddShape(cp.NewBox(space.AddBody(body), 10, 10, 0))
}

func dynamic() *cp.Body { return cp.NewBody(1, cp.INFINITY) }

func arbiters(body *cp.Body) (n int) {
	body.EachArbiter(func(*cp.Arbiter) { n++ })
	return n
}

func TestCPListsOnlyTheContactsThatItSolves(t *testing.T) {
	for name, c := range map[string]struct {
		a, b   *cp.Body
		sensor bool
		want   int
	}{
		"dynamic and static":      {dynamic(), cp.NewStaticBody(), false, 1},
		"dynamic and kinematic":   {dynamic(), cp.NewKinematicBody(), false, 1},
		"a sensor":                {dynamic(), cp.NewStaticBody(), true, 0},
		"kinematic and static":    {cp.NewKinematicBody(), cp.NewStaticBody(), false, 0},
		"kinematic and kinematic": {cp.NewKinematicBody(), cp.NewKinematicBody(), false, 0},
	} {
		space := cp.NewSpace()
		addBox(space, c.a, 0)
		addBox(space, c.b, 9).SetSensor(c.sensor)
		space.Step(dt)
		if arbiters(c.a) != c.want || arbiters(c.b) != c.want {
			t.Errorf("%s: %d and %d arbiters, want %d", name, arbiters(c.a), arbiters(c.b), c.want)
		}
	}
}

func TestCPKeepsTheContactsOfASleepingBody(t *testing.T) {
	space, body := cp.NewSpace(), dynamic()
	space.SleepTimeThreshold = 0.1
	addBox(space, body, 0)
	addBox(space, cp.NewStaticBody(), 9.95)
	for range 30 {
		space.Step(dt)
	}
	if !body.IsSleeping() || arbiters(body) != 1 {
		t.Errorf("sleeping: %v, with %d arbiters", body.IsSleeping(), arbiters(body))
	}
}

func TestCPHandlersCannotBeShared(t *testing.T) {
	space := cp.NewSpace()
	addBox(space, dynamic(), 0).SetCollisionType(1)
	addBox(space, dynamic(), 9).SetCollisionType(2)
	space.NewCollisionHandler(1, 2).BeginFunc = cp.AlwaysCollide
	space.NewWildcardCollisionHandler(1).BeginFunc = func(*cp.Arbiter, *cp.Space, any) bool {
		t.Error("a wildcard ran beside a pair's handler")
		return true
	}
	space.Step(dt)
}

func TestCPSensorsMissAFastBody(t *testing.T) {
	space, body := cp.NewSpace(), dynamic()
	addBox(space, body, 0)
	addBox(space, cp.NewStaticBody(), 50).SetSensor(true)
	body.SetVelocity(6000, 0)
	space.NewCollisionHandler(0, 0).BeginFunc = func(*cp.Arbiter, *cp.Space, any) bool {
		t.Error("the sensor saw it")
		return true
	}
	space.Step(dt)
	if body.Position().X < 60 {
		t.Error("the body did not pass the sensor")
	}
}

func TestCPBoundsAreStaleUntilReindexed(t *testing.T) {
	space, wall := cp.NewSpace(), cp.NewStaticBody()
	shape := addBox(space, wall, 0)
	found := func() bool { return space.PointQueryNearest(cp.Vector{X: 100}, 0, cp.SHAPE_FILTER_ALL).Shape != nil }
	wall.SetPosition(cp.Vector{X: 100})
	if shape.BB().R != 5 {
		t.Error("the bounds moved at once")
	}
	if space.Step(dt); found() {
		t.Error("a step found the moved static shape")
	}
	if space.ReindexShape(shape); !found() {
		t.Error("ReindexShape did not")
	}
}

func TestCPMovesABodyBeforeItSolves(t *testing.T) {
	space, body := cp.NewSpace(), dynamic()
	space.SetGravity(cp.Vector{Y: 600})
	addBox(space, body, 0)
	body.SetVelocity(60, 0)
	space.Step(dt)
	if at := body.Position(); math.Abs(at.X-1) > 1e-9 || at.Y != 0 || body.Velocity().Y == 0 {
		t.Errorf("at %v with velocity %v", at, body.Velocity())
	}
}

func TestCPNumbersBodiesFromAGlobal(t *testing.T) {
	if dynamic().String() == cp.NewKinematicBody().String() {
		t.Error("two new bodies have one number, so NewBody may be safe across goroutines now")
	}
}
