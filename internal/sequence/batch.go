package sequence

// Floats is a quicker way to set a float property of the game's: many values in one call.
type Floats interface {
	Set(*Batch)
}

// BatchSize is the most values that a Batch holds.
const BatchSize = 128

// Batch is values of one float property, for different actors, that have yet to go to the game.
type Batch struct {
	Actors   [BatchSize]uint32 // each an index in Engine.Entities
	Values   [BatchSize]float64
	Count    int
	property uint8
}

// batchFor returns the batch, with room for at least one value of a property.
func (s *Sequencer) batchFor(property uint8) *Batch {
	batch := &s.active.batch
	if batch.Count == BatchSize || batch.property != property {
		s.flushBatch()
		batch.property = property
	}
	return batch
}

// flushBatch hands the values in the batch to the game.
func (s *Sequencer) flushBatch() {
	if batch := &s.active.batch; batch.Count > 0 {
		s.Properties.List[batch.property].Floats.Set(batch)
		batch.Count = 0
	}
}

func (b *Batch) add(actor int32, value float64) {
	b.Actors[b.Count], b.Values[b.Count] = uint32(actor), value
	b.Count++
}

// fill samples consecutive cursors of one property into the batch, as writeVariables does into variables, and returns
// how many it took.
func (b *Batch) fill(cursors []cursor, now int64) (n int) {
	routing := cursors[0].routing
	cursors = cursors[:min(len(cursors), BatchSize-b.Count)]
	for {
		group, eased := nextGroup(cursors[n:], routing, now)
		if len(group) == 0 {
			return n
		}
		actors, values := b.Actors[b.Count:][:len(group)], b.Values[b.Count:][:len(group)]
		for i := range group {
			actors[i], values[i] = uint32(group[i].slot), group[i].number(eased)
		}
		b.Count += len(group)
		n += len(group)
	}
}
