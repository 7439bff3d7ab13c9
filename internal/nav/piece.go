package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

const (
	// slack is how far a walker may overlap a solid. It makes a gap of exactly the walker's width passable.
	slack = 1e-5
	// pointRadius is the size of a walker that has no shape. It is far above slack, so that even such a walker
	// cannot pass between two solids that touch.
	pointRadius = 1e-3
	// lineRadius is what a line without thickness is given so that it can be sensed. It must not narrow a gap.
	lineRadius = 1e-4
	// roundness is how far the polygon that stands for a round obstacle may stick out, up to a radius of 800.
	roundness = 0.25
)

// Solid is a shape at a place.
type Solid struct {
	Shape    flow.Shape
	Pieces   []physics.Piece // more of its shape, as a body has it
	At       flow.Vec
	Rotation float64 // in degrees
}

// piece is a convex polygon, its core, grown by a radius.
type piece struct {
	core   polygon
	radius float64
	bounds box
}

func newPiece(points []vec, radius float64) piece {
	core := hull(points)
	return piece{core, radius, boxAround(core...).grown(max(radius, 0))}
}

// pieces cuts a solid into convex pieces. One that is nowhere, or too far out to work with, has none.
func (s Solid) pieces() (pieces []piece) {
	radians := float64(math.Mod(s.Rotation, 360) * (math.Pi / 180))
	xAxis := vec{X: exact.Cos(radians), Y: exact.Sin(radians)}
	if math.Mod(s.Rotation, 90) == 0 {
		xAxis = vec{X: math.Round(xAxis.X), Y: math.Round(xAxis.Y)}
	}
	yAxis := vec{X: -xAxis.Y, Y: xAxis.X}
	convex := slices.Clip(s.Pieces)
	var figure sense.Figure
	figure.SetShape(s.Shape)
	for corners, radius := range figure.Pieces {
		part := physics.Piece{Radius: radius}
		for _, corner := range corners {
			part.Corners = append(part.Corners, vec(corner))
		}
		convex = append(convex, part)
	}
	for _, part := range convex {
		points := make([]vec, len(part.Corners))
		for i, corner := range part.Corners {
			points[i] = add(s.At, add(scale(xAxis, corner.X), scale(yAxis, corner.Y)))
			if !withinReach(points[i]) || !withinReach(vec{X: part.Radius}) {
				return nil
			}
		}
		if len(points) > 0 {
			pieces = append(pieces, newPiece(points, part.Radius))
		}
	}
	return pieces
}

// obstacles returns the pieces that a walker's origin must stay out of, for the walker not to overlap the solid ones.
func obstacles(solids, walker []piece) []piece {
	grown := make([]piece, 0, len(solids)*len(walker))
	for _, solid := range solids {
		if solid.radius <= lineRadius {
			solid.radius = 0
		}
		for _, part := range walker {
			points := make([]vec, 0, len(solid.core)*len(part.core))
			for _, corner := range solid.core {
				for _, offset := range part.core {
					points = append(points, subtract(corner, offset))
				}
			}
			grown = append(grown, newPiece(points, solid.radius+part.radius-slack))
		}
	}
	return grown
}

// holds reports whether a point lies in the piece, or within margin of it.
func (p *piece) holds(point vec, margin float64) bool {
	return p.bounds.grown(margin).meets(box{point, point}) && distance(p.core.closest(point), point) <= max(p.radius+margin, 0)
}

// compass is unit vectors at even angles. The four along the axes are exact.
var compass = func() (all [128]vec) {
	const quarter = len(all) / 4
	for i := range quarter {
		angle := float64(float64(i) * (2 * math.Pi / float64(len(all))))
		d := vec{X: exact.Cos(angle), Y: exact.Sin(angle)}
		for turn := range 4 {
			all[i+turn*quarter], d = d, vec{X: -d.Y, Y: d.X}
		}
	}
	return all
}()

// arcSteps returns how many straight sides stand for a whole circle of the piece, and how far their corners stick out.
func (p *piece) arcSteps() (steps int, excess float64) {
	for steps = 16; ; steps *= 2 {
		excess = float64(max(p.radius, 0) * (1/exact.Cos(math.Pi/float64(steps)) - 1))
		if excess <= roundness || steps == len(compass) {
			return steps, excess
		}
	}
}

// normals returns, in order around the piece, the directions in which its outline has a side: those of its core's
// sides and, if it is round, evenly spaced ones and the extra ones.
func (p *piece) normals(extra []vec) []vec {
	var normals []vec
	for i := 0; i < len(p.core) && len(p.core) > 1; i++ {
		along := direction(p.core.side(i))
		normals = append(normals, vec{X: along.Y, Y: -along.X})
	}
	if p.radius > 2*slack || len(p.core) < 3 {
		steps, _ := p.arcSteps()
		for i := 0; i < len(compass); i += len(compass) / steps {
			normals = append(normals, compass[i])
		}
		normals = append(normals, extra...)
	}
	// This grows with the angle, and needs no trigonometry.
	order := func(d vec) float64 {
		share := d.X / (math.Abs(d.X) + math.Abs(d.Y))
		if d.Y < 0 {
			return 3 + share
		}
		return 1 - share
	}
	slices.SortFunc(normals, func(a, b vec) int { return cmp.Compare(order(a), order(b)) })
	return slices.CompactFunc(normals, func(a, b vec) bool { return distance(a, b) < 1e-9 })
}

// outline returns the corners of a polygon around the piece, grown by margin. It touches the piece's round parts
// in each of the extra directions, and between them sticks out a little.
func (p *piece) outline(extra []vec, margin float64) []vec {
	normals := p.normals(extra)
	corners := make([]vec, len(normals))
	for i, normal := range normals {
		next := normals[(i+1)%len(normals)]
		between := add(normal, next)
		// The floor keeps the tip of a needle from moving far.
		reach := (p.radius + margin) / max(1+dot(normal, next), 1e-6)
		corners[i] = add(p.core[p.core.furthest(between)], scale(between, reach))
	}
	return corners
}

// inscribed returns a polygon that lies within the piece, and reaches its edge in the given direction, if not zero.
func (p *piece) inscribed(reaching vec) polygon {
	if p.radius <= 2*slack {
		return hull(p.outline(nil, -2*slack))
	}
	var extra, points []vec
	if reaching != (vec{}) {
		extra = append(extra, reaching)
	}
	for _, normal := range p.normals(extra) {
		for _, corner := range p.core {
			points = append(points, add(corner, scale(normal, p.radius-slack)))
		}
	}
	return hull(points)
}

// outlines returns a polygon around each piece. Where two pieces only just miss each other, each gets a side that
// faces the other squarely, so the polygons leave the same gap as the pieces do.
func outlines(pieces []piece) [][]vec {
	reach, excess := make([]box, len(pieces)), make([]float64, len(pieces))
	for i := range pieces {
		_, excess[i] = pieces[i].arcSteps()
		reach[i] = pieces[i].bounds.grown(excess[i])
	}
	facing := make([][]vec, len(pieces))
	eachMeeting(reach, func(i, j int) {
		if excess[i]+excess[j] == 0 {
			return
		}
		apart, across := separation(pieces[i].core, pieces[j].core)
		gap := apart - pieces[i].radius - pieces[j].radius
		if apart > 0 && gap > 0 && gap < excess[i]+excess[j]+slack {
			facing[i], facing[j] = append(facing[i], across), append(facing[j], scale(across, -1))
		}
	})
	all := make([][]vec, len(pieces))
	for i := range pieces {
		all[i] = pieces[i].outline(facing[i], 0)
	}
	return all
}
