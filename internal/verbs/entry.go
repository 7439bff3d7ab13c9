package verbs

import (
	"reflect"
	"sync"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// Entry is all that is known about one verb, one kind of node or one kind of track.
type Entry struct {
	// Name is the key with which a script writes it.
	Name string
	// Doc is the sentence that editors show.
	Doc string
	// Details is what the reference, docs/verbs.md, says after Doc. It is Markdown.
	Details string
	// Example is one use of it, on one line of YAML. The reference shows it, and a test loads it.
	Example string
	// Group is the heading under which the reference lists a verb of scripts.
	Group string
	// Compiler gives the spec, whose fields are the verb's, and the function that compiles it.
	Compiler
	// Timing tells whether it may wait.
	Timing Timing
	// Reads and Changes tell what it does by itself: apart from its expressions, and from the steps inside it.
	// The checker and skipping rely on them: a skip may jump across a key whose verbs read nothing, and change only
	// Variables or Screen.
	Reads, Changes State
	// Refers lists the fields that name something. Names within expressions are found by the expression compiler.
	Refers []Reference
	// Catches tells which of the steps inside it may fail without it failing.
	Catches Catches
	// Idle, for a kind of node, tells why a node never fires if events reach only the given pins, or returns "".
	// Without it, a node fires when an event reaches its pin in.
	Idle func(node flow.NodeKind, reached map[string]bool) string
	// ScenarioOnly is set for the verbs that only a scenario may use.
	ScenarioOnly bool
	// SharesName is set for a verb whose name a game may also give to an action. A step whose value is a name is
	// then the verb, and one that gives fields, or nothing, is the action.
	SharesName bool
	// Unwritten is set for the steps that YAML has no words for. Yarn and the compiler make them.
	Unwritten bool
	// NamedByGame is set for the entry that stands for all the game's actions, or all its kinds of track.
	// A script writes their own names in place of Name.
	NamedByGame bool
}

// Timing tells whether a step may take time.
type Timing uint8

// The timings.
const (
	Varies  Timing = iota // it depends on the steps inside it, or on the game's action
	Instant               // it never waits
	Waits                 // it may wait
)

// State is a set of the parts of a running game that a step can read or change.
type State uint16

// The parts of a running game.
const (
	Variables State = 1 << iota
	Tags
	Events   // sending one changes this, and waiting for one reads it
	Entities // which exist, and which are enabled
	Motion   // where entities are, and how they move
	Scripts  // which run, and how far they have come
	Levels   // which are loaded
	Input    // what the player does, and the input lock
	Screen   // what is shown, heard or logged
	Time
	Chance // the run's random stream
	Game   // whatever the game's own code does

	// ScriptState is what a skipped cutscene must change just as a watched one does.
	ScriptState = Variables | Tags | Events | Entities | Motion | Scripts | Levels
)

// Catches tells which of the steps inside a step may fail without it failing.
type Catches uint8

// The ways to treat a failure.
const (
	CatchesNone  Catches = iota
	CatchesGates         // a step whose `when` is false is passed over
	CatchesAllButLast
	CatchesAll
)

// Reference says that a field of a spec names something, and what is done with that. The field holds a name or a list
// of names. If it is a list of flow.Assign, the keys are the names.
type Reference struct {
	// Field is the field's name in Go. "Keys.Play" is the field Play of each of the Keys.
	Field  string
	Kind   symbol.Kind
	Access symbol.Access
	// Owner is the field that names what the name belongs to, such as the script whose inputs are given.
	Owner string
	// At is the field that gives the entity at which it is done, such as an emit's To.
	At string
	// AtTagged is the field that may give a tag in place of At, for any entity that has it.
	AtTagged string
	// Default is the name that is meant if the field is left out.
	Default string
}

// Compiler ties a spec to the function that compiles it.
type Compiler struct {
	// Spec is the Go type that a script's text is read into. Its struct tags say how each field is written.
	Spec reflect.Type

	register func(into tree.Verbs, entry *Entry) // nil if another package compiles the spec
}

// compiledBy returns the Compiler of the steps that compile takes.
func compiledBy[S flow.Step](compile func(*tree.Builder, S) tree.Fragment) Compiler {
	return Compiler{Spec: reflect.TypeFor[S](), register: func(into tree.Verbs, entry *Entry) {
		tree.Register(into, entry.Name, entry.traits(), compile)
	}}
}

// Bind supplies the compiler of a verb that needs a part of the program, such as its dialogue, and whose entry therefore
// has only specOf.
func Bind[S flow.Step](compilers tree.Verbs, compile func(*tree.Builder, S) tree.Fragment) {
	compiledBy(compile).register(compilers, all().bySpec[reflect.TypeFor[S]()])
}

// specOf returns the Compiler of a spec that another package compiles: a node, a track, or a verb given to Bind.
func specOf[S any]() Compiler { return Compiler{Spec: reflect.TypeFor[S]()} }

// traits tells the builder where the verb may stand.
func (entry *Entry) traits() tree.Traits {
	var traits tree.Traits
	switch entry.Timing {
	case Instant:
		traits = tree.Instant
	case Waits:
		traits = tree.Waits
	}
	if entry.Changes&ScriptState != 0 {
		traits |= tree.Changes
	}
	return traits
}

// tables holds every entry. It never changes once it is made.
type tables struct {
	steps, nodes, tracks []*Entry
	bySpec               map[reflect.Type]*Entry
}

var (
	allTables  tables
	makeTables sync.Once
)

func all() *tables {
	makeTables.Do(func() {
		t := tables{steps: append(scriptVerbs(), conversationVerbs()...), nodes: nodeKinds(), tracks: trackKinds(), bySpec: map[reflect.Type]*Entry{}}
		for _, entry := range scenarioVerbs() {
			entry.ScenarioOnly = true
			t.steps = append(t.steps, entry)
		}
		for _, table := range [][]*Entry{t.steps, t.nodes, t.tracks} {
			for _, entry := range table {
				t.bySpec[entry.Spec] = entry
			}
		}
		allTables = t
	})
	return &allTables
}

// Steps returns the verbs of scripts, and then those of scenarios.
func Steps() []*Entry { return all().steps }

// Nodes returns the kinds of node, other than a node that is a step.
func Nodes() []*Entry { return all().nodes }

// Tracks returns the kinds of track.
func Tracks() []*Entry { return all().tracks }

// For returns the entry of a step, a node's kind or a track, given as a value or a pointer. For anything else it
// returns an empty entry.
func For(spec any) *Entry {
	typ := reflect.TypeOf(spec)
	if typ != nil && typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if entry := all().bySpec[typ]; entry != nil {
		return entry
	}
	return &Entry{}
}

// Names returns the names in a table that any script may use, and that the game therefore cannot take for its own.
func Names(table []*Entry) []string {
	var names []string
	for _, entry := range table {
		if !entry.ScenarioOnly && !entry.NamedByGame && !entry.SharesName && !entry.Unwritten {
			names = append(names, entry.Name)
		}
	}
	return names
}

// Compilers returns the compilers of the verbs of scripts, for a tree.Builder.
func Compilers() tree.Verbs {
	compilers := tree.Verbs{}
	for _, entry := range Steps() {
		if !entry.ScenarioOnly && entry.register != nil {
			entry.register(compilers, entry)
		}
	}
	return compilers
}

// Children returns the steps directly inside a step, in the order of its fields.
func Children(step flow.Step) flow.Steps { return StepsIn(reflect.ValueOf(step)) }

// StepsIn is Children for any spec, such as that of a machine.
func StepsIn(spec reflect.Value) flow.Steps { return appendSteps(nil, reflect.Indirect(spec)) }

func appendSteps(steps flow.Steps, value reflect.Value) flow.Steps {
	switch {
	case !value.IsValid() || !value.CanInterface():
	case value.Type() == reflect.TypeFor[flow.Steps]():
		steps = append(steps, value.Interface().(flow.Steps)...)
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			steps = appendSteps(steps, value.Index(i))
		}
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			steps = appendSteps(steps, value.Field(i))
		}
	}
	return steps
}
