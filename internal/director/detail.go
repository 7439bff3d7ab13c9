package director

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// reviewTicks is how long it takes to look at the distance of every ambient sequence, unless the viewpoint jumps.
const reviewTicks = 16

// levelOfDetail is what the members' levels were last worked out from.
type levelOfDetail struct {
	viewpoint flow.Vec
	stale     bool
	known     int // how many of the members have theirs
}

// ChangeDetail tells that the game's bands have changed.
func (d *Director) ChangeDetail() { d.detail.stale = true }

// ReviewDetail is for just before a tick. It asks the game for positions, which no recording could place within one.
func (d *Director) ReviewDetail() {
	game := d.game
	if len(game.Bands) == 0 && !d.detail.stale {
		return
	}
	d.levelNewcomers()
	first, stride := int(d.e.Tick%reviewTicks), reviewTicks
	if d.detail.stale || distance(game.Viewpoint, d.detail.viewpoint) > game.Bands[len(game.Bands)-1].From/reviewTicks {
		first, stride = 0, 1
	}
	d.detail.viewpoint, d.detail.stale = game.Viewpoint, false
	for i := first; i < len(d.members); i += stride {
		d.relevel(&d.members[i])
	}
}

func (d *Director) levelNewcomers() {
	for d.refresh(); d.detail.known < len(d.members); {
		d.detail.known++
		d.relevel(&d.members[d.detail.known-1])
	}
}

func (d *Director) relevel(m *member) {
	if m.ended {
		return
	}
	if every := d.level(&m.player); every != m.every {
		m.every = every
		for n := range m.seats[forGame].taken {
			d.banks[forGame].lanes[m.seats[forGame].first+n].every = every
		}
	}
}

// level returns the ticks between the samples of a player's cosmetic tracks, or 0 for none. A sequence is as far
// away as the nearest of its own entity and its roles, and near if it has none.
func (d *Director) level(p *player) uint8 {
	e, game := d.e, d.game
	if len(game.Bands) == 0 || !p.seq.ambient {
		return 1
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
	every := 1
	for _, band := range game.Bands {
		if nearest >= band.From && !math.IsInf(nearest, 1) {
			every = band.Every
		}
	}
	return uint8(min(max(every, 0), math.MaxUint8))
}

func distance(a, b flow.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
