package sense

import "math"

// room holds the ways from where an actor stands along which nothing can happen to it. Tests cut it down.
// It is convex, so whatever stays in it needs no sweep either.
type room struct {
	box
	heading Vec // which way the actor goes, so that a cut takes least there
}

// cut keeps the ways that go less than a width against a unit normal.
func (r *room) cut(normal Vec, width float64) {
	width = max(width-bite, 0)
	// Mirrored so that the normal points up on both axes, and the low sides are those that face it.
	x, y, toX, toY := -r.lo.X, -r.lo.Y, -r.heading.X, -r.heading.Y
	if normal.X < 0 {
		x, toX = r.hi.X, r.heading.X
	}
	if normal.Y < 0 {
		y, toY = r.hi.Y, r.heading.Y
	}
	nx, ny := math.Abs(normal.X), math.Abs(normal.Y)
	if x*nx+y*ny <= width {
		return
	}
	slack := (math.Abs(toX)+math.Abs(toY))/8 + hair
	wishX, wishY := nx*(max(toX, 0)+slack), ny*(max(toY, 0)+slack)
	if nx > 0 {
		x = min(x, max(width*wishX/(wishX+wishY), width-y*ny)/nx)
	}
	if ny > 0 {
		y = min(y, max(width-x*nx, 0)/ny)
	}
	if normal.X < 0 {
		r.hi.X = x
	} else {
		r.lo.X = -x
	}
	if normal.Y < 0 {
		r.hi.Y = y
	} else {
		r.lo.Y = -y
	}
}

// confine keeps the ways that are shorter than a length.
func (r *room) confine(length float64) {
	half := max(length-bite, 0) / math.Sqrt2
	r.box = r.within(&box{Vec{X: -half, Y: -half}, Vec{X: half, Y: half}})
}

// avoid keeps the ways on which a box does not come to meet another, from which it is apart.
func (r *room) avoid(own, other *box) {
	// The ways on which they meet.
	hit := box{other.lo.Sub(own.hi), other.hi.Sub(own.lo)}
	if !r.meets(&hit) {
		return
	}
	gapX, gapY, toX, toY := hit.lo.X, hit.lo.Y, r.heading.X, r.heading.Y
	if gapX <= 0 {
		gapX, toX = -hit.hi.X, -toX
	}
	if gapY <= 0 {
		gapY, toY = -hit.hi.Y, -toY
	}
	// Either axis on which they are apart will do. The better is the one whose gap closes later.
	switch onX := gapY <= 0 || gapX > 0 && (toX <= 0 || toY > 0 && gapX*toY > gapY*toX); {
	case gapX <= 0 && gapY <= 0: // by rounding
		r.box = box{}
	case onX && hit.lo.X > 0:
		r.hi.X = max(gapX-bite, 0)
	case onX:
		r.lo.X = min(bite-gapX, 0)
	case hit.lo.Y > 0:
		r.hi.Y = max(gapY-bite, 0)
	default:
		r.lo.Y = min(bite-gapY, 0)
	}
}

// stayIn keeps the ways on which a piece, which f places in the frame of another that it overlaps, goes on doing so.
// That frame has the given turn.
func (r *room) stayIn(a *piece, f frame, b *piece, turn Vec, g gap) {
	// Where a's deepest point is inside b, it has all of b to go in.
	inward := g.normal.Unrotate(f.turn)
	deepest := a.corners[0]
	for _, corner := range a.corners[1:] {
		if corner.Dot(inward) < deepest.Dot(inward) {
			deepest = corner
		}
	}
	deepest = f.point(deepest).Sub(g.normal.Mult(a.radius))
	inside := len(b.corners) > 2
	for i := 0; inside && i < len(b.normals); i++ {
		inside = b.corners[i].Sub(deepest).Dot(b.normals[i]) > bite
	}
	if !inside {
		r.confine(-g.width)
		return
	}
	for i, normal := range b.normals {
		r.cut(normal.Rotate(turn).Neg(), b.corners[i].Sub(deepest).Dot(normal))
	}
}
