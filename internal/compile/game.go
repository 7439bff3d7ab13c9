package compile

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// Declarations returns what the game has registered, without its code.
func (g *Game) Declarations() *script.Project {
	declared := &script.Project{}
	declared.Add(g.Settings)
	declared.Enums = g.Enums
	for _, action := range g.Actions.List {
		declared.Add(action.Action)
	}
	for _, function := range g.Functions.List {
		declared.Add(function.Function)
	}
	for _, class := range g.Classes.List {
		declared.Add(class.StateClass)
	}
	for _, property := range g.Sequencer.Properties.List {
		declared.Add(property.Property)
	}
	for _, kind := range g.Sequencer.TrackKinds.List {
		declared.Add(kind.TrackKind)
	}
	return declared
}

// AbsentGame returns a game with which projects compile as they do with the one that gave the Declarations.
func AbsentGame(declared *script.Project) *Game {
	g := &Game{Absent: true, Enums: declared.Enums}
	for _, settings := range declared.Settings {
		g.Settings = settings
	}
	for _, action := range declared.Actions {
		g.Actions.Add(action.Name, &core.Action{Action: action})
	}
	for _, function := range declared.Functions {
		g.Functions.Add(function.Name, &core.Function{Function: function})
	}
	for _, class := range declared.Classes {
		g.Classes.Add(class.Name, &machine.Class{StateClass: class, Code: machine.Absent{}})
	}
	for _, property := range declared.Properties {
		g.Sequencer.Properties.Add(property.Name, &sequence.Property{Property: property})
	}
	for _, kind := range declared.Tracks {
		g.Sequencer.TrackKinds.Add(kind.Name, &sequence.TrackKind{TrackKind: kind})
	}
	return g
}
