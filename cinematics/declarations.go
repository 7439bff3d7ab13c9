package cinematics

import "github.com/stagecraft/stagecraft/flow"

// Property declares one of the game's properties, for tools that run without the game.
type Property struct {
	Name   string       `script:",key"`
	Type   PropertyType `script:",whole,required"`
	Source *flow.Source
}

// Section returns "properties".
func (Property) Section() string { return "properties" }

// PropertyType is what a Property holds.
type PropertyType uint8

// The types of property. A script writes a colour as "#rrggbb" or "#rrggbbaa".
const (
	PropertyFloat PropertyType = iota
	PropertyInt
	PropertyBool
	PropertyVec
	PropertyColor
)

// String returns the name that scripts use for the type.
func (t PropertyType) String() string {
	return [...]string{"float", "int", "bool", "vec", "color"}[t%5]
}

// TrackKind declares one of the game's kinds of track, for tools that run without the game.
type TrackKind struct {
	Name   string       `script:",key"`
	Fields []flow.Field `script:",whole,without=was"`
	Source *flow.Source
}

// Section returns "tracks".
func (TrackKind) Section() string { return "tracks" }
