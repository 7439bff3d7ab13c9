package script

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// TrackKinds returns the built-in kinds of track, which no kind of a game's can be named.
func TrackKinds() []string { return verbs.Names(verbs.Tracks()) }

// Variants returns the type of every step, node and track.
func Variants() []reflect.Type {
	types := []reflect.Type{reflect.TypeFor[flow.StepNode]()}
	for _, entry := range slices.Concat(verbs.Steps(), verbs.Nodes(), verbs.Tracks()) {
		types = append(types, entry.Spec)
	}
	return types
}

// enums returns the words with which scripts spell the values of each enumerated Go type.
func enums() map[reflect.Type]enumForm {
	return map[reflect.Type]enumForm{
		reflect.TypeFor[flow.BodyKind]():           {"dynamic", "kinematic", "static"},
		reflect.TypeFor[flow.Missing]():            {"", "warn", "ignore", "fail"},
		reflect.TypeFor[flow.Saliency]():           {"", "first", "best", "best_least_recently_seen", "random_best_least_recently_seen"},
		reflect.TypeFor[flow.Scope]():              {"entity", "state"},
		reflect.TypeFor[flow.Queue]():              {"multiple", "keep_first", "keep_last"},
		reflect.TypeFor[cinematics.Loop]():         {"false", "true", "ping_pong"},
		reflect.TypeFor[cinematics.TriggerKind]():  {"area_enter", "interact", "gameplay_event"},
		reflect.TypeFor[cinematics.PropertyType](): {"float", "int", "bool", "vec", "color"},
		reflect.TypeFor[cinematics.Busy]():         {"queue", "drop", "interrupt"},
	}
}
