package director

import "github.com/stagecraft/stagecraft/internal/core"

// advanceAll moves everything that plays to the clock: those that are due one by one, and the lanes of those between
// them in a stretch. Where the stretches end follows from the state alone, so a replay finds the same.
func (d *Director) advanceAll() {
	if d.ended > 16+len(d.members)/2 {
		d.compact()
	}
	if len(d.members) == 0 {
		return
	}
	e := d.e
	removed := e.EntitySerial - uint64(e.Entities.Len())
	if d.dying = 0; removed != d.removed {
		d.removed, d.dying = removed, -1
	}
	frozen := e.Freezes > 0
	for from, due := 0, d.nextDue(0, frozen); ; from, due = due, d.nextDue(due+1, frozen) {
		if d.sampleMembers(from, due, frozen); due == len(d.members) {
			break
		}
		e.NewCause()
		m := &d.members[due]
		if e.Drain(); !m.ended {
			m.advance()
		}
		if !m.ended {
			d.assign(due)
		}
	}
	e.NewCause()
	e.Drain()
}

// nextDue returns the first member, from one on, that needs more than sampling in this tick.
func (d *Director) nextDue(i int, frozen bool) int {
	for clocks := d.e.Clocks; ; i++ {
		if i = d.agenda.next(i, clocks[1]); i == len(d.members) {
			return i
		}
		switch m := &d.members[i]; {
		case frozen && m.root.Flags&core.FlagExempt == 0:
		case d.agenda.dues[i] != unknown && clocks[0] == clocks[1] || d.e.Now(m.root) >= m.due():
			return i
		default:
			d.assign(i)
		}
	}
}

// sampleMembers writes the lanes of a stretch of members. How many of the game's it writes depends on the level of
// detail, which a replay does not know. So they are all one question, in which the game may do as it likes.
func (d *Director) sampleMembers(from, to int, frozen bool) {
	if d.dying != len(d.e.Removing) {
		d.dropLostActors()
	}
	d.sampleLanes(&d.banks[forScripts], d.firstLane(from, forScripts), d.firstLane(to, forScripts), frozen)
	if d.painters > 0 {
		d.batch.Count = 0 // a panic may have left some
		d.e.CallGame(nil, func() {
			d.sampleLanes(&d.banks[forGame], d.firstLane(from, forGame), d.firstLane(to, forGame), frozen)
			d.deliver()
		})
	}
}

func (d *Director) firstLane(member int, a audience) int {
	if member == len(d.members) {
		return len(d.banks[a].lanes)
	}
	return int(d.members[member].seats[a].first)
}

func (d *Director) dropLostActors() {
	d.dying = len(d.e.Removing)
	for _, b := range d.banks {
		for i := range b.details {
			if detail := &b.details[i]; detail.actor != 0 && !d.e.Alive(detail.actor) {
				b.lanes[i], detail.actor = lane{}, 0
			}
		}
	}
}
