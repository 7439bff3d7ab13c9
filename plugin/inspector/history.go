package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// historyBytes is the most that the copies of the state take together.
const historyBytes = 64 << 20

// moment is the script state after one tick. The inspector only looks at it: the game is never put back.
type moment struct {
	state    core.State
	world    pastWorld
	entry    uint64 // the id of the journal's last entry
	restored uint64
	ticks    int64 // history.ticks when it was taken
	bytes    int
}

// pastWorld is the game's world with the positions and rotations of a moment.
type pastWorld struct {
	core.World
	poses []core.Pose // by entity
}

func (w *pastWorld) Pose(id flow.EntityID) core.Pose {
	if index := int(core.Index(id)); index < len(w.poses) {
		return w.poses[index]
	}
	return core.Pose{}
}

// history is the latest moments, oldest first.
type history struct {
	moments []*moment
	tick    int64 // the stage's, when it was last looked at
	ticks   int64 // how many ticks have passed; unlike the stage's, it does not go back in a restore
	bytes   int
}

// record copies the state after a new tick. If all ticks would not fit into historyBytes, it leaves some out evenly.
func (h *history) record(in *Inspector) {
	e := in.engine
	if e.Tick == h.tick {
		return
	}
	in.past = nil
	h.tick, h.ticks = e.Tick, h.ticks+max(e.Tick-h.tick, 1)
	const poseBytes = 24
	span, bytes := e.Program.Ticks(in.options.History.Seconds()), e.Bytes()+poseBytes*int(e.Entities.Last())
	if n := len(h.moments); bytes > historyBytes || n > 0 && (h.ticks-h.moments[n-1].ticks)*historyBytes < span*int64(bytes) {
		return
	}
	var m *moment
	for len(h.moments) > 0 && (h.bytes+bytes > historyBytes || h.ticks-h.moments[0].ticks > span) {
		m = h.moments[0]
		h.moments, h.bytes = slices.Delete(h.moments, 0, 1), h.bytes-m.bytes
	}
	if m == nil {
		m = &moment{}
	}
	m.state.CopyFrom(&e.State)
	m.entry, m.ticks, m.bytes, m.world.World = in.journal.Last(), h.ticks, bytes, e.World
	m.restored, m.world.poses = in.journal.Restored(), append(m.world.poses[:0], core.Pose{})
	for entity := range e.Entities.All() {
		m.world.poses = append(m.world.poses, in.parts.Host.Pose(entity.ID))
	}
	h.moments, h.bytes = append(h.moments, m), h.bytes+bytes
}

// index returns a moment's position on the scrub bar. Nil is the present, which shares the last moment's position if
// that is of the current tick.
func (h *history) index(m *moment) int {
	if m != nil {
		return slices.Index(h.moments, m)
	}
	if n := len(h.moments); n > 0 && h.moments[n-1].ticks == h.ticks {
		return n - 1
	}
	return len(h.moments)
}

// atShownMoment calls read with the engine at the moment that is shown.
func (in *Inspector) atShownMoment(read func()) {
	if past := in.past; past != nil {
		in.engine.ReadState(&past.state, &past.world, read)
	} else {
		read()
	}
}

// lastShownEntry returns the id of the journal's last entry at the moment that is shown.
func (in *Inspector) lastShownEntry() uint64 {
	if in.past != nil {
		return in.past.entry
	}
	return in.journal.Last()
}

// restored returns the id of the last entry that a restore before the moment that is shown may have undone.
func (in *Inspector) restored() uint64 {
	if in.past != nil {
		return in.past.restored
	}
	return in.journal.Restored()
}
