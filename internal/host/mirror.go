package host

import (
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// mirror keeps copies of the components of the stage's entities that match a filter, to tell which the game has
// edited. It reads them through pointers, which is twice as quick as a query, and makes sure first that those hold.
// It costs nothing until it is first compared.
type mirror struct {
	match
	filter  ecs.CachedFilter
	columns ecs.Mask // the parts that it follows, besides the Transform

	on       bool
	shuffled bool // whether arche may have moved one of its entities, or brought in another
	shelves  []*shelf
	byMask   map[ecs.Mask]int32 // 1 + the position in shelves
	seats    []seat             // by index
	size     int
	doubted  []int32 // indices
	rows     []int32

	// What the last comparison found.
	moved   []move          // their Transforms have changed
	changed []flow.EntityID // anything may have; they need not match the filter any longer
}

type seat struct {
	shelf, row int32 // the shelf counts from 1
	doubted    bool
}

type move struct {
	id flow.EntityID
	to sense.Pose
}

// mirrors are all that a host has.
type mirrors struct {
	sensed   [2]mirror // by side
	unsensed mirror    // those that have only a Transform to tell where they are
	spatial  mirror
}

func (m *mirrors) allMirrors() [4]*mirror {
	return [...]*mirror{&m.sensed[sense.Actor], &m.sensed[sense.Volume], &m.unsensed, &m.spatial}
}

// open sets a mirror up for the entities that have a Runner, one of some components, and none of some others.
func (m *mirror) open(h *Host, some, none, columns ecs.Mask) {
	m.match, m.columns, m.byMask = match{all: ecs.All(h.ids.runner), some: some, none: none}, columns, map[ecs.Mask]int32{}
	m.filter, m.shuffled = h.world.Cache().Register(&m.match), true
}

// doubt has the next comparison report an entity as changed.
func (m *mirror) doubt(index int32) {
	if m.on {
		m.addDoubt(index)
	}
}

func (m *mirror) addDoubt(index int32) {
	if seat := dense.At(&m.seats, index); !seat.doubted {
		seat.doubted = true
		m.doubted = append(m.doubted, index)
	}
}

// has tells whether an entity matched the filter at the last comparison.
func (m *mirror) has(index int32) bool { return dense.Get(m.seats, index).shelf != 0 }

// expect has the next comparison report an entity as moved unless its Transform has this pose.
func (m *mirror) expect(index int32, pose sense.Pose) {
	if seat := dense.Get(m.seats, index); seat.shelf != 0 {
		if transforms := m.shelves[seat.shelf-1].transforms.was; len(transforms) > 0 {
			transforms[seat.row] = transformOf(pose)
		}
	}
}

// idle tells whether a comparison is sure to find nothing.
func (m *mirror) idle() bool { return m.size+len(m.doubted) == 0 && !m.shuffled }

// compare finds what has changed since the last time. It runs none of the game's code.
func (m *mirror) compare(h *Host) {
	m.moved, m.changed = m.moved[:0], m.changed[:0]
	m.on = true
	for _, s := range m.shelves {
		rows := m.appendShifted(m.rows[:0], h, s)
		rows = s.actors.differences(rows, passActors)
		rows = s.volumes.differences(rows, passVolumes)
		m.rows = s.interactables.differences(rows, passInteractables)
		for _, row := range m.rows {
			m.addDoubt(s.index(row))
		}
	}
	m.reseat(h)
	if m.shuffled {
		m.findNewcomers(h)
	}
	for _, s := range m.shelves {
		m.moved = s.appendMoves(m.moved)
	}
	// The listener hears of a removal before it happens, while the world is locked.
	m.shuffled = !h.listener.installed || m.shuffled && h.world.IsLocked()
}

// appendShifted appends the rows whose components arche has moved. When it moves a whole shelf's, the old memory
// keeps its values, so one entity is looked up to see that it has not. Any other move shows in the Runner.
func (m *mirror) appendShifted(rows []int32, h *Host, s *shelf) []int32 {
	switch {
	case s.size() == 0:
	case s.scattered || !h.inPlace(s, 0):
		for row := range int32(s.size()) {
			if !h.inPlace(s, row) {
				rows = append(rows, row)
			}
		}
	case m.shuffled:
		return s.runners.differences(rows, passRunners)
	}
	return rows
}

// inPlace tells whether arche still keeps the components of a row where it did.
func (h *Host) inPlace(s *shelf, row int32) bool {
	rec, at := h.record(s.runners.was[row].ID), s.runners.at[row]
	return rec != nil && at.ID == rec.id && h.present(rec) && h.runner(rec.entity) == at
}

// reseat copies the components of the doubted entities anew, and lists them as changed.
func (m *mirror) reseat(h *Host) {
	for _, index := range m.doubted {
		rec, seat, wanted := &h.records[index], &m.seats[index], int32(0)
		if rec.flags&flagMarked != 0 && h.present(rec) {
			wanted = m.shelfFor(h, rec.entity, seat.shelf)
		}
		if seat.doubted = false; seat.shelf != wanted {
			m.unseat(seat)
			if seat.shelf = wanted; wanted != 0 {
				seat.row = int32(m.shelves[wanted-1].size())
				m.size++
			}
		}
		if wanted != 0 {
			m.shelves[wanted-1].set(seat.row, h, rec.entity, &m.columns)
		}
		if rec.id != 0 {
			m.changed = append(m.changed, rec.id)
		}
	}
	m.doubted = m.doubted[:0]
}

func (m *mirror) unseat(seat *seat) {
	if seat.shelf != 0 {
		s := m.shelves[seat.shelf-1]
		m.seats[s.index(int32(s.size()-1))].row = seat.row
		s.remove(seat.row)
		m.size--
	}
}

// shelfFor returns the number of the shelf for an entity, or 0 if it does not match.
func (m *mirror) shelfFor(h *Host, entity ecs.Entity, likely int32) int32 {
	mask := h.world.Mask(entity)
	if likely != 0 && m.shelves[likely-1].mask == mask {
		return likely
	}
	if !m.Matches(&mask) {
		return 0
	}
	number, ok := m.byMask[mask]
	if !ok {
		m.shelves = append(m.shelves, &shelf{mask: mask, scattered: slices.ContainsFunc(h.world.Ids(entity), func(id ecs.ID) bool {
			info, _ := ecs.ComponentInfo(h.world, id)
			return info.IsRelation
		})})
		number = int32(len(m.shelves))
		m.byMask[mask] = number
	}
	return number
}

// findNewcomers seats the entities that match because the game has given them a component, or taken one away.
func (m *mirror) findNewcomers(h *Host) {
	query := h.world.Query(&m.filter)
	if query.Count() == m.size {
		query.Close()
		return
	}
	for query.Next() {
		if runner := (*components.Runner)(query.Get(h.ids.runner)); !m.has(core.Index(runner.ID)) && h.wrote(runner, query.Entity()) {
			m.addDoubt(core.Index(runner.ID))
		}
	}
	m.reseat(h)
}
