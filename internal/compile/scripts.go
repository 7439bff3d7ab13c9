package compile

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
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

func (u unit) prepare(c *compiler) {
	for _, v := range u.script.Locals.List {
		c.checkReference(v)
	}
	if u.declare != nil {
		u.declare(c.builder(u.script))
	}
}

func (c *compiler) trees() []unit {
	units := make([]unit, len(c.Project.Trees))
	for i, spec := range c.Project.Trees {
		units[i] = unit{header: spec.Header, kind: flow.KindTree, compile: func(b *tree.Builder) {
			b.Place.Script.Body = b.Waiting(spec.Do)
		}}
	}
	return units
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
			continue
		}
		for _, problem := range checkLimits(h.Limits, h.Source) {
			c.Report(problem)
		}
		u.script = program.NewScript(h.Name, u.kind, pos, h.Limits)
		program.Scripts.Add(h.Name, u.script)
		for _, input := range h.Inputs {
			if v := c.declare(&u.script.Locals, core.InRun, flow.Variable{Name: input.Name, Type: input.Type, Source: input.Source}); v != nil {
				u.script.Inputs = append(u.script.Inputs, v)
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
func (c *compiler) checkCycles() {
	const finished = -1
	const ends = 8 // of a long cycle, a message names so many scripts at each end
	scripts := c.Linked.Program.Scripts.List
	depths, path := make([]int, len(scripts)), []string(nil) // a script on the path has its depth there, from 1
	var visit func(s *core.Script)
	visit = func(s *core.Script) {
		depths[s.Index], path = len(path)+1, append(path, s.Name)
		for _, call := range s.Calls {
			switch depth := depths[call.To.Index]; depth {
			case 0:
				visit(call.To)
			case finished:
			default:
				cycle := path[depth-1:]
				if len(cycle) > 2*ends {
					cycle = slices.Concat(cycle[:ends], []string{"..."}, cycle[len(cycle)-ends:])
				}
				c.Errorf(flow.CodeCycle, call.Pos, "%s would be a part of itself: %s -> %[1]s", call.To.Name, strings.Join(cycle, " -> "))
			}
		}
		depths[s.Index], path = finished, path[:len(path)-1]
	}
	for _, s := range scripts {
		if depths[s.Index] == 0 {
			visit(s)
		}
		c.checkIDs(s.Place, map[string]flow.Pos{})
	}
}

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
