// Package symbol describes the names in a project, and what is done with them: the vocabulary that the compiler, the
// table of verbs, the index and the checker share.
package symbol

// Kind tells what a name stands for. Each kind has its own set of names.
type Kind uint8

// The kinds of name. Those that belong to something else say what their Name.Owner is.
const (
	Variable       Kind = iota + 1 // a global or, with a script as its owner, a variable, input, role or result of that script
	EntityVariable                 // the part after the dot in door.locked
	Event
	EventField // of an event
	Tag
	Entity
	Prefab
	Level
	Script // a tree, a machine, a graph or a sequence
	State  // of a machine
	Node   // of a graph
	Trigger
	Enum
	EnumMember // of an enum
	Chooser
	Action
	ActionField // of an action
	Function    // the game's, or a built-in one
	Class       // a state class of the game's
	Property    // a property of the game's
	TrackKind   // a kind of track of the game's
	Scenario
	Marker // a named time of a sequence
)

// String returns the kind as a message would name it.
func (k Kind) String() string {
	return [...]string{
		"name", "variable", "entity variable", "event", "event field", "tag", "entity", "prefab", "level", "script", "state", "node",
		"trigger", "enum", "enum member", "chooser", "action", "action field", "function", "class", "property", "kind of track", "scenario",
		"marker",
	}[k]
}

// NamedByEvent tells what event.name is the name of, for the built-in events where that is something of the project's.
// For other events it returns 0.
func NamedByEvent(event string) Kind {
	switch event {
	case "Sequence.Started", "Sequence.Finished", "Script.Finished":
		return Script
	case "Level.Loaded", "Level.Update", "Level.Shutdown":
		return Level
	}
	return 0
}

// Access tells what is done with a name.
type Access uint8

// The ways to use a name.
const (
	Define Access = iota + 1
	Read          // anything that changes nothing
	Set           // a variable is given a value, a tag is given, an entity is switched on or off
	Clear         // a variable is unset, a tag is taken away
	Emit          // an event is sent
	Hear          // an event is waited for, handled or deferred
	Start         // a script is started, a level is loaded, a state is entered, a prefab is spawned
	Stop          // a script is cancelled or controlled, a level is unloaded, an entity is removed
	Move          // an entity is moved
	Call          // the game's code is called
	Rename        // it is given former names, in the section `renamed`
)

// String returns the access as a past participle, as in "gold is set here".
func (a Access) String() string {
	return [...]string{"used", "defined", "read", "set", "cleared", "emitted", "heard", "started", "stopped", "moved", "called", "renamed"}[a]
}

// Name identifies one thing in a project.
type Name struct {
	Kind  Kind
	Owner string // the name of what it belongs to, for the kinds that belong to something
	Text  string
}
