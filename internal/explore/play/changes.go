package play

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// facts returns what counts in the state at hand and has a name that a designer knows, each with its value in words.
func (g *Game) facts() map[string]string {
	e, facts := g.e, map[string]string{}
	g.shape()
	for _, rule := range g.rules.Globals {
		if v := e.Program.Globals.List[rule.Slot]; v.Place == nil && !strings.Contains(v.Name, ":") {
			facts[v.Name] = "is " + g.format(e.Globals[v.Slot])
		}
	}
	for _, entity := range g.keyer.entities {
		if entity.Name == "" {
			continue
		}
		facts[entity.Name] = pick(entity.Flags&core.EntityDisabled == 0, "is enabled", "is disabled")
		for _, v := range e.Program.EntityVars.List {
			if value := e.EntityVar(entity, v); g.rules.EntityVars[v.Slot].Counts && value.IsSet() {
				facts[entity.Name+"."+v.Name] = "is " + g.format(value)
			}
		}
	}
	for _, root := range g.keyer.roots {
		run, step := e.RunOf(root), e.StepOf(root)
		name := e.ScriptOf(run).Name
		if run.Self != 0 {
			name += " on " + e.Label(run.Self)
		}
		facts["the script "+name] = pick(step.State != "", "is in the state "+step.State, "")
	}
	return facts
}

func (g *Game) format(value flow.Value) string {
	if value.Type() == flow.TypeText {
		return "'" + value.Text() + "'"
	}
	return g.e.Format(value)
}

// maxChanges keeps the report of a lock readable.
const maxChanges = 8

// changes tells how the facts differ from those before a move.
func changes(before, after map[string]string) []string {
	var changed, ended []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		now, remains := after[name]
		switch {
		case remains && now != before[name]:
			changed = append(changed, name+" "+now)
		case remains:
		case strings.HasPrefix(name, "the script "):
			ended = append(ended, name+" has ended")
		case before[name] == "is enabled" || before[name] == "is disabled":
			changed = append(changed, name+" is gone")
		}
	}
	all := append(changed, ended...)
	if len(all) > maxChanges {
		all = append(all[:maxChanges], fmt.Sprintf("and %d more changes", len(all)-maxChanges))
	}
	if all == nil {
		return nil
	}
	return []string{"after the last move: " + strings.Join(all, "; ")}
}
