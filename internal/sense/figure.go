package sense

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// lineRadius is the radius of a line that has none, so that two such lines cannot pass through each other unseen.
const lineRadius = 1e-4

// Figure is a shape in its own frame, as convex pieces. The zero Figure overlaps nothing.
// Setting it again reuses its memory. It must not be copied.
type Figure struct {
	bounds box
	reach  float64 // how far a turn of one radian moves any of it
	pieces []piece // laid out as a search tree: see arrange
	points []Vec   // the memory of all the pieces' corners and normals

	// A circle's or a box's memory lies here, since testing it is mostly waiting for the cache.
	piece [1]piece
	room  [8]Vec
}

// piece is a point, a segment or an anticlockwise convex polygon, grown by a radius.
type piece struct {
	corners []Vec
	normals []Vec // outward, of the edge that starts at each corner; none for a point
	radius  float64
	bounds  box
	subtree box
	reach   float64
	source  int // its position in the list that SetPieces was given
}

// Empty tells whether the figure has no pieces.
func (f *Figure) Empty() bool { return len(f.pieces) == 0 }

// Pieces yields the corners and the radius of each convex piece.
func (f *Figure) Pieces(yield func(corners []Vec, radius float64) bool) {
	for i := range f.pieces {
		if !yield(f.pieces[i].corners, f.pieces[i].radius) {
			return
		}
	}
}

// BodyPieces returns a copy of the pieces, as a body takes them.
func (f *Figure) BodyPieces() (pieces []physics.Piece) {
	for corners, radius := range f.Pieces {
		piece := physics.Piece{Radius: radius}
		for _, corner := range corners {
			piece.Corners = append(piece.Corners, flow.Vec(corner))
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// Radius returns that of the least circle around the figure's origin that holds all of it. A nil figure has 0.
func (f *Figure) Radius() (most float64) {
	if f == nil {
		return 0
	}
	for corners, radius := range f.Pieces {
		for _, corner := range corners {
			most = max(most, corner.Length()+radius)
		}
	}
	return most
}

// SetBox makes the figure a centred box grown by a radius, which with no size is a circle.
func (f *Figure) SetBox(size Vec, radius float64) {
	f.clear()
	x, y := math.Abs(size.X)/2, math.Abs(size.Y)/2
	if x != 0 || y != 0 || radius > 0 {
		f.add([]Vec{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}, radius, 0)
	}
	f.finish()
}

// SetShape makes the figure the given shape. A polygon may be concave, and where it crosses itself
// the even-odd rule tells what is inside.
func (f *Figure) SetShape(s flow.Shape) {
	if len(s.Polygon) == 0 && len(s.Segment) == 0 {
		f.SetBox(Vec(s.Box), s.Circle+s.Radius)
		return
	}
	f.clear()
	for _, corners := range decompose(s.Polygon) {
		f.add(corners, s.Radius, 0)
	}
	for i := 1; i < len(s.Segment); i++ {
		f.add([]Vec{Vec(s.Segment[i-1]), Vec(s.Segment[i])}, s.Radius, 0)
	}
	f.finish()
}

// SetPieces makes the figure that of a body.
func (f *Figure) SetPieces(pieces []physics.Piece) {
	f.clear()
	for i, p := range pieces {
		corners := make([]Vec, 0, 8)
		for _, corner := range p.Corners {
			corners = append(corners, Vec(corner))
		}
		f.add(corners, p.Radius, i)
	}
	f.finish()
}

func (f *Figure) clear() {
	if f.pieces == nil {
		f.pieces, f.points = f.piece[:], f.room[:]
	}
	clear(f.pieces)
	f.pieces, f.points, f.reach = f.pieces[:0], f.points[:0], 0
}

func (f *Figure) add(corners []Vec, radius float64, source int) {
	f.points = slices.Grow(f.points, 2*len(corners))
	own := f.points[len(f.points):]
	own = slices.Compact(append(own, corners...))
	if n := len(own); n > 1 && own[0] == own[n-1] {
		own = own[:n-1]
	}
	p := piece{corners: own, normals: own[len(own):], radius: max(radius, 0), source: source}
	if len(own) < 3 && p.radius == 0 {
		p.radius = lineRadius
	}
	for i, corner := range own {
		p.reach = max(p.reach, math.Hypot(corner.X, corner.Y))
		if len(own) > 1 {
			p.normals = append(p.normals, unit(own[(i+1)%len(own)].Sub(corner).ReversePerp()))
		}
	}
	if len(own) == 0 || !finite(p.reach+p.radius) {
		return
	}
	p.bounds = boxOf(own).grown(p.radius)
	f.points = f.points[:len(f.points)+len(own)+len(p.normals)]
	f.pieces = append(f.pieces, p)
	f.reach = max(f.reach, p.reach)
}

func unit(v Vec) Vec {
	length := math.Hypot(v.X, v.Y)
	return Vec{X: v.X / length, Y: v.Y / length}
}

func (f *Figure) finish() {
	if !f.Empty() {
		f.bounds = arrange(f.pieces)
	}
}

// arrange orders pieces as a tree whose root is the middle one, with a subtree on either side, and returns their bounds.
func arrange(pieces []piece) box {
	all := pieces[0].bounds
	for i := range pieces {
		all = all.union(pieces[i].bounds)
	}
	axis := Vec{X: 1}
	if all.hi.Y-all.lo.Y > all.hi.X-all.lo.X {
		axis = Vec{Y: 1}
	}
	slices.SortFunc(pieces, func(a, b piece) int {
		return cmp.Compare(a.bounds.lo.Add(a.bounds.hi).Dot(axis), b.bounds.lo.Add(b.bounds.hi).Dot(axis))
	})
	mid := len(pieces) / 2
	pieces[mid].subtree = all
	for _, side := range [2][]piece{pieces[:mid], pieces[mid+1:]} {
		if len(side) > 0 {
			arrange(side)
		}
	}
	return all
}

// anyPiece tells whether test holds for one of the arranged pieces whose bounds meet near.
func anyPiece(pieces []piece, near *box, test func(*piece) bool) bool {
	for len(pieces) > 0 {
		mid := len(pieces) / 2
		root := &pieces[mid]
		if !root.subtree.meets(near) {
			break
		}
		if root.bounds.meets(near) && test(root) || mid > 0 && anyPiece(pieces[:mid], near, test) {
			return true
		}
		pieces = pieces[mid+1:]
	}
	return false
}
