package check

import (
	"cmp"
	"slices"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// timers finds what each script does only after one of its timers has run out.
type timers struct {
	ix     *index.Index
	usesAt map[*core.Place][]*index.Use
	// clocks has what is changed by a tree that waits for nothing but time, and starts with the game or goes round in a loop.
	clocks  map[symbol.Name]*index.Use
	started map[symbol.Name][]timedUse // caches startedBy
}

func newTimers(ix *index.Index) *timers {
	t := &timers{ix: ix, usesAt: map[*core.Place][]*index.Use{}, clocks: map[symbol.Name]*index.Use{}, started: map[symbol.Name][]timedUse{}}
	listed := map[string]bool{} // by a level or an entity, rather than started by a step
	for i := range ix.Uses {
		use := &ix.Uses[i]
		if use.Disabled || use.InScenario {
			continue
		}
		t.usesAt[use.Place] = append(t.usesAt[use.Place], use)
		if use.Kind == symbol.Script && use.Access == symbol.Start && use.Script() == "" {
			listed[use.Text] = true
		}
	}
	program := ix.Linked.Program
	startsWithGame := map[*core.Script]bool{}
	for _, script := range program.Levels.List[0].Scripts {
		startsWithGame[script] = true
	}
	isLoop := func(step *core.Place) bool { return step.Kind == "while" }
	for _, script := range program.Scripts.List {
		runs := startsWithGame[script] || listed[script.Name] && slices.ContainsFunc(slices.Collect(script.Place.All), isLoop)
		if runs && script.Kind == flow.KindTree && waitsOnlyForTime(script) {
			for _, later := range t.afterTimers(script, nil) {
				t.clocks[later.Name] = later.Use
			}
		}
	}
	return t
}

// isTimer reports whether a step does nothing but take time.
func isTimer(step *core.Place) bool {
	verb := verbs.For(step.Spec)
	return verb.Timing == verbs.Waits && verb.Reads&verbs.Time != 0
}

func waitsOnlyForTime(script *core.Script) bool {
	for step := range script.Place.All {
		if verbs.For(step.Spec).Timing == verbs.Waits && !isTimer(step) {
			return false
		}
	}
	return true
}

// endsByItself reports whether a script is a tree that takes time, and waits for nothing else.
func (t *timers) endsByItself(name string) bool {
	script := t.ix.Linked.Program.Scripts.Find(name)
	return script != nil && script.Kind == flow.KindTree && waitsOnlyForTime(script) && hasTimer(script.Place)
}

func hasTimer(top *core.Place) bool {
	return slices.ContainsFunc(slices.Collect(top.All), isTimer)
}

// isChange reports whether a use changes something that a key could read.
func isChange(use *index.Use) bool {
	switch use.Kind {
	case symbol.Variable, symbol.EntityVariable, symbol.Tag, symbol.Entity, symbol.State:
		return use.Access != symbol.Read && use.Access != symbol.Define && !use.Computed()
	}
	return false
}

// startedBy returns what the scripts that a use starts, or wakes with an event, do after their timers.
func (t *timers) startedBy(use *index.Use) []timedUse {
	if use.Access != symbol.Start && use.Access != symbol.Emit {
		return nil
	}
	found, known := t.started[use.Name]
	if known {
		return found
	}
	if use.Kind == symbol.Event {
		for _, hearing := range t.ix.Of(use.Name, symbol.Hear) {
			if !hearing.Disabled && !hearing.InScenario && hearing.Place.Script.Kind != flow.KindSequence {
				found = append(found, t.afterTimers(hearing.Place.Script, hearing.Place)...)
			}
		}
	}
	for _, script := range scriptsOf(t.ix.Linked.Program, use.Name) {
		found = append(found, t.afterTimers(script, nil)...)
	}
	t.started[use.Name] = found
	return found
}

// scriptsOf returns the scripts that start when a script is launched, a prefab is spawned or a level is loaded.
func scriptsOf(p *core.Program, name symbol.Name) (scripts []*core.Script) {
	if script := p.Scripts.Find(name.Text); name.Kind == symbol.Script && script != nil {
		return []*core.Script{script}
	}
	if prefab := p.Prefabs.Find(name.Text); name.Kind == symbol.Prefab && prefab != nil {
		return prefab.Scripts
	}
	if level := p.Levels.Find(name.Text); name.Kind == symbol.Level && level != nil {
		scripts = slices.Clone(level.Scripts)
		for _, entity := range level.Entities {
			scripts = append(scripts, entity.Scripts...)
		}
	}
	slices.SortFunc(scripts, func(a, b *core.Script) int { return cmp.Compare(a.Index, b.Index) })
	return slices.Compact(scripts)
}

// afterTimers returns the changes that a script makes, and the events that it listens for, only after a timer.
// In a tree it looks at what follows the step from, or for nil at all.
func (t *timers) afterTimers(script *core.Script, from *core.Place) (found []timedUse) {
	add := func(part *core.Place, due float64) {
		for _, use := range t.usesAt[part] {
			if isChange(use) || use.Access == symbol.Hear {
				found = append(found, timedUse{Use: use, due: due})
			}
		}
	}
	switch script.Kind {
	case flow.KindTree:
		walk := treeWalk{from: from, add: add}
		walk.visit(script.Place, 0)
	case flow.KindSequence:
		for _, key := range t.ix.Linked.Sequencer.EventKeys(t.ix.Linked.Program, script) {
			for step := range key.Place.All {
				if key.Seconds > 0 && script.Index == step.Script.Index && !script.Survives { // a cutscene only starts afterwards
					add(step, key.Seconds)
				}
			}
		}
	default:
		for _, top := range behindTimers(script) {
			for part := range top.All {
				add(part, soon)
			}
		}
	}
	return found
}

// soon is the time given to a timer whose length is not known.
const soon = 1e-6

// treeWalk adds up the waits before each step of a tree.
type treeWalk struct {
	from *core.Place // no wait counts until the walk has come to this step
	add  func(step *core.Place, due float64)
}

// visit goes through a step that begins at a time, and returns the earliest time at which it ends.
func (w *treeWalk) visit(step *core.Place, now float64) float64 {
	if step == w.from {
		w.from = nil
	}
	if now > 0 {
		w.add(step, now)
	}
	if isTimer(step) && w.from == nil {
		seconds := soon
		if wait, ok := step.Spec.(flow.Wait); ok {
			length, _ := time.ParseDuration(string(wait.For)) // an expression counts as soon
			seconds = max(length.Seconds(), soon)
		}
		return now + seconds
	}
	inTurn := !slices.Contains([]string{"parallel", "race", "random", "selector", "if", "ask"}, step.Kind)
	end := now
	for _, child := range step.Children {
		if inTurn {
			now = end
		}
		end = max(end, w.visit(child, now))
	}
	return end
}

// behindTimers returns the parts of a machine or a graph that a timer leads to: a transition by `after` and the state
// that it enters, and each node that a wait is wired to, directly or through others.
func behindTimers(script *core.Script) (parts []*core.Place) {
	next, seen := map[*core.Place][]*core.Place{}, map[*core.Place]bool{nil: true}
	reach := func(part *core.Place) {
		if !seen[part] {
			seen[part] = true
			parts = append(parts, part)
		}
	}
	for _, arrow := range script.Arrows {
		switch {
		case script.Kind == flow.KindMachine:
			if arrow.Place != nil && arrow.Place.Kind == "after" {
				reach(arrow.Place)
				reach(arrow.To)
			}
		case !arrow.Data:
			next[arrow.From] = append(next[arrow.From], arrow.To)
			if hasTimer(arrow.From) {
				reach(arrow.To)
			}
		}
	}
	for i := 0; i < len(parts); i++ {
		for _, part := range next[parts[i]] {
			reach(part)
		}
	}
	return parts
}
