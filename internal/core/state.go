package core

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
)

// State is all that scripts remember, as plain data whose indices refer to one Program.
type State struct {
	Counters
	Globals []flow.Value
	Slots   Slots

	Entities Pool[Entity] // record 0 stands for the game: it holds the bare tags and the runs of no entity
	Runs     Pool[Run]    // record 0 and thread 0 are the context of what belongs to no script
	Threads  Pool[Thread]
	Events   Pool[Event] // never freed, but kept for reuse in spareEvents

	Tags          Relation // entity, tag; N is 1 if it is held itself, plus 2 for each held tag below it
	Vars          Relation // entity, entity variable; N is the slot
	Inside        Relation // actor, volume
	Touching      Relation // the older entity, the younger
	Subscriptions Relation // entity, topic; N is a thread of the entity that hears it there, and as a broadcast. Step.Restore rebuilds it
	Watches       Relation // thread, list; N is the topic. Step.Restore rebuilds it too
	KeptEvents    Relation // thread, an event that it keeps; N is the mark given to KeepEvent
	EachQueue     Relation // thread, an entity that an each has yet to visit; N is the step
	Skips         Relation // thread, the first step of a place that it is to go past; see SkipOnce
	Handovers     Relation // thread, a step that starts a script; N is a step that the new run is to go past. See HandOver

	subscriptionOf []int32 // by thread: its edge of Subscriptions
	spareEvents    []int32 // by event type: a list of records that are not in use, and still have slots for its data

	TagCounts []int32 // entities, by tag
	RunCounts []int32 // runs, by script

	Timers   [2]TimerQueue // by clock
	Inbox    []Item        // for the next tick
	Held     []Item        // until the freeze ends
	Sliced   []Item        // threads that go on first in the next tick
	Spawned  []flow.EntityID
	Removing []flow.EntityID

	Levels   []LevelState
	Memories []Memory
}

// Counters are the State's single numbers.
type Counters struct {
	Tick       int64
	Clocks     [2]int64 // script time in sub-ticks: for what a freeze holds, and for what it does not
	TickLength int64    // sub-ticks a tick: SubTicks, unless the game scales time
	Paused     bool
	Seed       uint64

	EntitySerial uint64
	RunSerial    uint64
	Tickets      uint64
	Reserved     uint64 // serials up to this belong to the main level's declared entities, in order

	Locks   int32 // threads that lock input
	Freezes int32 // threads that freeze other scripts
	Calls   int32 // threads that wait for the game to complete a call

	nameStamp uint64 // changes, to a number never used before, whenever a name finds another entity
	runStamp  uint64 // does the same whenever a run starts or ends
}

// relations lists the State's relations, for what treats them all alike.
func (s *State) relations() [10]*Relation {
	return [...]*Relation{&s.Tags, &s.Vars, &s.Inside, &s.Touching, &s.Subscriptions, &s.Watches, &s.KeptEvents, &s.EachQueue, &s.Skips, &s.Handovers}
}

// CopyFrom makes s equal to from. It allocates only where s is smaller.
func (s *State) CopyFrom(from *State) {
	s.Counters = from.Counters
	copyInto(&s.Globals, from.Globals)
	copyInto(&s.Slots.Values, from.Slots.Values)
	s.Slots.free = from.Slots.free

	s.Entities.copyFrom(&from.Entities)
	s.Runs.copyFrom(&from.Runs)
	s.Threads.copyFrom(&from.Threads)
	s.Events.copyFrom(&from.Events)

	theirs := from.relations()
	for i, r := range s.relations() {
		r.copyFrom(theirs[i])
	}

	copyInto(&s.subscriptionOf, from.subscriptionOf)
	copyInto(&s.spareEvents, from.spareEvents)
	copyInto(&s.TagCounts, from.TagCounts)
	copyInto(&s.RunCounts, from.RunCounts)
	s.Timers[0].copyFrom(&from.Timers[0])
	s.Timers[1].copyFrom(&from.Timers[1])
	copyInto(&s.Inbox, from.Inbox)
	copyInto(&s.Held, from.Held)
	copyInto(&s.Sliced, from.Sliced)
	copyInto(&s.Spawned, from.Spawned)
	copyInto(&s.Removing, from.Removing)
	copyInto(&s.Levels, from.Levels)
	copyInto(&s.Memories, from.Memories)
}

// A handle is a serial number, which gives the order of birth, above an index.
const indexBits = 24

// MaxRecords is the most entities, and the most runs, that can exist at once.
const MaxRecords = 1<<indexBits - 1

// Handle is an entity's or a run's id.
type Handle interface{ ~uint64 }

// MakeHandle joins a serial number and an index.
func MakeHandle[H Handle](serial uint64, index int32) H { return H(serial<<indexBits | uint64(index)) }

// Index returns a handle's index, which is dense and is used again.
func Index[H Handle](h H) int32 { return int32(h & MaxRecords) }

// Serial returns a handle's serial number, which is never used again.
func Serial[H Handle](h H) uint64 { return uint64(h) >> indexBits }

// Bytes returns about how much memory a copy of the state takes.
func (s *State) Bytes() int {
	total := s.Entities.bytes() + s.Runs.bytes() + s.Threads.bytes() + s.Events.bytes() +
		bytesOf(s.subscriptionOf) + bytesOf(s.Globals) + bytesOf(s.Slots.Values) + s.Timers[0].bytes() + s.Timers[1].bytes() + bytesOf(s.Inbox) + bytesOf(s.Held)
	for _, r := range s.relations() {
		total += bytesOf(r.edges) + bytesOf(r.first[Left]) + bytesOf(r.first[Right])
	}
	return total
}

func (p *Pool[T]) bytes() int { return len(p.pages) * bytesOf(p.pages[0][:]) }

func bytesOf[T any](list []T) int { return len(list) * int(reflect.TypeFor[T]().Size()) }
