package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// StateBuilder is a spare engine on which a state is built from a save, so that the game is untouched until that has
// worked. No step runs on it. The world learns of its entities only once it has replaced the game's state.
type StateBuilder struct{ *Engine }

// NewStateBuilder returns a builder whose state has the program's first values, and nothing else.
func NewStateBuilder(p *Program) StateBuilder { return StateBuilder{NewEngine(p, noWorld{})} }

// AddEntities makes blank entities with the serial numbers, which must rise, and returns their ids. An entity that live
// has too gets the same id, so that the game's handles and the world's entities outlast a restore.
func (d StateBuilder) AddEntities(serials []uint64, live *State) []flow.EntityID {
	ids := make([]flow.EntityID, len(serials))
	pool := &d.Entities
	pool.last = max(live.Entities.last, int32(len(serials)))
	pool.reserve()
	for entity := range live.Entities.All() {
		if i, wanted := slices.BinarySearch(serials, Serial(entity.ID)); wanted && entity.ID != 0 {
			ids[i], pool.At(Index(entity.ID)).ID = entity.ID, entity.ID
		}
	}
	for index := pool.last; index > 0; index-- {
		if pool.At(index).ID == 0 {
			pool.free = append(pool.free, index)
		}
	}
	for i, serial := range serials {
		if ids[i] == 0 {
			ids[i] = d.addEntity(serial, Entity{}).ID
		}
	}
	return ids
}

// IndexNames makes each name find the entity that is flagged as its owner.
func (d StateBuilder) IndexNames() { d.indexNames() }

// AddRun is NewRun for a run that has had its serial number.
func (d StateBuilder) AddRun(serial uint64, script *Script, on *Entity, level int32, caller *Thread) *Thread {
	last := d.RunSerial
	d.RunSerial = serial - 1
	root := d.NewRun(script, on, level, caller)
	d.RunSerial = last
	return root
}

// MoveToEnd makes a run the last of its entity's.
func (d StateBuilder) MoveToEnd(run *Run) {
	d.unlinkRun(run)
	d.linkRun(run)
}

// LastingFlags are those that a save holds.
const LastingFlags = FlagIdle | FlagHeard | FlagWoken | FlagCalling | FlagLocking | FlagFreezing | FlagExempt

// SetFlags gives a new thread its LastingFlags.
func (d StateBuilder) SetFlags(t *Thread, flags Flags) {
	t.Flags = t.Flags&^LastingFlags | flags&^(FlagLocking|FlagFreezing)
	if flags&FlagLocking != 0 {
		d.Lock(t)
	}
	if flags&FlagFreezing != 0 {
		d.Freeze(t)
	}
	if flags&FlagCalling != 0 {
		d.Calls++
	}
}

// MakeIdle makes a thread idle, as if it had not begun its step.
func (d StateBuilder) MakeIdle(t *Thread) {
	d.releaseStep(t)
	t.Flags, t.Due = t.Flags|FlagIdle, 0
}

// DropCalls forgets the calls at and below a thread that is about to be cancelled. The game has not taken them up.
func (d StateBuilder) DropCalls(t *Thread) {
	if t.Flags&FlagCalling != 0 {
		t.Flags &^= FlagCalling
		d.Calls--
	}
	for child := range d.Children(t) {
		d.DropCalls(child)
	}
}

// ReplaceWithBuilt replaces the state with the one that a builder has made, and has its threads listen again.
func (e *Engine) ReplaceWithBuilt(d StateBuilder) {
	d.nameStamp, d.runStamp = 0, 0
	e.Replace(d.Program, &d.State)
	for t := range e.Threads.All() {
		if t.ID == 0 || t.Flags&FlagIdle != 0 {
			continue
		}
		if restore := e.StepOf(t).Restore; restore != nil {
			restore(e, t)
		}
	}
}
