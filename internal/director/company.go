package director

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// audience is who keeps what a property track writes.
type audience uint8

const (
	forScripts audience = iota
	forGame
	audiences
)

// company is the cache of what plays, in the order in which it started.
type company struct {
	members  []member
	agenda   agenda
	banks    [audiences]bank
	painters int     // members that play, and have tracks of the game's properties
	ended    int     // members that no longer play
	cast     []int32 // the members that have scenery
	epoch    uint32
	ready    bool
	dying    int    // how many were dying when the lanes' actors were last checked
	removed  uint64 // how many entities had gone when the lanes were last sampled
	detail   levelOfDetail
	batch    Batch
}

type member struct {
	player
	seats [audiences]seats
	every uint8 // its level of detail: ticks between samples, or 0 for never
	ended bool
}

// seats are a member's lanes in a bank, of which the first so many have tracks.
type seats struct{ first, count, taken int32 }

// refresh makes the caches match a state that has replaced the one they were made from.
func (d *Director) refresh() {
	if !d.fresh() {
		d.rebuild()
	}
}

func (d *Director) fresh() bool { return d.ready && d.epoch == d.e.Epoch }

func (d *Director) rebuild() {
	d.queue.arrivals = d.queue.arrivals[:0]
	d.queue.waiting.Clear()
	d.e.VisitListeners(d.requested, d.noteRequest)
	d.ready, d.epoch, d.members, d.detail.known = true, d.e.Epoch, d.members[:0], 0
	d.e.VisitListeners(d.playing, func(t *core.Thread) { d.members = append(d.members, member{player: d.player(t), every: 1}) })
	slices.SortFunc(d.members, func(a, b member) int { return cmp.Compare(a.ticket, b.ticket) })
	d.compact()
}

// compact drops the members that have ended. The others aim their lanes anew.
func (d *Director) compact() {
	old, known := d.members, d.detail.known
	d.members, d.cast, d.painters, d.ended = old[:0], d.cast[:0], 0, 0
	d.agenda.clear()
	for a, b := range d.banks {
		d.banks[a] = bank{b.lanes[:0], b.details[:0]}
	}
	for i, m := range old {
		if !m.ended {
			d.enlist(m.player, m.every)
		} else if i < known {
			d.detail.known--
		}
	}
}

// enlist adds the youngest player.
func (d *Director) enlist(p player, every uint8) {
	m := member{player: p, every: every}
	for a, width := range p.seq.width {
		b := &d.banks[a]
		m.seats[a] = seats{first: int32(len(b.lanes)), count: int32(width)}
		for n := range width {
			b.lanes, b.details = append(b.lanes, lane{slot: int32(width - n - 1)}), append(b.details, laneDetail{})
		}
	}
	if p.seq.shows {
		d.cast = append(d.cast, int32(len(d.members)))
	}
	d.members = append(d.members, m)
	d.agenda.add()
	d.painters += min(p.seq.width[forGame], 1)
}

// member returns the index of a player among the members, if it still plays.
func (d *Director) member(p *player) (index int, plays bool) {
	d.refresh()
	i, found := slices.BinarySearchFunc(d.members, p.ticket, func(m member, ticket uint64) int { return cmp.Compare(m.ticket, ticket) })
	return i, found && !d.members[i].ended
}

// stir makes the next tick look at a player whose state was changed from outside.
func (d *Director) stir(p *player) {
	if i, plays := d.member(p); plays {
		d.agenda.set(i, unknown)
	}
}

// unseat is stir for a player that has lost a part, to which lanes may still lead.
func (d *Director) unseat(p *player) {
	if i, plays := d.member(p); plays {
		d.agenda.set(i, unknown)
		d.vacate(&d.members[i])
	}
}

func (d *Director) retire(p *player) {
	if i, plays := d.member(p); plays {
		d.vacate(&d.members[i])
		d.agenda.set(i, never)
		d.members[i].ended = true
		d.ended++
		d.painters -= min(p.seq.width[forGame], 1)
	}
}

// vacate takes the tracks from a member's lanes.
func (d *Director) vacate(m *member) {
	for a := range m.seats {
		b, s := &d.banks[a], &m.seats[a]
		for n := range s.taken {
			b.lanes[s.first+n], b.details[s.first+n].actor = lane{slot: s.count - n - 1}, 0
		}
		s.taken = 0
	}
}

// cutscene returns the cutscene that plays, if one does.
func (d *Director) cutscene() (p player, ok bool) {
	if root := d.e.First(d.staged); root != nil {
		return d.player(root), true
	}
	return p, false
}
