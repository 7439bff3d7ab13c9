package flow

// Machine is a state machine.
type Machine struct {
	Header
	Start  Transition `script:",without=when"` // its Event and When are not used
	States []State
	// On are the transitions that apply in every state, after that state's own. None re-enters the state that it leads to.
	On []Transition `script:",many"`
	// Quest makes the machine a quest, and is its title as the player reads it.
	Quest string
}

// State is one state of a Machine.
type State struct {
	Name     string                `script:",key"`
	Was      []string              // its former names, by which saves know it
	Enter    Steps                 // cannot wait
	Run      Steps                 // may wait; cancelled on exit
	Exit     Steps                 // cannot wait
	On       []Transition          `script:",many"`
	When     []ConditionTransition // the first whose condition holds is taken, on entry too
	Defer    []string
	Internal []Handler
	After    *After
	Done     []Transition `script:",list"` // taken when Run, or the submachine, has succeeded
	Machine  string       // a submachine
	With     []Assign     // its inputs
	History  bool         // the submachine resumes in the state it was left in
	Class    string       // a Go state class
	Journal  string       // in a quest, the line that the journal gets; it may have ${...}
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

// ConditionTransition leaves a state as soon as a condition holds.
type ConditionTransition struct {
	If     Expr     `script:",required"`
	Do     Steps    // may wait; no state is active meanwhile
	To     []Target `script:",required"`
	Source *Source
}

// Target is where a transition leads: a state, "end" for the machine to succeed, or "fail" for it to fail.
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
