package core

// Executing reports whether the thread is in one of its step's hooks, as it is while a child that it has started runs.
func (t *Thread) Executing() bool { return t.Flags&flagActive != 0 }

// isPartOfCaller reports whether a jump or a detour has started a run.
func (st *store) isPartOfCaller(run *Run) bool {
	caller := st.Threads.At(run.Root).Parent
	return caller != 0 && st.StepOf(st.Threads.At(caller)).Place.Detours
}
