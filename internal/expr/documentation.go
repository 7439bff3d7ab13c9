package expr

import (
	"maps"
	"slices"
	"sync"

	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Builtin describes a built-in function, for editors.
type Builtin struct {
	Name, Doc string
	// Signatures has the parameters of each way to call it, such as "(entity, text)".
	Signatures []string
	// Quoted tells what its quoted arguments name, in order. Each belongs to the one before.
	Quoted []symbol.Kind
}

// Builtins returns the built-in functions, in the order of their names.
var Builtins = sync.OnceValue(func() (list []Builtin) {
	table := newFunctionTable()
	for _, name := range slices.Sorted(maps.Keys(table)) {
		builtin := Builtin{Name: name, Doc: builtinDocs[name], Quoted: quotedNames[name]}
		for _, o := range table[name] {
			builtin.Signatures = append(builtin.Signatures, signature(o.params))
		}
		list = append(list, builtin)
	}
	return list
})

// builtinDocs has a sentence for each function whose name does not say all.
var builtinDocs = map[string]string{
	"has":                "Whether a variable is set.",
	"choose":             "A chooser's value.",
	"translate":          "The text itself, which a shown text then translates.",
	"entity":             "The entity that has this name now.",
	"name":               "An entity's name.",
	"alive":              "Whether the entity is there.",
	"enabled":            "Whether the entity's volume, interactable and solid shape are switched on.",
	"position":           "Where an entity is.",
	"rotation":           "How an entity is turned, in degrees.",
	"distance":           "How far apart two entities or points are.",
	"inside":             "Whether an entity is in a volume.",
	"tagged":             "Whether an entity, or the game, has a tag. Key.Red counts as Key.",
	"count_tagged":       "How many entities have a tag, anywhere or within a volume.",
	"in_state":           "Whether an entity's machine is in a state.",
	"running":            "Whether a script runs.",
	"input_locked":       "Whether something holds the input lock.",
	"quest":              "How a quest stands: unknown, active, done or failed.",
	"random":             "The next number of the run's own seeded stream.",
	"random_range":       "A random whole number from the first to the second.",
	"random_range_float": "A random number from the first up to the second.",
	"dice":               "A random whole number from 1 to the number of sides.",
	"visited":            "Whether a Yarn node has been visited.",
	"visited_count":      "How often a Yarn node has been visited.",
	"has_any_content":    "Whether a member of a Yarn node group could run now.",
	"len":                "The length of a text or a list.",
	"length":             "The length of a vec.",
	"count":              "How often a list has an item.",
	"append":             "A new list, with one more item.",
	"without":            "A new list, without the first item that matches.",
	"clamp":              "The first number, kept between the other two.",
	"lerp":               "The value that lies a given fraction of the way from one to another.",
	"inc":                "The next whole number above.",
	"dec":                "The next whole number below.",
	"decimal":            "What follows the decimal point.",
	"round_places":       "The number, rounded to so many places.",
	"whole":              "The number as an int. It fails if there is a fraction.",
	"format":             "The pattern, such as {0:F2} kg, with the value in it.",
}
