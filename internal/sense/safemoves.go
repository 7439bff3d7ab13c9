package sense

import "math"

// safeMoves is a box of displacements from where an actor stands that make it enter and leave no volume. Each test
// against a volume shrinks it. A box is convex, so an actor that stays inside needs neither a test nor a sweep.
type safeMoves struct {
	box
	heading Vec // the actor's last move; the box is shrunk least in that direction
}

// cut keeps the moves that go less than width against a unit normal.
func (r *safeMoves) cut(normal Vec, width float64) {
	width = max(width-margin, 0)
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
	slack := (math.Abs(toX)+math.Abs(toY))/8 + lineRadius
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

// confine keeps the moves that are shorter than a length.
func (r *safeMoves) confine(length float64) {
	half := max(length-margin, 0) / math.Sqrt2
	r.box = r.within(&box{Vec{X: -half, Y: -half}, Vec{X: half, Y: half}})
}

// avoid keeps the moves that do not bring the actor's own box into another, from which it is apart.
func (r *safeMoves) avoid(own, other *box) {
	// The moves after which they meet.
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
		r.hi.X = max(gapX-margin, 0)
	case onX:
		r.lo.X = min(margin-gapX, 0)
	case hit.lo.Y > 0:
		r.hi.Y = max(gapY-margin, 0)
	default:
		r.lo.Y = min(margin-gapY, 0)
	}
}

// stayIn keeps the moves after which piece a still overlaps piece b. f places a in the frame of b, and turn is the
// rotation of that frame.
func (r *safeMoves) stayIn(a *piece, f frame, b *piece, turn Vec, g gap) {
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
		inside = b.corners[i].Sub(deepest).Dot(b.normals[i]) > margin
	}
	if !inside {
		r.confine(-g.width)
		return
	}
	for i, normal := range b.normals {
		r.cut(normal.Rotate(turn).Neg(), b.corners[i].Sub(deepest).Dot(normal))
	}
}
