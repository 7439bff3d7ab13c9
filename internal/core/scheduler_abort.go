package core

// AbortExecuting brings the engine to rest after a panic has unwound through it. The runs that were executing are
// aborted, since nothing tells how much of their steps was done.
func (e *Engine) AbortExecuting() {
	var interrupted []int32
	for t := range e.Threads.All() {
		if t.Flags&flagActive != 0 {
			t.Flags &^= flagActive
			interrupted = append(interrupted, t.ID)
		}
	}
	e.Current, e.Scratch = e.NoThread(), e.Scratch[:0]
	for _, id := range interrupted {
		if t := e.Threads.At(id); t.ID != 0 {
			e.Abort(t)
		}
	}
}
