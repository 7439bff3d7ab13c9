package flow

// Spec is one top-level declaration of a project: a Tree, Machine, Graph, Enum, Variable, Event, Action, Function,
// Chooser, Prefab, Entity, Level, Start, Scenario, Goal, Renamed or Settings, or a cinematics.Sequence or
// cinematics.Trigger.
type Spec interface {
	// Section returns the top-level key under which a script file would hold it.
	Section() string
}

// Variable declares a variable. Type may be left out if there is a Value; without a Value it starts unset.
// A variable of TypeEntity takes the entity's name as a text Value, and a list of entities a list of names.
type Variable struct {
	Name   string   `script:",key"`
	Was    []string // its former names, by which saves know it
	Type   Type
	Value  Value `script:",short"`
	Source *Source
}

// Field is a typed name: an input of a script, or a field of an event, an action or a function.
type Field struct {
	Name string   `script:",key"`
	Was  []string // the former names of an input or of an event's field, by which saves know it
	Type Type     `script:",short,required"`
	// Required makes it an error to leave out a field of an event, an action or a kind of track. A script's inputs
	// always are.
	Required bool
	Source   *Source
}

// Event declares an event that carries data or that the game sends.
type Event struct {
	Name   string  `script:",key"`
	Fields []Field `script:",whole"`
	Source *Source
}

// Action declares one of the game's actions, for tools that run without the game.
type Action struct {
	Name   string  `script:",key"`
	Fields []Field `script:",without=was"`
	Waits  bool
	// Skippable tells that skipping a cutscene ends a waiting call at once. Otherwise the skip waits for the call.
	Skippable bool
	Result    Type // what `as` names, if anything
	Source    *Source
}

// Function declares one of the game's functions, for tools that run without the game.
type Function struct {
	Name    string `script:",key"`
	Params  []Type
	Returns Type    `script:",required"`
	Value   Value   // what it returns in scenarios; the type's zero by default
	Values  []Value // all that it may return, each of which the search for soft-locks tries
	Source  *Source
}

// Chooser picks a value: the first case that holds gives it.
type Chooser struct {
	Name   string `script:",key"`
	Cases  []Case `script:",whole"`
	Source *Source
}

// Case is one case of a Chooser.
type Case struct {
	When   []Expr
	Value  Value `script:",short,required"`
	Source *Source
}

// Start names scripts that run, and levels that load, in the first tick.
type Start struct {
	Names  []string `script:",whole"`
	Source *Source
}

// Header is what every kind of script has.
type Header struct {
	Name      string   `script:",key"`
	Was       []string // its former names, by which saves know it
	Inputs    []Field  // what it assumes that its starter gives
	Variables []Variable
	Limits    Limits `script:",inline"`
	Source    *Source
}

// Tree is a flow tree: steps that move only when something that they wait for happens.
type Tree struct {
	Header
	Do Steps `script:",short,required"`
}

// Section returns "settings".
func (Settings) Section() string { return "settings" }

// Section returns "variables".
func (Variable) Section() string { return "variables" }

// Section returns "events".
func (Event) Section() string { return "events" }

// Section returns "actions".
func (Action) Section() string { return "actions" }

// Section returns "functions".
func (Function) Section() string { return "functions" }

// Section returns "choosers".
func (Chooser) Section() string { return "choosers" }

// Section returns "start".
func (Start) Section() string { return "start" }

// Section returns "trees".
func (Tree) Section() string { return "trees" }
