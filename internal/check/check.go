// Package check looks across all the scripts of a project for what compiles but cannot be meant.
//
// It warns only of what the scripts prove. It cannot see the game's Go code, so it takes a declared event as
// one that the game sends, and whatever a scenario does as something that the game does.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Project returns the errors of a project that was read with the given problems or, if it has none, its warnings.
// What the project only declares counts as part of the game.
func Project(project *script.Project, problems flow.Diagnostics, game compile.Game) flow.Diagnostics {
	game.Absent = true
	linked, problems := compile.Load(project, problems, &game)
	if problems.Err() != nil {
		return problems
	}
	return slices.Concat(problems, Warnings(linked.Specs), textWarnings(linked))
}

// Warnings returns the warnings about a project that compiles, in the order of its files.
func Warnings(project *script.Project) flow.Diagnostics {
	c := &checker{Project: project}
	c.supplyAndDemand()
	c.unreachableStates()
	c.unreachableNodes()
	c.outrankedTriggers()
	c.divergingReplays()
	c.gatedLoops()
	slices.SortStableFunc(c.warnings, func(a, b flow.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	return slices.Compact(c.warnings)
}

type checker struct {
	*script.Project
	warnings flow.Diagnostics
}

// A place is a position in a script. What was built in Go has only the script's name.
type place struct {
	pos    flow.Pos
	script string
}

func (c *checker) warn(code flow.Code, at place, format string, args ...any) {
	c.warnings = append(c.warnings, flow.Diagnostic{
		Severity: flow.Warning, Code: code, Pos: at.pos, Script: at.script, Message: fmt.Sprintf(format, args...)})
}

// eachScript visits the trees, machines, graphs and sequences.
func (c *checker) eachScript(visit func(name string) visitor) {
	for i := range c.Trees {
		walk(&c.Trees[i], visit(c.Trees[i].Name))
	}
	for i := range c.Machines {
		walk(&c.Machines[i], visit(c.Machines[i].Name))
	}
	for i := range c.Graphs {
		walk(&c.Graphs[i], visit(c.Graphs[i].Name))
	}
	for i := range c.Sequences {
		walk(&c.Sequences[i], visit(c.Sequences[i].Name))
	}
}
