// Package check looks across all the scripts of a project for what compiles but cannot be meant.
//
// It works from the index of names and the table of verbs, and knows few verbs by name. It warns only of what the
// scripts prove. It cannot see the game's Go code, so it takes a declared event as one that the game sends, and what a
// scenario sets, tags, launches or loads as something that the game does.
package check

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Project returns the errors of a project that was read with the given problems or, if it has none, its warnings.
// What the project only declares counts as part of the game.
func Project(project *script.Project, problems flow.Diagnostics, game compile.Game) flow.Diagnostics {
	_, findings := WithIndex(project, problems, game)
	return findings
}

// WithIndex is Project for a tool that also wants the index which the findings came from.
func WithIndex(project *script.Project, problems flow.Diagnostics, game compile.Game) (*index.Index, flow.Diagnostics) {
	game.Absent = true
	ix, problems := index.Build(project, problems, game)
	if problems.Err() != nil {
		return ix, problems
	}
	return ix, slices.Concat(problems, Warnings(ix), textWarnings(ix.Linked))
}

// Warnings returns the warnings about a project that has no errors, in the order of its files.
func Warnings(ix *index.Index) flow.Diagnostics {
	c := &checker{Project: ix.Linked.Specs, index: ix, program: ix.Linked.Program}
	c.unsentEvents()
	c.unheardEvents()
	c.ungivenTags()
	c.unstartedScripts()
	c.unloadedLevels()
	c.unchangedVariables()
	c.hiddenOptions()
	c.sharedQuests()
	c.unreachableStates()
	c.unreachableNodes()
	c.outrankedTriggers()
	c.unequalSkips()
	c.divergingReplays()
	c.gatedLoops()
	slices.SortStableFunc(c.warnings, func(a, b flow.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	return slices.Compact(c.warnings)
}

type checker struct {
	*script.Project
	index    *index.Index
	program  *core.Program
	warnings flow.Diagnostics
}

// warn adds a warning. What was built in Go has no position, and only the name of its script.
func (c *checker) warn(code flow.Code, pos flow.Pos, script, format string, args ...any) {
	c.warnings = append(c.warnings, flow.Diagnostic{
		Severity: flow.Warning, Code: code, Pos: pos, Script: script, Message: fmt.Sprintf(format, args...)})
}

// uses yields each use of a kind of name in one of the given ways, other than in a step that is switched off.
func (c *checker) uses(kind symbol.Kind, accesses ...symbol.Access) iter.Seq[*index.Use] {
	return func(yield func(*index.Use) bool) {
		for i := range c.index.Uses {
			use := &c.index.Uses[i]
			if use.Kind == kind && !use.Disabled && slices.Contains(accesses, use.Access) && !yield(use) {
				return
			}
		}
	}
}

// steps yields the place of each step of the trees, machines, graphs and sequences.
func (c *checker) steps(yield func(*core.Place) bool) {
	for _, s := range c.index.Linked.Authored() {
		for place := range s.Place.All {
			if place.Spec != nil && !yield(place) {
				return
			}
		}
	}
}
