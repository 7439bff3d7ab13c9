package core

import (
	"iter"

	"github.com/stagecraft/stagecraft/flow"
)

// An edit may also move a step that a thread had passed into a script that the thread has yet to start. The thread is
// then given an edge of State.Handovers, and the run that it starts gets the skip. Like a skip, the edge is dropped when
// its pass is over.

// Started returns the script that a place always starts, or nil.
func (p *Program) Started(place *Place) *Script {
	var name flow.Expr
	switch spec := place.Spec.(type) {
	case flow.Run:
		name = spec.Script
	case flow.Launch:
		name = spec.Script
	case flow.Play:
		name = spec.Script
	case flow.Detour:
		name = spec.Script
	case flow.Jump:
		name = spec.Script
	}
	for _, step := range place.Steps {
		if step.Callee != nil {
			return step.Callee
		}
	}
	return p.Scripts.Find(string(name))
}

// Reachable returns a script, and then all that it starts, directly or through others.
func (p *Program) Reachable(from *Script) []*Script {
	scripts, known := []*Script{from}, map[*Script]bool{from: true}
	for i := 0; i < len(scripts); i++ {
		for place := range scripts[i].Place.All {
			if next := p.Started(place); next != nil && next.Body != nil && !known[next] {
				scripts, known[next] = append(scripts, next), true
			}
		}
	}
	return scripts
}

// Starters returns the places of a script by which it starts another, directly or through others.
func (p *Program) Starters(from, to *Script) []*Place {
	if to.starters != nil {
		return to.starters[from]
	}
	direct := map[*Script][]*Place{}
	for _, script := range p.Scripts.List {
		for place := range script.Place.All {
			if next := p.Started(place); next != nil && next != script && len(place.Steps) > 0 {
				direct[next] = append(direct[next], place)
			}
		}
	}
	to.starters = map[*Script][]*Place{}
	for due := []*Script{to}; len(due) > 0; due = due[1:] {
		for _, place := range direct[due[0]] {
			if to.starters[place.Script] == nil && place.Script != to {
				due = append(due, place.Script)
			}
			to.starters[place.Script] = append(to.starters[place.Script], place)
		}
	}
	return to.starters[from]
}

// HandOver makes the run that a thread, or one that it forks, starts at a place go past a step once. The place is one
// of the Starters of that step's script.
func (d StateBuilder) HandOver(t *Thread, starter, skipped *Place) {
	// All steps on the way leave the fast paths now, since a tick must not change them.
	skipped.allowSkips()
	for _, places := range skipped.Script.starters {
		for _, place := range places {
			place.allowDroppingSkips()
		}
	}
	d.addHandover(t, starter, skipped)
}

func (st *store) addHandover(t *Thread, starter, skipped *Place) {
	t.Flags |= flagKeeping
	st.Handovers.Add(t.ID, starter.Steps[0].Index, skipped.Entry.Index)
}

// HandedOver yields the places at which a thread is to hand a skip over, and the step that is then skipped.
func (st *store) HandedOver(t *Thread) iter.Seq2[*Place, *Place] {
	return func(yield func(starter, skipped *Place) bool) {
		edge := st.Handovers.First(Left, t.ID)
		for edge != 0 && yield(st.handoverOf(edge)) {
			edge = st.Handovers.Next(Left, edge)
		}
	}
}

func (st *store) handoverOf(edge int32) (starter, skipped *Place) {
	handover := st.Handovers.At(edge)
	return st.Program.Steps[handover.Ends[Right]].Place, st.Program.Steps[handover.N].Place
}

// passOnSkips gives the root of a new run what the thread that starts it has for its script.
func (sc *scheduler) passOnSkips(from, root *Thread, script *Script) {
	// A jump ends all of a conversation's runs but its first. So that one keeps what is for the nodes that jumps and
	// detours lead to, until one of them has the step or starts its script in another way.
	continues, owners := sc.StepOf(from).Place.Detours, sc.withAncestorsInRun(from)
	if continues {
		owners = sc.withAncestorsInConversation(from)
	}
	given := map[*Place]bool{}
	for owner := range owners {
		for starter, skipped := range sc.HandedOver(owner) {
			mayLead := continues && starter.Detours || owner.Run == from.Run && sc.Program.Started(starter) == script
			if given[skipped] || !mayLead {
				continue
			}
			if skipped.Script == script {
				given[skipped] = true
				sc.addSkip(root, skipped, false)
				continue
			}
			for _, next := range sc.Program.Starters(script, skipped.Script) {
				if !continues || !next.Detours {
					given[skipped] = true
					sc.addHandover(root, next, skipped)
				}
			}
		}
	}
	// The step is skipped once, whichever way leads to it first.
	for owner := range owners {
		for edge := range sc.Handovers.From(Left, owner.ID) {
			if _, skipped := sc.handoverOf(edge); given[skipped] {
				sc.Handovers.Remove(edge)
			}
		}
	}
}

// withAncestorsInConversation yields a thread, and those above it as far as jumps and detours have led to it.
func (st *store) withAncestorsInConversation(t *Thread) iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for owner := t; yield(owner) && owner.Parent != 0; {
			parent := st.Threads.At(owner.Parent)
			if parent.Run != owner.Run && !st.StepOf(parent).Place.Detours {
				return
			}
			owner = parent
		}
	}
}

// withAncestorsInRun yields a thread, and those above it in its run.
func (st *store) withAncestorsInRun(t *Thread) iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		owner := t
		for owner.ID != 0 && owner.Run == t.Run && yield(owner) {
			owner = st.Threads.At(owner.Parent)
		}
	}
}
