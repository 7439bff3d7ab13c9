package sense

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// Proxy is the handle of a figure in a Field or in Solids. Zero is none.
type Proxy int32

// proxy is one figure in the broadphase. Its fields are ordered for the processor's cache: first those that a move
// reads, and then those that a test reads.
type proxy struct {
	step uint64 // the Step that its motion belongs to
	safe box    // the positions inside this keep it within its padded box, and cross nothing that it is paired with
	motion
	round  bool // whether turning it changes nothing
	placed bool // whether it is shaped and has a finite pose
	jumped bool // whether it was teleported since the last Step
	mode   Mode
	label  uint32 // a volume's own; for an actor, one that is known to admit it
	turn   Vec    // the cosine and sine of to.Angle, unless it is round
	figure *Figure
	owner  flow.EntityID

	bounds      box // around all of its last motion, and all that is safe
	reach       float64
	seen        uint64 // the last broadphase.round in which it was found as a partner
	first       int32  // the head of its list of pairs
	shaped      bool   // whether it has a figure that is not empty
	dirty       bool
	alsoActor   bool    // a volume that is an actor too, and so pairs up only with older ones
	staleInGrid bool    // whether its grid has yet to learn its padded box
	_           [8]byte // fills a line of the cache

	padded  box
	outline box // its figure's bounds
}

func (p *proxy) frame() frame { return frame{p.to.At, p.turn} }

func (p *proxy) setFigure(figure *Figure) {
	p.figure, p.shaped = figure, figure != nil && !figure.Empty()
	if p.shaped {
		p.outline, p.reach, p.round = figure.bounds, figure.reach, figure.reach == 0
	}
	p.turn = Vec{X: 1}
	if !p.round {
		p.turn = p.to.frame().turn
	}
}

func (p *proxy) moveTo(to Pose) {
	if to.Angle != p.to.Angle && !p.round {
		p.turn = to.frame().turn
	}
	p.to = to
}

// turnDistance returns how far the proxy's rotation in this tick moves any of its points, at most.
func (p *proxy) turnDistance() float64 {
	if p.from.Angle == p.to.Angle || p.round {
		return 0
	}
	return p.reach * math.Abs(p.spin())
}

// standing returns the box around the proxy where it is now.
func (p *proxy) standing() box { return p.outline.placed(p.frame()) }

// swept returns a box around all of its motion.
func (p *proxy) swept() box {
	bounds := p.standing().stretched(p.from.At.Sub(p.to.At))
	if turnDistance := p.turnDistance(); turnDistance != 0 {
		return bounds.grown(min(2*p.reach, turnDistance))
	}
	return bounds
}

// pad returns the proxy's bounds with room for about so many ticks, if it goes on as it does.
// Just how many depends on its handle, so that what starts together does not run out of room together.
func (p *proxy) pad(id Proxy, ticks float64) box {
	ticks *= 0.625 + float64(uint32(id)*0x9E3779B9>>24)/512
	ahead, limit := p.shift().Mult(ticks), ticks/8*p.outline.extent()
	length := ahead.Length()
	if length > limit {
		ahead, length = ahead.Mult(limit/length), limit
	}
	return p.bounds.stretched(ahead).grown(length/8 + p.reach*min(0.25, ticks*math.Abs(p.spin())))
}
