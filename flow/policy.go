package flow

// Policy tells machines how to treat one event. The zero Policy is the default.
type Policy struct {
	Scope       Scope
	NoSubstates bool `script:"substates,not"` // submachines do not hear it
	NoInternal  bool `script:"internal,not"`  // it calls no internal handler
	Queue       Queue
	Expire      Expr // it is dropped unhandled once it is older than this duration
}

// Scope tells which machines hear an event.
type Scope uint8

// The scopes.
const (
	ScopeEntity Scope = iota // every machine that the event reaches
	ScopeState               // only the submachines of the state that emits
)

// String returns the scope as a script spells it.
func (s Scope) String() string { return [...]string{"entity", "state"}[min(s, ScopeState)] }

// Queue tells what a machine does with an event when it has yet to handle others of the same name.
type Queue uint8

// The queue policies.
const (
	QueueMultiple  Queue = iota // keep them all
	QueueKeepFirst              // drop the arriving one
	QueueKeepLast               // drop the earlier ones
)

// String returns the policy as a script spells it.
func (q Queue) String() string {
	return [...]string{"multiple", "keep_first", "keep_last"}[min(q, QueueKeepLast)]
}
