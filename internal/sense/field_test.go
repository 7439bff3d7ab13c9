package sense_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

func everyone(flow.EntityID, uint32) bool { return true }

// pass returns what happens in the tick in which an actor and a volume each go from one pose to another.
func pass(actor *sense.Figure, a0, a1 sense.Pose, volume *sense.Figure, v0, v1 sense.Pose) (c sense.Crossing) {
	var field sense.Field
	a, v := field.Add(sense.Actor, 1, a0), field.Add(sense.Volume, 2, v0)
	field.Shape(sense.Actor, a, actor)
	field.Shape(sense.Volume, v, volume)
	field.Move(sense.Actor, a, a1)
	field.Move(sense.Volume, v, v1)
	for _, found := range field.Step(nil, everyone) {
		c = found
	}
	return c
}

func figure(s flow.Shape) *sense.Figure {
	var f sense.Figure
	f.SetShape(s)
	return &f
}

func at(x, y float64) sense.Pose { return sense.Pose{At: sense.Vec{X: x, Y: y}} }

func box(w, h float64) *sense.Figure { return figure(flow.Shape{Box: flow.Vec{X: w, Y: h}}) }

func TestOverlapsAgreeWithCP(t *testing.T) {
	d, hits := newDice(1), 0
	const rounds = 20000
	for i := range rounds {
		a, b, aAt, bAt := d.model(10), d.model(20), d.pose(20), d.pose(20)
		want := a.place(aAt).depth(b.place(bAt)) > 0
		if got := pass(&a.figure, aAt, aAt, &b.figure, bAt, bAt).Enter; got != want {
			t.Errorf("round %d: %v and %v overlap: %v, but cp says %v", i, a.shapes, b.shapes, got, want)
		}
		if want {
			hits++
		}
	}
	if hits < rounds/5 || hits > rounds*4/5 {
		t.Errorf("%d of %d overlap, which tests one answer too little", hits, rounds)
	}
}

func TestSweepsAgreeWithCPAtManyMoments(t *testing.T) {
	d, crossed := newDice(2), 0
	for i := range 1500 {
		a, b := d.model(6), d.model(15)
		a0, a1, b0, b1 := d.pose(80), d.pose(80), d.pose(30), d.pose(30)
		if i%2 == 0 {
			b1 = b0
		}
		between := func(from, to sense.Pose, t float64) sense.Pose {
			return sense.Pose{At: from.At.Mult(1 - t).Add(to.At.Mult(t)), Angle: from.Angle + t*math.Remainder(to.Angle-from.Angle, 2*math.Pi)}
		}
		deepest := func(moments int) (depth float64) {
			for n := range moments + 1 {
				t := float64(n) / float64(moments)
				depth = max(depth, a.place(between(a0, a1, t)).depth(b.place(between(b0, b1, t))))
			}
			return depth
		}
		got, depth := pass(&a.figure, a0, a1, &b.figure, b0, b1), deepest(200)
		if got.Enter && depth == 0 && deepest(50000) == 0 || !got.Enter && depth > 0.5 {
			t.Errorf("round %d: got %+v, but cp finds a depth of %v", i, got, depth)
		}
		if got.Exit {
			crossed++
		}
	}
	if crossed < 200 {
		t.Errorf("only %d sweeps crossed", crossed)
	}
}

func TestEdgeCases(t *testing.T) {
	line := figure(flow.Shape{Segment: []flow.Vec{{Y: -50}, {Y: 50}}})
	ball, turned := figure(flow.Shape{Circle: 4}), sense.Pose{Angle: 1}
	const far = 1e12
	for name, c := range map[string]struct {
		got         sense.Crossing
		enter, exit bool
	}{
		"the next tile":             {pass(box(16, 16), at(16, 0), at(16, 0), box(16, 16), at(0, 0), at(0, 0)), false, false},
		"sliding along a side":      {pass(box(16, 16), at(-99, 16), at(99, 16), box(16, 16), at(0, 0), at(0, 0)), false, false},
		"coincident boxes":          {pass(box(16, 16), at(0, 0), at(0, 0), box(16, 16), at(0, 0), at(0, 0)), true, false},
		"concentric circles":        {pass(ball, at(0, 0), at(0, 0), ball, at(0, 0), at(0, 0)), true, false},
		"a line through a line":     {pass(line, at(-70, 0), at(90, 0), line, at(0, 0), at(0, 0)), true, true},
		"lines in a row":            {pass(line, at(0, 101), at(0, 101), line, at(0, 0), at(0, 0)), false, false},
		"a beam that turns":         {pass(ball, at(900, 400), at(900, 400), box(2000, 1), at(0, 0), turned), true, true},
		"side by side at one speed": {pass(ball, at(0, 0), at(500, 0), ball, at(20, 0), at(520, 0)), false, false},
		"far away":                  {pass(ball, at(far-99, far), at(far+99, far), box(2, 9), at(far, far), at(far, far)), true, true},
		"at the end of numbers":     {pass(ball, at(1e300, 0), at(1e300, 0), ball, at(1e300, 0), at(1e300, 0)), true, false},
		"a huge volume":             {pass(ball, at(far, 0), at(far, 0), box(1e200, 1e200), at(0, 0), at(0, 0)), true, false},
		"not a number":              {pass(ball, at(0, 0), at(math.NaN(), 0), box(99, 99), at(0, 0), at(0, 0)), false, false},
		"infinity":                  {pass(ball, at(0, 0), at(0, 0), box(9, 9), at(math.Inf(1), 0), at(math.Inf(1), 0)), false, false},
		"no shape":                  {pass(ball, at(0, 0), at(0, 0), box(0, 0), at(0, 0), at(0, 0)), false, false},
	} {
		if c.got.Enter != c.enter || c.got.Exit != c.exit {
			t.Errorf("%s: got %+v", name, c.got)
		}
	}
}

