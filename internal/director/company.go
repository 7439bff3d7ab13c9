package director

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// company is the cache of what plays, in the order in which it started.
type company struct {
	members []member
	lanes   []lane
	details []laneDetail // by lane
	ended   int          // members that no longer play
	cast    []int32      // the members that have scenery
	epoch   uint32
	ready   bool
	dying   int    // how many were dying when the lanes' actors were last checked
	removed uint64 // how many entities had gone when the lanes were last sampled
	detail  levelOfDetail
	batch   [BatchSize]Sample
}

type member struct {
	player
	first, count int32 // lanes
	every        uint8 // its level of detail: ticks between samples, or 0 for never
	ended        bool
}

// unknown stands for a due time that has to be worked out. It has always come.
const unknown = 0

// refresh makes the cache match a state that has replaced the one it was made from.
func (d *Director) refresh() {
	if d.ready && d.epoch == d.e.Epoch {
		return
	}
	d.ready, d.epoch, d.members = true, d.e.Epoch, d.members[:0]
	d.e.Roster(d.playing, func(t *core.Thread) { d.members = append(d.members, member{player: d.player(t)}) })
	slices.SortFunc(d.members, func(a, b member) int { return cmp.Compare(a.ticket, b.ticket) })
	d.compact()
}

// compact drops the members that have ended. The others aim their lanes anew.
func (d *Director) compact() {
	old := d.members
	d.members, d.lanes, d.details, d.cast, d.ended = old[:0], d.lanes[:0], d.details[:0], d.cast[:0], 0
	for _, m := range old {
		if !m.ended {
			d.enlist(m.player)
		}
	}
}

// enlist adds the youngest player. It gets at least one lane, since it is by its first that it falls due.
func (d *Director) enlist(p player) {
	index := int32(len(d.members))
	d.members = append(d.members, member{player: p, first: int32(len(d.lanes)), count: int32(max(p.seq.width, 1))})
	m := &d.members[index]
	m.every = d.level(&m.player)
	var w wiring
	if p.root.Flags&core.FlagExempt != 0 {
		w.clock = 1
	}
	for range m.count {
		d.lanes = append(d.lanes, lane{wiring: w})
		d.details = append(d.details, laneDetail{member: index, due: never})
	}
	d.details[m.first].due = unknown
	if p.seq.shows {
		d.cast = append(d.cast, index)
	}
}

func (d *Director) member(p *player) *member {
	d.refresh()
	i, found := slices.BinarySearchFunc(d.members, p.ticket, func(m member, ticket uint64) int { return cmp.Compare(m.ticket, ticket) })
	if !found {
		return nil
	}
	return &d.members[i]
}

// stir makes the next tick look at a player whose state was changed from outside.
func (d *Director) stir(p *player) {
	if m := d.member(p); m != nil && !m.ended {
		d.details[m.first].due, d.lanes[m.first].until = unknown, 0
	}
}

func (d *Director) retire(p *player) {
	if m := d.member(p); m != nil && !m.ended {
		m.ended = true
		d.ended++
		for i := range m.count {
			d.lanes[m.first+i], d.details[m.first+i] = lane{until: never}, laneDetail{}
		}
	}
}

// cutscene returns the cutscene that plays, if one does.
func (d *Director) cutscene() (p player, ok bool) {
	if root := d.e.First(d.staged); root != nil {
		return d.player(root), true
	}
	return p, false
}
