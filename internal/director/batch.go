package director

// BatchSize is the most values that Floats.Set gets at once.
const BatchSize = 128

// Batch is values of one float property that have yet to go to the game.
type Batch struct {
	Actors   [BatchSize]uint32 // by index
	Values   [BatchSize]float64
	Count    int
	property uint8
}

// batchFor returns the batch, with room for at least one value of a property.
func (d *Director) batchFor(property uint8) *Batch {
	if d.batch.Count == BatchSize || d.batch.property != property {
		d.deliver()
		d.batch.property = property
	}
	return &d.batch
}

func (d *Director) deliver() {
	if b := &d.batch; b.Count > 0 {
		d.Properties.List[b.property].Floats.Set(b)
		b.Count = 0
	}
}

// gather is fill for the game.
func (b *Batch) gather(lanes []lane, now int64) (n int) {
	like, clock := lanes[0].word(), float64(now)
	lanes = lanes[:min(len(lanes), BatchSize-b.Count)]
	actors, values := b.Actors[b.Count:][:len(lanes)], b.Values[b.Count:][:len(lanes)]
	for ; n < len(lanes) && lanes[n].serves(like, now); n++ {
		actors[n], values[n] = uint32(lanes[n].slot), lanes[n].number(clock)
	}
	b.Count += n
	return n
}
