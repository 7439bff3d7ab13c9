package plugin

import (
	"io"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
	"github.com/stagecraft/stagecraft/systems"
)

// These are the types of package stage, which documents them, for arche's entities.
type (
	// Call is one call of an action.
	Call = stage.Call[ecs.Entity]
	// Starter is an action with a value for each call.
	Starter = stage.Starter[ecs.Entity]
	// Enterer is a state class: the Go side of a machine's state.
	Enterer = stage.Enterer[ecs.Entity]
	// State is one stay of a machine in a state, as its class sees it.
	State = stage.State[ecs.Entity]
	// Event is an event as the game sends it or hears it.
	Event = stage.Event[ecs.Entity]
	// Contact tells that two entities touch.
	Contact = stage.Contact[ecs.Entity]
	// Walk is one tick of a walk, as Options.Walk sees it.
	Walk = stage.Walk[ecs.Entity]
	// Missing is one of the game's own entities that a save has and the world lacks.
	Missing = stage.Missing
	// Position reaches a component in which the game keeps positions, in place of Transform.
	Position = systems.Position

	// ActionOption tells more about an action.
	ActionOption = stage.ActionOption
	// Placement tells where and as what Spawn makes an entity.
	Placement = stage.Placement
	// Expression is a compiled expression.
	Expression = stage.Expression
	// Run is the game's handle of a script that it launched.
	Run = stage.Run
	// Playback controls one run of a sequence.
	Playback = stage.Playback
	// SaveOption adds something to a save.
	SaveOption = stage.SaveOption
	// Slot is what a menu shows of a save.
	Slot = stage.Slot
	// Snapshot is a copy of a stage's whole state in memory.
	Snapshot = stage.Snapshot
	// RestoreOption tells what may be done with a script whose place an edit has taken away.
	RestoreOption = stage.RestoreOption
	// Recording is a recording that is under way.
	Recording = stage.Recording
	// ReplayOptions tell where a replay's output goes.
	ReplayOptions = stage.ReplayOptions
	// Replayed tells how far a replay came.
	Replayed = stage.Replayed
	// Divergence is the error of a replay that came to another state than the game did.
	Divergence = stage.Divergence
)

// What can be wrong with a save or a recording. Test for them with errors.Is.
var (
	ErrForeign = stage.ErrForeign
	ErrDamaged = stage.ErrDamaged
	ErrNewer   = stage.ErrNewer
)

// Action makes do a verb of every kind of script. See [stage.Action].
func Action[P any](s *Stage, name string, do func(c Call, fields P) flow.Status, options ...ActionOption) {
	stage.Action(s.typed, name, do, options...)
}

// ActionType is Action for a type. See [stage.ActionType].
func ActionType[T any, P interface {
	*T
	Starter
}](s *Stage, name string, prototype T, options ...ActionOption) {
	stage.ActionType[ecs.Entity, T, P](s.typed, name, prototype, options...)
}

// Enum makes the Go type T an enum of scripts. See [stage.Enum].
func Enum[T comparable](s *Stage, name string, members ...T) { stage.Enum(s, name, members...) }

// Waits tells that an action may return flow.Waiting. See [stage.Waits].
func Waits() ActionOption { return stage.Waits() }

// Skippable tells that an action can be finished at once, when its cutscene is skipped. See [stage.Skippable].
func Skippable() ActionOption { return stage.Skippable() }

// Returns tells that an action has a result. See [stage.Returns].
func Returns(typ flow.Type) ActionOption { return stage.Returns(typ) }

// Function makes f a function of every expression. See [stage.Function].
func Function[P, R any](s *Stage, name string, f func(params P) R) { stage.Function(s, name, f) }

// StateClass lets a state name a Go type as its class. See [stage.StateClass].
func StateClass[T any, P interface {
	*T
	Enterer
}](s *Stage, name string, prototype T, events ...string) {
	stage.StateClass[ecs.Entity, T, P](s.typed, name, prototype, events...)
}

// Track adds a kind of track. See [stage.Track].
func Track[P any](s *Stage, name string, show func(cue cinematics.Cue, fields P)) {
	stage.Track(s, name, show)
}

// Keep puts the game's own data into every save and snapshot. See [stage.Keep].
func Keep[T any](s *Stage, name string, get func() T, set func(T), migrations ...stage.Migration[T]) {
	stage.Keep(s, name, get, set, migrations...)
}

// Migrate converts an earlier version of what was given to Keep. See [stage.Migrate].
func Migrate[Old, T any](version int, convert func(Old) T) stage.Migration[T] {
	return stage.Migrate(version, convert)
}

// Label gives a save a text for the game's menu. See [stage.Label].
func Label(text string) SaveOption { return stage.Label(text) }

// ReadSlot reads a save's label and play time without restoring it. See [stage.ReadSlot].
func ReadSlot(r io.Reader) (Slot, error) { return stage.ReadSlot(r) }

// ReadSlotFile is ReadSlot from a file.
func ReadSlotFile(path string) (Slot, error) { return stage.ReadSlotFile(path) }

// Restart lets these scripts start again if they cannot carry on. See [stage.Restart].
func Restart(scripts ...string) RestoreOption { return stage.Restart(scripts...) }

// RestartAny is Restart for every script.
func RestartAny() RestoreOption { return stage.RestartAny() }

// Replay runs a recording again, without the game. See [stage.Replay].
func Replay(r io.Reader, options ReplayOptions) (Replayed, error) { return stage.Replay(r, options) }
