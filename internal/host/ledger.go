package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// ledger holds what a capture would say of each entity, so that only those that have changed are looked at again.
// One that is just as declared is on none of its pages.
type ledger struct {
	program  *core.Program // whose declarations it goes by
	stills   page[Still]
	places   page[Place]    // of the others that are at rest
	restless page[restless] // those that may change with nothing to tell of it
	answers  []answer       // by index: what the game last said of its position
}

type restless flow.EntityID

type answer struct {
	at flow.Vec
	ok bool
}

func (s Still) owner() flow.EntityID    { return s.ID }
func (p Place) owner() flow.EntityID    { return p.ID }
func (r restless) owner() flow.EntityID { return flow.EntityID(r) }

// strike takes an entity off all pages.
func (l *ledger) strike(index int32) {
	l.stills.enter(index, nil, false)
	l.places.enter(index, nil, false)
	l.restless.enter(index, nil, false)
}

// survey brings the ledger up to date.
func (h *Host) survey() {
	l, m := &h.ledger, &h.spatial
	if m.on = true; l.program != h.Engine.Program {
		l.program = h.Engine.Program
		for index := range h.records {
			m.doubt(int32(index))
		}
	}
	if h.GetPosition != nil {
		h.doubtAnswers()
	}
	for _, id := range l.restless.lines {
		if b := h.bodyOf(id.owner()); b == nil || b.watch == 0 {
			m.doubt(core.Index(id.owner()))
		}
	}
	for _, index := range m.doubted {
		if h.records[index].id == 0 {
			l.strike(index)
		}
	}
	m.compare(h)
	for _, moved := range m.moved {
		index := core.Index(moved.id)
		if still := l.stills.find(index); still != nil && h.onlyPlaced(index) && moved.to != h.kit(h.records[index].template).pose {
			still.Pose = moved.to
			l.stills.version++
		} else {
			h.file(moved.id)
		}
	}
	for _, id := range m.changed {
		h.file(id)
	}
}

// onlyPlaced tells whether an entity's Transform is all that says where it is, and nothing sweeps it.
func (h *Host) onlyPlaced(index int32) bool {
	return h.GetPosition == nil && dense.Get(h.proxies, index) == [2]sense.Proxy{} && dense.Get(h.places, index).body == nil
}

// doubtAnswers doubts the entities that the game has moved by its own component.
func (h *Host) doubtAnswers() {
	for i := range h.records {
		if rec := &h.records[i]; rec.flags&flagMarked != 0 && h.present(rec) {
			var now answer
			if now.at, now.ok = h.GetPosition(rec.entity); now != dense.Get(h.ledger.answers, int32(i)) {
				*dense.At(&h.ledger.answers, int32(i)) = now
				h.spatial.doubt(int32(i))
			}
		}
	}
}

// file puts an entity on the page that it now belongs on.
func (h *Host) file(id flow.EntityID) {
	l, index := &h.ledger, core.Index(id)
	if rec := h.record(id); rec == nil || rec.flags&flagMarked == 0 {
		l.strike(index)
		return
	}
	var p Place
	b := h.bodyOf(id)
	moving := b != nil && b.watch != 0
	if !moving {
		h.capture(id, &p)
		moving = !p.Trails[sense.Actor].zero() || !p.Trails[sense.Volume].zero()
	}
	line, settled := restless(id), p.Edited || p.Velocity != sense.Vec{} || p.Spin != 0
	l.restless.enter(index, &line, moving)
	l.places.enter(index, &p, !moving && settled)
	l.stills.enter(index, &Still{id, p.Pose}, !moving && !settled && p.Moved)
}
