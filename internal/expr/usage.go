package expr

import (
	"github.com/stagecraft/stagecraft/flow"
)

// mode tells how a condition is used, which changes the closures that it compiles to.
type mode struct {
	waiting  bool // a script waits on it, so an absent entity is no error
	tracking bool // its reads subscribe the current thread to changes of what they read
}

// usage gathers what a condition reads, while it is compiled.
type usage struct {
	mode
	volatile     bool // it reads something that can change without notice, such as a position
	awaitsEntity bool // it can be undecided because a named entity is absent
	effects      int  // calls, such as random(), that must not be repeated just to explain the condition
	choices      int  // choosers that one evaluation can go through
	reads        []read
	tested       []flow.Pos // where the variables stand that it tests by themselves
}

// read is a part of a condition whose value is shown when the condition does not hold.
type read struct {
	text  string
	value func(*engine) flow.Value
}

// Volatile notes that the expression at hand reads what can change unannounced, so that a wait polls it.
func (s *Scope) Volatile() {
	if s.usage != nil {
		s.usage.volatile = true
	}
}

// IsVolatile reports whether what compile compiles, in the scope that it is given, is volatile.
func (s *Scope) IsVolatile(compile func(*Scope)) bool {
	inner := *s
	inner.usage = &usage{}
	compile(&inner)
	return inner.usage.volatile
}

// hasEffects is Volatile for a call that may change something.
func (s *Scope) hasEffects() {
	if s.usage != nil {
		s.usage.volatile = true
		s.usage.effects++
	}
}

func (s *Scope) tracking() bool { return s.usage != nil && s.usage.tracking }
