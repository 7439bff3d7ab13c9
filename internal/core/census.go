package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// crowd returns how many entities of one prefab scripts may make, and how many chains of one graph may wait.
func (e *Engine) crowd() int { return max(250_000, e.Program.Settings.MaxEventCount/4) }

// census counts the entities of each template. It is a cache, which only a game that has so many entities fills.
type census struct {
	counts []int32 // nil until it is taken
	epoch  uint32
	cut    map[*Template]int64 // the last tick in which its spawns were cut
}

// count follows the coming or going of an entity.
func (c *census) count(entity *Entity, by int32) {
	if c.counts != nil {
		*dense.At(&c.counts, entity.Template) += by
	}
}

func (e *Engine) population(template *Template) int {
	c := &e.census
	if c.counts == nil || c.epoch != e.Epoch {
		*c = census{counts: []int32{}, epoch: e.Epoch, cut: map[*Template]int64{}}
		for entity := range e.Entities.All() {
			if entity.ID != 0 {
				c.count(entity, 1)
			}
		}
	}
	return int(dense.Get(c.counts, template.Index))
}

// TooManyEntities is Full for a script that spawns a prefab at a place. Entities that breed do so over many ticks, by waits,
// events or other prefabs, so no one cause ever comes to a limit. What gives them all away is their number.
func (e *Engine) TooManyEntities(t *Thread, place *Place, template *Template) bool {
	limit := e.crowd()
	if e.Full() || e.Entities.Len() < limit || e.population(template) < limit {
		return e.Faulted()
	}
	if e.Ticking && e.census.cut[template] == e.Tick {
		e.FailOnPurpose(t, place, "there are too many of them")
		return true
	}
	if e.Ticking {
		e.census.cut[template] = e.Tick
		e.dropBrood(template)
	}
	e.Faultf(flow.CodeEventLimit, "there are already %d of %s, so it was cut: do they spawn each other without end? "+
		"To have more, raise max_event_count to four times their number", limit, template.Spec.Name)
	return true
}

// dropBrood removes the entities of a template whose scripts have yet to start, or those would fill the room that
// their parents leave, in every tick.
func (e *Engine) dropBrood(template *Template) {
	for _, id := range e.Spawned {
		if entity := e.Entity(id); entity != nil && entity.Template == template.Index && entity.Flags&EntityUnstarted != 0 {
			e.Despawn(entity)
		}
	}
}

// LimitChildren aborts the run of a thread that has got one more child, at a place, if it has too many. Counting them takes
// long, so that is done only when the number of all threads is a multiple of a prime, which no stride steps over.
func (e *Engine) LimitChildren(parent *Thread, place *Place) {
	if e.Threads.Len()%4093 != 0 || e.Threads.Len() <= e.crowd() {
		return
	}
	children := 0
	for range e.Children(parent) {
		children++
	}
	if children <= e.crowd() {
		return
	}
	e.Reportf(flow.Error, flow.CodeEventLimit, parent, place, "more than %d chains wait at once, so the run is aborted: does each start several more?", e.crowd())
	e.Abort(parent)
}
