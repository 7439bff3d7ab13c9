package check

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// This file warns of what scripts count on and nothing provides, and of what is provided and nothing uses.

// unsentEvents warns of each event that is awaited, and that neither a script nor the game sends. A scenario's emit
// does not count: a misspelling that was copied into a test would pass it.
func (c *checker) unsentEvents() {
	sent := newNameSet()
	for _, event := range c.program.Events.List {
		if event.Declared {
			sent.add(event.Name)
		}
	}
	for use := range c.uses(symbol.Event, symbol.Emit) {
		if !use.InScenario {
			sent.add(use.Text)
		}
	}
	for use := range c.uses(symbol.Event, symbol.Hear) {
		if !use.InScenario && sent.lacks(use.Text) {
			c.warn(flow.CodeNeverSent, use.Pos, use.Script(), "nothing sends the event %q%s", use.Text,
				sent.hint(use.Text, "if the game does, declare it under events"))
		}
	}
}

// ungivenTags warns of each tag that is asked for, and that nothing has or is given.
func (c *checker) ungivenTags() {
	given := newNameSet()
	for use := range c.uses(symbol.Tag, symbol.Set) {
		given.addTag(use.Text)
	}
	// Where scripts know of no actor at all, the actors and their tags are the game's.
	gamesOwn := map[flow.Pos]bool{}
	if !slices.ContainsFunc(c.program.Templates, isActor) {
		gamesOwn = c.actorTags()
	}
	for use := range c.uses(symbol.Tag, symbol.Read) {
		// A scenario may well expect that a tag is not there.
		if !use.InScenario && given.lacks(use.Text) && (use.Script() != "" || !gamesOwn[use.Pos]) {
			c.warn(flow.CodeNeverTagged, use.Pos, use.Script(), "nothing has or is given the tag %q%s", use.Text,
				given.hint(use.Text, "if the game gives it, list it on an external entity or give it in a scenario"))
		}
	}
}

func isActor(t *core.Template) bool {
	return t.Spec.External || t.Spec.Shape != nil && (t.Spec.Body == nil || t.Spec.Body.Kind != flow.Static)
}

// actorTags returns where a tag is asked of whoever enters or interacts.
func (c *checker) actorTags() map[flow.Pos]bool {
	places := map[flow.Pos]bool{}
	for _, t := range c.program.Templates {
		places[t.Spec.Source.At("volume", "tag").Start()] = true
	}
	for _, t := range c.Triggers {
		places[t.Source.At("by").Start()] = true
	}
	return places
}

// unstartedScripts warns of each script that nothing starts, other than itself.
func (c *checker) unstartedScripts() {
	started := newNameSet()
	for use := range c.uses(symbol.Script, symbol.Start) {
		if use.Text != use.Script() {
			started.add(use.Text)
		}
	}
	for _, s := range c.index.Linked.Authored() {
		switch {
		case !started.lacks(s.Name):
		case s.Kind == flow.KindSequence:
			c.warn(flow.CodeNeverPlayed, s.Place.Pos, s.Name, "nothing plays the sequence %q; if the game does, launch it in a scenario", s.Name)
		default:
			c.warn(flow.CodeNeverStarted, s.Place.Pos, s.Name,
				"nothing starts %q; list it under start or an entity's scripts or, if the game starts it, launch it in a scenario", s.Name)
		}
	}
}

// unloadedLevels warns of each level that nothing loads.
func (c *checker) unloadedLevels() {
	loaded := newNameSet()
	for use := range c.uses(symbol.Level, symbol.Start) {
		loaded.add(use.Text)
	}
	for _, level := range c.Levels {
		if loaded.lacks(level.Name) {
			c.warn(flow.CodeNeverLoaded, level.Source.Head(), "",
				"nothing loads the level %q; list it under start or, if the game loads it, load it in a scenario", level.Name)
		}
	}
}

// unchangedVariables warns of each variable that a condition tests and nothing changes, at its first test.
func (c *checker) unchangedVariables() {
	settled := map[symbol.Name]bool{} // it is changed somewhere, or has had its warning
	for _, kind := range []symbol.Kind{symbol.Variable, symbol.EntityVariable} {
		for use := range c.uses(kind, symbol.Set, symbol.Clear) {
			settled[use.Name] = true
		}
		for use := range c.uses(kind, symbol.Read) {
			if !use.Tested || use.InScenario || settled[use.Name] || !c.keepsFirstValue(use.Name) {
				continue
			}
			settled[use.Name] = true
			if kind == symbol.EntityVariable && c.tellsEntitiesApart(use.Text) {
				continue
			}
			advice := "if the game sets it, set it in a scenario"
			if use.Owner != "" {
				advice = "set it, or make it an input"
			}
			c.warn(flow.CodeNeverSet, use.Pos, use.Script(),
				"nothing changes the %s %q, so this test always comes out the same; %s", kind, use.Text, advice)
		}
	}
}

// keepsFirstValue reports whether a variable is a declared one, which gets no value from whoever starts its script.
func (c *checker) keepsFirstValue(name symbol.Name) bool {
	if name.Kind == symbol.Variable && name.Owner == "" && c.program.Globals.Find(name.Text) == nil {
		return false // a smart variable of Yarn's, which is worked out whenever it is read
	}
	owner := c.program.Scripts.Find(name.Owner)
	return len(c.index.Of(name, symbol.Define)) > 0 && owner != nil && owner.Input(name.Text) == nil
}

// tellsEntitiesApart reports whether an entity variable is a switch or a word that entities start with different
// values of. A script that they share may well branch on that.
func (c *checker) tellsEntitiesApart(name string) bool {
	values := map[flow.Value]bool{}
	for _, t := range c.program.Templates {
		for _, preset := range t.Vars {
			typ := preset.Value.Type()
			if preset.Variable.Name == name && (typ == flow.TypeBool || typ == flow.TypeText) {
				values[preset.Value] = true
			}
		}
	}
	return len(values) > 1
}
