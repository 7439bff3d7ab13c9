package flow

// Confine returns the point nearest to centre at which a picture of some size lies within the bounds.
// Along an axis on which the picture is larger than the bounds, that is their middle.
func (b Bounds) Confine(centre, size Vec) Vec {
	along := func(centre, size, low, high float64) float64 {
		if size >= high-low {
			return (low + high) / 2
		}
		return min(max(centre, low+size/2), high-size/2)
	}
	return Vec{X: along(centre.X, size.X, b.Min.X, b.Max.X), Y: along(centre.Y, size.Y, b.Min.Y, b.Max.Y)}
}
