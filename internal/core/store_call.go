package core

// Call names one call of an action. It is dead once the call has ended, or the state was replaced.
type Call struct {
	Ticket uint64 // the same after a restore; 0 where the call cannot wait
	Thread int32
	Epoch  uint32
}

// CallOf returns the name of the call that a thread makes at its step.
func (st *store) CallOf(t *Thread) Call { return Call{t.Ticket, t.ID, st.Epoch} }

// OpenCall notes that a thread waits for the game.
func (st *store) OpenCall(t *Thread) Call {
	t.Flags |= FlagCalling
	st.Calls++
	return st.CallOf(t)
}

// CloseCall notes that a thread no longer waits for the game, and reports whether it did.
func (st *store) CloseCall(t *Thread) (c Call, open bool) {
	open = t.Flags&FlagCalling != 0
	if open {
		t.Flags &^= FlagCalling
		st.Calls--
	}
	return st.CallOf(t), open
}

// Caller returns the thread that waits for the game to complete a call, or nil.
func (st *store) Caller(c Call) *Thread {
	if t := st.ThreadWithTicket(c.Thread, c.Ticket); t != nil && st.isCalling(t, c) {
		return t
	}
	return nil
}

// isCalling reports whether a thread still waits for this very call.
func (st *store) isCalling(t *Thread, c Call) bool {
	return t.Ticket == c.Ticket && c.Epoch == st.Epoch && t.Flags&FlagCalling != 0
}

// instantCall returns the name of a call that cannot wait. It has no ticket, so the game cannot complete it.
func (st *store) instantCall(t *Thread) Call { return Call{Thread: t.ID, Epoch: st.Epoch} }
