// Package journal is the tracer: it keeps the latest of what an engine did, with causes, and which places it has
// reached. Games read it through plugin/trace; the inspector and the scenario runner also use its entries' places.
//
// Recording copies a small struct into a ring buffer. An entry is only turned into text when somebody reads it.
package journal

import (
	"iter"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Capacity is the number of entries, and of their values, that a journal keeps.
const Capacity = 1 << 16

// Entry is a flow.Record before it is turned into text.
type Entry struct {
	ID, Cause           uint64
	Tick                int64
	Run                 core.RunID
	Self, Target, Other flow.EntityID
	Place               *core.Place     // nil for the game
	Event               *core.EventType // nil if it concerns none
	Detail              string
	Kind                core.NoteKind
	Status              flow.Status // for an event, Waiting until it has been handled

	heard, deferred, discarded, refused uint32 // what became of an event
	values                              uint32 // where its values start
}

// Journal records one engine at a time. The zero Journal is off.
type Journal struct {
	// Spill, if set, gets each entry just before the journal forgets it.
	Spill func(*Entry)

	e        *core.Engine
	users    int
	program  *core.Program
	epoch    uint32
	restored uint64

	entries         []Entry // a ring: ids above forgotten, up to last
	forgotten, last uint64
	base            uint64       // one less than the id of the first entry that entries[0] held
	values          []flow.Value // a ring
	valuesAdded     uint32
	pulled          [1]flow.Value

	stepEntries []uint64 // by thread: the entry with which it came to its step
	step        uint64   // the latest step's entry
	removed     []removedEntity
	bySerial    serialIndex

	marks
	findings
}

// removedEntity keeps the name of an entity that has gone.
type removedEntity struct {
	serial uint64
	label  string
}

const maxRemoved = 1 << 12

// Open starts recording an engine, unless another user has. Each call needs a Close.
func (j *Journal) Open(e *core.Engine) {
	j.users++
	if j.users == 1 {
		j.Follow(e)
	}
}

// Follow moves an open journal to the engine in which its game goes on.
func (j *Journal) Follow(e *core.Engine) {
	if j.e != e {
		report := e.Report
		e.Report = func(d flow.Diagnostic) { j.diagnose(d); report(d) }
	}
	j.e = e
	e.SetTracer(j)
	j.sync()
}

// Close undoes one Open. After the last, the journal records nothing and frees its entries.
func (j *Journal) Close() {
	j.users--
	if j.users > 0 {
		return
	}
	// Ids keep counting up, since events that are still queued hold theirs.
	j.e.Tracer, j.base, j.forgotten = nil, j.last, j.last
	j.entries, j.values, j.valuesAdded, j.stepEntries, j.removed = nil, nil, 0, nil, nil
	j.bySerial = serialIndex{}
}

// sync catches up with a restore or a reload.
func (j *Journal) sync() {
	// A stage that has yet to load has a program with no scripts, which has no places to copy marks to.
	if p := j.e.Program; p != j.marked && p.Scripts.Len() > 1 {
		copyMarks(j.marked, p)
		j.marked = p
	}
	if j.program != j.e.Program || j.epoch != j.e.Epoch {
		j.program, j.epoch = j.e.Program, j.e.Epoch
		clear(j.stepEntries)
		j.restored = j.last
	}
}

// Restored returns the id of the last entry before the latest restore or reload. What the entries up to it
// describe may have been undone.
func (j *Journal) Restored() uint64 {
	j.sync()
	return j.restored
}

// Last returns the id of the latest entry.
func (j *Journal) Last() uint64 { return j.last }

// At returns the entry with an id, or nil if it has been forgotten. The pointer lasts until the engine next works.
func (j *Journal) At(id uint64) *Entry {
	if id <= j.forgotten || id > j.last {
		return nil
	}
	return &j.entries[(id-j.base-1)%Capacity]
}

// After yields the entries that came after an id, oldest first.
func (j *Journal) After(id uint64) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for id := max(id, j.forgotten) + 1; id <= j.last && yield(j.At(id)); id = max(id, j.forgotten) + 1 {
		}
	}
}

// Before yields the entries that came before an id, newest first.
func (j *Journal) Before(id uint64) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for id := min(max(id, 1)-1, j.last); id > j.forgotten && yield(j.At(id)); id-- {
		}
	}
}

// add returns a new entry, with room made for its values.
func (j *Journal) add(values []flow.Value) *Entry {
	if j.last-j.forgotten == Capacity {
		j.forgetOldest()
	}
	first := j.valuesAdded
	for _, value := range values[:min(len(values), Capacity)] {
		j.addValue(value)
	}
	j.last++
	if len(j.entries) < Capacity {
		j.entries = append(j.entries, Entry{})
	}
	entry := j.At(j.last)
	*entry = Entry{ID: j.last, Tick: j.e.Tick, values: first}
	return entry
}

func (j *Journal) addValue(value flow.Value) {
	for j.forgotten < j.last && j.valuesAdded-j.At(j.forgotten+1).values >= Capacity {
		j.forgetOldest()
	}
	if len(j.values) < Capacity {
		j.values = append(j.values, value)
	}
	j.values[j.valuesAdded%Capacity] = value
	j.valuesAdded++
}

func (j *Journal) forgetOldest() {
	if j.Spill != nil {
		j.Spill(j.At(j.forgotten + 1))
	}
	j.forgotten++
}

// Value returns one of an entry's values: a field of the event that it raises, or what it pulled.
func (j *Journal) Value(entry *Entry, i int) flow.Value {
	return j.values[(entry.values+uint32(i))%Capacity]
}
