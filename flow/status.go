package flow

// Status tells how a step, an action or a run stands.
type Status uint8

// An action returns Done, Failed or Waiting. Only a run that was stopped is Cancelled.
const (
	Done Status = iota
	Failed
	Waiting
	Cancelled
)

// String returns the status in lower case.
func (s Status) String() string {
	return [...]string{"done", "failed", "waiting", "cancelled"}[s%4]
}

// Kind is one of the four ways to author a script.
type Kind uint8

// The kinds of script.
const (
	KindTree Kind = iota
	KindMachine
	KindGraph
	KindSequence
)

// String returns the kind in lower case.
func (k Kind) String() string {
	return [...]string{"tree", "machine", "graph", "sequence"}[k%4]
}
