package flow

// Machine is a state machine.
type Machine struct {
	Header
	Start  Transition `script:",without=when"` // its Event and When are not used
	States []State
}

// State is one state of a Machine.
type State struct {
	Name     string       `script:",key"`
	Was      []string     // its former names, by which saves know it
	Enter    Steps        // cannot wait
	Run      Steps        // may wait; cancelled on exit
	Exit     Steps        // cannot wait
	On       []Transition `script:",many"`
	Defer    []string
	Internal []Handler
	After    *After
	Done     []Transition `script:",list"` // taken when Run, or the submachine, has succeeded
	Machine  string       // a submachine
	With     []Assign     // its inputs
	History  bool         // the submachine resumes in the state it was left in
	Class    string       // a Go state class
	Source   *Source
}

// Transition leaves a state. The first for an event whose When holds is taken.
type Transition struct {
	Event  string `script:",key"`
	When   []Expr
	Do     Steps    // may wait; no state is active meanwhile
	To     []Target `script:",short,required"` // read after Do: the first whose When holds
	Source *Source
}

// Target is where a Transition leads: a state, or "end".
type Target struct {
	When   []Expr
	State  string `script:"to,short,required"`
	Source *Source
}

// After is a Transition that is taken when the state has been active for Time.
type After struct {
	Time Expr `script:",required"`
	Transition
}

// Handler handles an event without leaving the state. It cannot wait.
type Handler struct {
	Event  string `script:",key"`
	Do     Steps  `script:",whole"`
	Source *Source
}

// Section returns "machines".
func (Machine) Section() string { return "machines" }
