package expr

import (
	"github.com/stagecraft/stagecraft/flow"
)

// A condition that a script waits on may read a named entity that is absent for a while, as during a respawn. The read
// is then neither true nor false but undecided, and the wait goes on. Being undecided travels outwards as the fault of
// a missing variable with the message entityAbsent, which costs no allocation.

const entityAbsent = "the entity is absent"

// waiting reports whether the expression at hand is part of a condition that a script waits on.
func (s *Scope) waiting() bool { return s.usage != nil && s.usage.waiting }

// awaitEntity makes a waiting condition undecided while the entity that x names is absent. It leaves any other
// expression as it is, so reading a removed entity through a variable is still an error.
func (s *Scope) awaitEntity(x Expr) Expr {
	if !x.named || !s.waiting() {
		return x
	}
	s.usage.awaitsEntity = true
	find := x.Entity
	return entityExpr(func(e *engine) flow.EntityID {
		id := find(e)
		if e.Entity(id) == nil {
			e.Missing(entityAbsent)
		}
		return id
	})
}

// decide evaluates a part of a waiting condition. If it is undecided, that leaves no fault behind.
func decide(e *engine, read func(*engine) flow.Value) (holds, decided bool) {
	value, missing := e.OrMissing(read)
	if missing != "" && missing != entityAbsent {
		e.Missing(missing)
	}
	return value.Bool(), missing != entityAbsent
}

// ifSet evaluates an expression, and reports whether all that it reads is set. An absent entity is not taken for an
// unset variable.
func ifSet(e *engine, read func(*engine) flow.Value) (value flow.Value, set bool) {
	if e.Faulted() {
		return value, false
	}
	value, missing := e.OrMissing(read)
	if missing == entityAbsent {
		e.Missing(missing)
	}
	return value, missing == ""
}

// waitingLogic is `or` if decisive is true, and `and` if it is false, in a waiting condition. One side with the
// decisive value settles it even while the other is undecided, so `boss.hp <= 0 or fled` ends when fled is set.
func waitingLogic(decisive bool, a, b Expr) Expr {
	left, right := a.Value(), b.Value()
	return boolExpr(func(e *engine) bool {
		holds, leftDecided := decide(e, left)
		if leftDecided && holds == decisive {
			return decisive
		}
		holds, rightDecided := decide(e, right)
		if rightDecided && holds == decisive {
			return decisive
		}
		if !leftDecided || !rightDecided {
			e.Missing(entityAbsent)
		}
		return !decisive
	})
}
