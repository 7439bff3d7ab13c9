package inspector

// SetLoopRange marks the stretch that the preview repeats.
func (in *Inspector) SetLoopRange(from, to float64) { in.setLoopRange(from, to) }
