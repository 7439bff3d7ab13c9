package sequence

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// everyTick is the interval of a sequence at the full level of detail.
const everyTick = 1

// reviewTicks is how long it takes to measure the distance of every ambient sequence once, unless the viewpoint jumps.
const reviewTicks = 16

// levelOfDetail is what the intervals of the active sequences were last worked out from.
type levelOfDetail struct {
	viewpoint    flow.Vec
	bandsChanged bool
	rated        int // how many of the active sequences, from the first on, have been given an interval
}

// ChangeDetail tells the sequencer that the game's bands have changed.
func (s *Sequencer) ChangeDetail() { s.active.detail.bandsChanged = true }

// ReviewDetail updates the level of detail of some of the sequences. Call it just before a tick: it asks the game for
// positions, and within a tick a recording could not tell where that happened.
func (s *Sequencer) ReviewDetail() {
	game, detail := s.game, &s.active.detail
	if len(game.Bands) == 0 && !detail.bandsChanged {
		return
	}
	s.rateNewSequences()
	first, stride := int(s.engine.Tick%reviewTicks), reviewTicks
	if detail.bandsChanged || distance(game.Viewpoint, detail.viewpoint) > game.Bands[len(game.Bands)-1].From/reviewTicks {
		first, stride = 0, 1
	}
	detail.viewpoint, detail.bandsChanged = game.Viewpoint, false
	for i := first; i < len(s.active.sequences); i += stride {
		s.rate(&s.active.sequences[i])
	}
}

// rateNewSequences gives an interval to each sequence that has started since it was last called.
func (s *Sequencer) rateNewSequences() {
	s.refresh()
	a := &s.active
	for a.detail.rated < len(a.sequences) {
		a.detail.rated++ // first, since the game may ask for a frame while it is asked for a position
		s.rate(&a.sequences[a.detail.rated-1])
	}
}

// rate works out the interval of a sequence, and passes it on to its cursors.
func (s *Sequencer) rate(active *activeSequence) {
	if active.ended {
		return
	}
	if interval := active.intervalByDistance(); interval != active.interval {
		active.interval = interval
		own := active.cursors[ownedByGame]
		for n := range own.used {
			s.active.cursors[ownedByGame].cursors[own.first+n].interval = interval
		}
	}
}

// intervalByDistance returns the ticks between the writes of what only the game sees, or 0 for never. A sequence is as
// far away as the nearest of its own entity and its roles. It is near if it has none of those, or is a cutscene.
func (p *playback) intervalByDistance() uint8 {
	e, game := p.s.engine, p.s.game
	if len(game.Bands) == 0 || !p.seq.ambient {
		return everyTick
	}
	nearest := math.Inf(1)
	consider := func(actor flow.EntityID) {
		if e.Entity(actor) != nil {
			nearest = min(nearest, distance(game.Locate(actor), game.Viewpoint))
		}
	}
	consider(e.RunOf(p.root).Self)
	for i := 0; i < len(p.seq.roles) && p.alive(); i++ {
		consider(e.Slot(p.root, p.seq.roles[i].variable).Entity())
	}
	interval := everyTick
	for _, band := range game.Bands {
		if nearest >= band.From && !math.IsInf(nearest, 1) {
			interval = band.Every
		}
	}
	return uint8(min(max(interval, 0), math.MaxUint8))
}

func distance(a, b flow.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
