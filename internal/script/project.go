// Package script reads script files into specs.
package script

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// Project is every spec of a game, in the order declared.
type Project struct {
	Settings  []flow.Settings
	Variables []flow.Variable
	Events    []flow.Event
	Actions   []flow.Action
	Functions []flow.Function
	Choosers  []flow.Chooser
	Prefabs   []flow.Prefab
	Entities  []flow.Entity
	Levels    []flow.Level
	Start     []flow.Start
	Trees     []flow.Tree
	Machines  []flow.Machine
	Graphs    []flow.Graph
	Sequences []cinematics.Sequence
	Triggers  []cinematics.Trigger
	Scenarios []flow.Scenario
}