type member struct {
	*model
	side  sense.Side
	proxy sense.Proxy
	id    flow.EntityID
	pose  sense.Pose
	speed sense.Vec
	off   bool
}

func TestAFieldAgreesWithTestingEveryPair(t *testing.T) {
	d := newDice(3)
	var field sense.Field
	members, inside, born, seen := make([]*member, 60), map[[2]flow.EntityID]bool{}, flow.EntityID(0), 0
	for tick := range 300 {
		for i, m := range members {
			switch roll := d.IntN(100); {
			case m == nil || roll == 0:
				if m != nil {
					field.Remove(m.side, m.proxy)
				}
				born++
				m = &member{model: d.model(math.Pow(10, d.between(0, 2.3))), side: sense.Side(d.IntN(2)), id: born, pose: d.pose(200)}
				m.proxy, m.speed = field.Add(m.side, m.id, m.pose), d.vec(float64(d.IntN(3))*4)
				field.Shape(m.side, m.proxy, &m.figure)
				members[i] = m
			case roll == 1:
				m.off = !m.off
				field.SetMode(m.side, m.proxy, map[bool]sense.Mode{true: sense.Off}[m.off])
			case roll < 4:
				m.pose = d.pose(200)
				field.Place(m.side, m.proxy, m.pose, true)
			case roll == 4:
				m.model = d.model(30)
				field.Shape(m.side, m.proxy, &m.figure)
			case m.speed != sense.Vec{}:
				m.pose = sense.Pose{At: m.pose.At.Add(m.speed), Angle: m.pose.Angle * 0.95}
				field.Move(m.side, m.proxy, m.pose)
			}
			m.place(m.pose)
		}
		for _, c := range field.Step(nil, everyone) {
			key := [2]flow.EntityID{c.Actor, c.Volume}
			if inside[key] == c.Enter {
				t.Fatalf("tick %d: %+v does not pair up", tick, c)
			}
			inside[key] = !c.Exit
			seen++
		}
		for _, a := range members {
			for _, v := range members {
				if a.side != sense.Actor || v.side != sense.Volume {
					continue
				}
				if want := !a.off && !v.off && a.depth(v.model) > 0; inside[[2]flow.EntityID{a.id, v.id}] != want {
					t.Fatalf("tick %d: cp says that %d is inside %d: %v", tick, a.id, v.id, want)
				}
			}
		}
	}
	if seen < 1000 {
		t.Errorf("only %d crossings", seen)
	}
}

func TestAssumedOccupantsDoNotEnterAgain(t *testing.T) {
	var field sense.Field
	actor := field.Add(sense.Actor, 1, at(0, 0))
	near, far := field.Add(sense.Volume, 2, at(0, 0)), field.Add(sense.Volume, 3, at(1e6, 0))
	field.Shape(sense.Actor, actor, box(1, 1))
	field.Shape(sense.Volume, near, box(9, 9))
	field.Shape(sense.Volume, far, box(9, 9))
	field.SetInside(actor, near)
	field.SetInside(actor, far)
	if got := field.Step(nil, everyone); !slices.Equal(got, []sense.Crossing{{Actor: 1, Volume: 3, Exit: true}}) {
		t.Errorf("got %+v", got)
	}
	field.ClearInside()
	if got := field.Step(nil, everyone); !slices.Equal(got, []sense.Crossing{{Actor: 1, Volume: 2, Enter: true}}) {
		t.Errorf("after ClearInside got %+v", got)
	}
}
