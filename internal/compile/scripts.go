package compile

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/conversation"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// unit is one script of any kind on its way to being compiled. The builders stand at the script's own place.
type unit struct {
	header flow.Header
	kind   flow.Kind
	// declare, if set, adds what other scripts must know of this one, such as roles and states. It runs when all
	// scripts and entities have their names, and before any is compiled.
	declare func(b *tree.Builder)
	// compile sets the script's Body.
	compile func(b *tree.Builder)

	script *core.Script
}

// prepare does what needs every name to be declared, and comes before any script is compiled.
func (u unit) prepare(c *compiler) {
	for _, v := range u.script.Locals.List {
		c.checkReference(v)
	}
	if u.declare != nil {
		u.declare(c.builder(u.script))
	}
}

func (c *compiler) trees() []unit {
	units := make([]unit, len(c.Specs.Trees))
	for i, spec := range c.Specs.Trees {
		units[i] = unit{header: spec.Header, kind: flow.KindTree, declare: c.declareNode, compile: func(b *tree.Builder) {
			b.Place.Script.Body = b.Waiting(treeSteps(spec))
		}}
	}
	return units
}

// treeSteps returns a tree's steps, within a conversation.Node if they jump or detour.
func treeSteps(spec flow.Tree) flow.Steps {
	const deepest = 1000 // the builder refuses more, and steps from Go could hold themselves
	level := tree.Enabled(spec.Do)
	for depth := 0; depth <= deepest && len(level) > 0; depth++ {
		var below flow.Steps
		for _, step := range level {
			switch step.(type) {
			case conversation.Node:
				return spec.Do
			case flow.Jump, flow.Detour:
				return conversation.Wrap(spec.Do, &flow.Source{Pos: spec.Source.Head()})
			}
			below = append(below, verbs.Children(step)...)
		}
		level = tree.Enabled(below)
	}
	return spec.Do
}

// declareScripts gives each unit its script, with its inputs and variables, and drops those whose names are taken.
func (c *compiler) declareScripts(units []unit) []unit {
	program, declared := c.Linked.Program, units[:0]
	for _, u := range units {
		h, pos := u.header, u.header.Source.Head()
		if h.Name == "" {
			c.Errorf(flow.CodeMissingKey, pos, "a %s needs a name", u.kind)
			continue
		}
		if other := program.Scripts.Find(h.Name); other != nil {
			first := other.Place.Pos
			if first.File == pos.File && first.Line > pos.Line {
				first, pos = pos, first
			}
			c.duplicate("a script", h.Name, pos, first)
			expr.NoteRepeated(c.Env, &program.Scripts, h.Name)
			continue
		}
		for _, problem := range checkLimits(h.Limits, h.Source) {
			c.Report(problem)
		}
		u.script = program.NewScript(h.Name, u.kind, pos, h.Limits)
		program.Scripts.Add(h.Name, u.script)
		for _, input := range h.Inputs {
			if v := c.declare(&u.script.Locals, core.InRun, flow.Variable{Name: input.Name, Type: input.Type, Source: input.Source}); v != nil {
				u.script.AddInput(v)
			}
		}
		for _, v := range h.Variables {
			c.declare(&u.script.Locals, core.InRun, v)
		}
		declared = append(declared, u)
	}
	return declared
}

// checkCycles reports each script that would be a part of itself, and each id that a script gives twice.
// It keeps a stack of its own, since a browser's is too small for a long chain of scripts.
func (c *compiler) checkCycles() {
	const finished = -1
	scripts := c.Linked.Program.Scripts.List
	depths := make([]int, len(scripts)) // a script on the path has its depth there, from 1
	var path []caller
	enter := func(s *core.Script) { depths[s.Index], path = len(path)+1, append(path, caller{s, s.Calls}) }
	for _, s := range scripts {
		if depths[s.Index] == 0 {
			enter(s)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if len(top.left) == 0 {
				depths[top.script.Index], path = finished, path[:len(path)-1]
				continue
			}
			call := top.left[0]
			top.left = top.left[1:]
			if depths[call.To.Index] == 0 {
				enter(call.To)
			} else if depth := depths[call.To.Index]; depth != finished {
				c.cycle(path[depth-1:], call.Pos)
			}
		}
		c.checkIDs(s.Place, map[string]flow.Pos{})
	}
}

// caller is a script with those of its calls that have yet to be followed.
type caller struct {
	script *core.Script
	left   []core.Link
}

// cycle reports the scripts on a path that leads back to its start.
func (c *compiler) cycle(path []caller, pos flow.Pos) {
	const ends = 8 // of a long cycle, a message names so many scripts at each end
	var names []string
	for i := 0; i < len(path); i++ {
		if i == ends && len(path) > 2*ends {
			names, i = append(names, "..."), len(path)-ends
		}
		names = append(names, path[i].script.Name)
	}
	c.Errorf(flow.CodeCycle, pos, "%s would be a part of itself: %s -> %[1]s", names[0], strings.Join(names, " -> "))
}

// checkIDs reports each id below a place that is already among those seen.
func (c *compiler) checkIDs(place *core.Place, ids map[string]flow.Pos) {
	if place.Spec != nil && place.Name != "" {
		if first, taken := ids[place.Name]; taken {
			c.duplicate("a step with the id", place.Name, place.Pos, first)
		}
		ids[place.Name] = place.Pos
	}
	for _, child := range place.Children {
		c.checkIDs(child, ids)
	}
}
