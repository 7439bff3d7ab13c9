package save

import (
	"math"
	"math/bits"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// Hasher hashes what a state means, and not how it is laid out: records are summed, so their order and indices do
// not count. It leaves out tickets, which only order things. The zero Hasher is ready, and it allocates only when
// it first meets a script.
type Hasher struct {
	*core.Engine
	hashKeys
}

// Hash returns the hash of an engine's state, between ticks.
func (h *Hasher) Hash(e *core.Engine) uint64 {
	h.Engine = e
	h.useProgram(e.Program)
	d := digest.Sum(0).Int(e.Tick).Int(e.Clocks[0]).Int(e.Clocks[1]).Int(e.TickLength).Bool(e.Paused)
	d = d.Add(e.Seed).Add(e.Runs.At(0).Random).Add(e.EntitySerial).Add(e.RunSerial)
	d = hashVariables(d, e.Globals, h.globals)

	sum := h.tags(0)
	for index := int32(1); index <= e.Entities.Last(); index++ {
		if entity := e.Entities.At(index); entity.ID != 0 {
			sum += h.entity(entity)
		}
	}
	for index := int32(1); index <= e.Threads.Last(); index++ {
		if t := e.Threads.At(index); t.ID != 0 && t.Parent == 0 {
			sum += h.thread(t)
		}
	}
	for _, id := range e.Spawned {
		if e.Entity(id) != nil {
			sum += digest.Sum(1).Add(core.Serial(id))
		}
	}
	for i, l := range e.Levels {
		if l != (core.LevelState{}) {
			sum += digest.Sum(2).Text(e.Program.Levels.Names[i]).Bool(l.Loaded).Bool(l.Started).Bool(l.WantUnload).Bool(l.WantLoad)
		}
	}
	for _, m := range e.Memories {
		about := uint64(m.Variable)
		if m.Variable >= 0 {
			about = h.entityVars[m.Variable]
		}
		whose := digest.Sum(3).Add(h.templates[m.Template])
		if m.Serial != 0 {
			whose = whose.Add(m.Serial).Text(e.Program.Levels.Names[m.Level])
		}
		sum += hashValue(whose.Add(about), m.Value)
	}
	return uint64(h.items(h.items(h.items(d.Add(uint64(sum)), e.Inbox), e.Held), e.Sliced))
}

func hashValue(d digest.Sum, v flow.Value) digest.Sum {
	d = d.Add(uint64(v.Type()))
	switch v.Type() {
	case flow.TypeText:
		return d.Text(v.Text())
	case flow.TypeEntity:
		return d.Add(core.Serial(v.Entity()))
	case flow.TypeVec:
		d = d.Add(math.Float64bits(v.Vec().Y))
	}
	for i := range v.Len() {
		d = hashValue(d, v.Index(i))
	}
	return d.Int(v.Int())
}

func hashVariables(d digest.Sum, values []flow.Value, keys []uint64) digest.Sum {
	var sum digest.Sum
	for i, key := range keys {
		if v := values[i]; v.Type() != flow.TypeNone {
			sum += hashValue(digest.Sum(key), v)
		}
	}
	return d.Add(uint64(sum))
}

func (h *Hasher) block(d digest.Sum, block int32, keys []uint64) digest.Sum {
	if block == 0 {
		keys = nil
	}
	return hashVariables(d, h.Slots.Block(block, len(keys)), keys)
}

func (h *Hasher) tags(entity int32) (sum digest.Sum) {
	for edge, tag := range h.Tags.From(core.Left, entity) {
		sum += digest.Sum(4).Text(h.Program.Tags.Names[tag]).Int(int64(h.Tags.At(edge).N))
	}
	return sum
}

func (h *Hasher) serial(entity int32) uint64 { return core.Serial(h.Entities.At(entity).ID) }

func (h *Hasher) entity(entity *core.Entity) digest.Sum {
	index := core.Index(entity.ID)
	sum := h.tags(index)
	for edge, slot := range h.Vars.From(core.Left, index) {
		sum += hashValue(digest.Sum(h.entityVars[slot]), h.Slots.Values[h.Vars.At(edge).N])
	}
	for _, volume := range h.Inside.From(core.Left, index) {
		sum += digest.Sum(5).Add(h.serial(volume))
	}
	for _, other := range h.Touching.From(core.Left, index) {
		sum += digest.Sum(6).Add(h.serial(other))
	}
	d := digest.Sum(h.templates[entity.Template]).Add(core.Serial(entity.ID)).Add(h.levels[entity.Level])
	return d.Add(uint64(entity.Flags)).Text(entity.Name).Add(uint64(sum))
}

// thread hashes a thread with all below it.
func (h *Hasher) thread(t *core.Thread) digest.Sum {
	step, run := h.step(t.Step), h.RunOf(t)
	d := digest.Sum(step.key).Int(t.Due).Add(uint64(t.Since)<<32 | uint64(t.Waits)<<16 | uint64(t.Flags&core.LastingFlags))
	if run.Root == t.ID {
		d = d.Add(core.Serial(run.ID) ^ bits.RotateLeft64(core.Serial(run.Self), 32)).Add(run.Random ^ h.levels[run.Level])
		d = h.block(d, run.Locals, step.locals)
	}
	if t.Flags&core.FlagOwnFrame != 0 {
		d = h.block(d, t.Frame, step.frame)
	}
	d = h.block(d, t.Data, step.data)
	if t.Event != 0 {
		d = h.event(d, h.EventOf(t))
	}
	for _, event := range h.KeptEvents.From(core.Left, t.ID) {
		d = h.event(d.Add(7), h.Events.At(event))
	}
	for edge, entity := range h.EachQueue.From(core.Left, t.ID) {
		d = d.Add(h.serial(entity)).Add(h.step(h.EachQueue.At(edge).N).key)
	}
	for place, failed := range h.Skipped(t) {
		d = d.Add(uint64(h.place(place))).Bool(failed)
	}
	for starter, skipped := range h.HandedOver(t) {
		d = d.Add(uint64(h.place(starter))).Add(uint64(h.place(skipped)))
	}
	for child := range h.Children(t) {
		d = d.Add(uint64(h.thread(child)))
	}
	return d
}

func (h *Hasher) event(d digest.Sum, event *core.Event) digest.Sum {
	d = d.Text(h.TypeOf(event).Name).Add(core.Serial(event.Target)).Add(core.Serial(event.Other))
	if event.Delivery != (core.Delivery{}) {
		d = d.Int(event.Expires).Add(uint64(event.Queue)).Bool(event.Within != 0).Bool(event.NoSubstates).Bool(event.NoInternal)
	}
	if event.Level != 0 {
		d = d.Add(h.levels[event.Level-1])
	}
	data := h.EventData(event)
	for i := range data {
		d = hashValue(d, data[i])
	}
	return d
}

func (h *Hasher) items(d digest.Sum, items []core.Item) digest.Sum {
	for _, item := range items {
		if item.Kind <= core.ItemHeldEvent {
			d = h.event(d.Add(uint64(item.Kind)), h.EventIn(item))
		} else if t := h.ThreadWithTicket(item.Ref, item.Ticket); t != nil {
			d = d.Add(uint64(item.Kind)<<8 | uint64(item.Status)).Add(core.Serial(h.RunOf(t).ID)).Add(h.step(t.Step).key)
		}
	}
	return d.Add(8)
}
