package flow

// Machine is a state machine.
type Machine struct {
	Header
	Start  Transition // its Event and When are not used
	States []State
}

// State is one state of a Machine.
type State struct {
	Name     string
	Enter    Steps // cannot wait
	Run      Steps // may wait; cancelled on exit
	Exit     Steps // cannot wait
	On       []Transition
	Defer    []string
	Internal []Handler
	After    *After
	Done     []Transition // taken when Run, or the submachine, has succeeded
	Machine  string       // a submachine
	With     []Assign     // its inputs
	History  bool         // the submachine resumes in the state it was left in
	Class    string       // a Go state class
	Source   *Source
}

// Transition leaves a state. The first for an event whose When holds is taken.
type Transition struct {
	Event  string
	When   []Expr
	Do     Steps    // may wait; no state is active meanwhile
	To     []Target // read after Do: the first whose When holds
	Source *Source
}

// Target is where a Transition leads: a state, or "end".
type Target struct {
	When   []Expr
	State  string
	Source *Source
}

// After is a Transition that is taken when the state has been active for Time.
type After struct {
	Time Expr
	Transition
}

// Handler handles an event without leaving the state. It cannot wait.
type Handler struct {
	Event  string
	Do     Steps
	Source *Source
}

// Section returns "machines".
func (Machine) Section() string { return "machines" }
