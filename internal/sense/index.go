package sense

// Index finds the discs that may hold a point. The zero Index is ready to use.
type Index struct {
	grid  grid
	found []int32
}

// Set adds or moves a disc, whose id must not be 0. One that has no radius, or is nowhere, holds nothing.
func (x *Index) Set(id int32, centre Vec, radius float64) {
	// With a little to spare, for the rounding of whoever measures the distance.
	exact := box{centre, centre}.grown(min(radius*(1+1e-9), 1e300))
	var room float64
	if x.grid.has(id) {
		if old := &x.grid.entries[id].bounds; radius > 0 && old.holds(&exact) && old.extent() <= 8*radius {
			return
		}
		room = min(radius, 1e300) // it may well move again
	}
	x.Remove(id)
	if radius > 0 && finite(centre.X+centre.Y) {
		x.grid.insert(id, exact.grown(room))
	}
}

// Remove forgets a disc, if it is there.
func (x *Index) Remove(id int32) { x.grid.remove(id) }

// Near returns all discs that hold a point, and some more. One may be listed twice. The list lasts until the next call.
func (x *Index) Near(point Vec) []int32 {
	if x.found = x.found[:0]; finite(point.X + point.Y) {
		x.found = x.grid.find(&box{point, point}, x.found)
	}
	return x.found
}
