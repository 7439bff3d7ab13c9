package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/outline"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

func (c *comparer) compareScripts() {
	var gone, added []declaration
	c.remembers, c.effects.added = map[*core.Place]bool{}, map[digest.Sum]*core.Place{}
	for _, script := range c.scripts {
		for _, v := range script.Remembered.List {
			c.remembers[v.Place] = true
		}
	}
	for i, script := range c.scripts {
		saved, index := &c.image.Scripts[i], c.oldOutlines.of(c.old, script)
		now := c.edited.Scripts.Find(saved.Name)
		staysRunning := script.Kind != flow.KindTree || slices.ContainsFunc(index.places, mayWait)
		switch {
		case now == nil && saved.inlinedInto != "" && staysRunning:
			c.warn(flow.CodePlaceGone, script.Place.Pos, script.Name, "the tree %s is gone; saves go on in %s, which has its steps, but its other runs end", script.Name, saved.inlinedInto)
		case now == nil:
			gone = append(gone, placeDeclaration("script", index, 0))
			if staysRunning || script.Remembered.Size() > 0 {
				c.warn(flow.CodePlaceGone, script.Place.Pos, script.Name, "the %s %s is gone, so saves lose how far it had come", script.Kind, script.Name)
			}
		case now.Kind != script.Kind && staysRunning:
			c.warn(flow.CodePlaceGone, now.Place.Pos, now.Name, "%s was a %s and is a %s now, so its runs in saves end", now.Name, script.Kind, now.Kind)
		case now.Kind == script.Kind:
			c.comparePlaces(saved, staysRunning || len(saved.Callees) > 0)
			if staysRunning {
				c.compareVariables(now.Name, &script.Locals, &now.Locals, c.image.Runs[i].Locals)
			}
		}
	}
	for i := len(c.scripts); i < len(c.image.Scripts); i++ {
		c.comparePlaces(&c.image.Scripts[i], true) // steps that were extracted
	}
	kept := setOf(c.image.Scripts, func(script Script) string { return script.Name })
	for _, script := range c.edited.Scripts.List {
		if script.Body == nil || kept[script.Name] {
			continue
		}
		index := c.outlines.of(c.edited, script)
		added = append(added, placeDeclaration("script", index, 0))
		for node := range index.outline {
			c.effects.noteAdded(index, node)
		}
	}
	c.warnOfMovedEffects()
	c.suggestRenames("", gone, added)
}

// mayWait reports whether a save can be made while a thread stands at a place, which may be nil, with none below it.
func mayWait(place *core.Place) bool {
	if place == nil || place.Spec == nil {
		return false
	}
	return verbs.For(place.Spec).Timing == verbs.Waits ||
		slices.ContainsFunc(place.Steps, func(step *core.Step) bool { return step.Call != nil && step.Call.Action.Waits })
}

// placeDeclaration describes a script, a state or a node by all that it says.
func placeDeclaration(kind string, index *scriptIndex, node int) declaration {
	place := index.places[node]
	d := declaration{kind: kind, name: place.Name, pos: place.Pos}
	if place.Text != "" {
		d.traits = append(d.traits, digest.Sum(0).Text(place.Text))
	}
	for _, inner := range index.outline[node+1 : index.outline.End(node)] {
		if inner.Words != 0 {
			d.traits = append(d.traits, inner.Meaning.Text(inner.Kind))
		}
	}
	return d
}

func (c *comparer) comparePlaces(saved *Script, staysRunning bool) {
	in, old := matchScript(saved, c.edited, &c.outlines, false), &scriptIndex{outline: saved.Outline, places: saved.places}
	name := in.script.Name
	if in.script.Kind == flow.KindGraph {
		c.compareWires(in)
	}
	if in.Same {
		return
	}
	var gone, added []declaration
	for node := 1; node < len(old.places); node++ {
		place, now := old.places[node], in.place(node)
		if now == nil && staysRunning {
			c.effects.noteGone(name, old, node)
		}
		switch {
		case place == nil:
		case in.Old.Outline[node].Name != "" && now == nil:
			c.warnOfGonePart(name, place)
			gone = append(gone, placeDeclaration(place.Kind, old, node))
			node = in.Old.End(node) - 1
		case now == nil && mayWait(place):
			c.warn(flow.CodePlaceGone, place.Pos, name, "%q is gone from %s; a save made there goes on after the last step that it had passed", place.Label(), name)
		case now == nil && c.remembers[place]:
			c.warn(flow.CodeValueDropped, place.Pos, name, "%q is gone from %s, so saves forget that it was seen", place.Label(), name)
		case now != nil && place.Spec != nil && staysRunning:
			c.compareStep(in, node, place, now)
		}
	}
	for node, place := range in.places {
		if in.Backward[node] == outline.None {
			c.effects.noteAdded(in.scriptIndex, node)
		}
		if in.New.Outline[node].Name != "" && in.Backward[node] == outline.None {
			added = append(added, placeDeclaration(place.Kind, in.scriptIndex, node))
		}
	}
	c.suggestRenames(name, gone, added)
}

func (c *comparer) warnOfGonePart(script string, place *core.Place) {
	if place.Kind == outline.GraphNode {
		c.warn(flow.CodePlaceGone, place.Pos, script, "the node %s is gone from %s, so saves lose what it remembered or waited for", place.Name, script)
	} else {
		c.warn(flow.CodePlaceGone, place.Pos, script, "the state %s is gone from %s; a save made in it goes to the machine's start", place.Name, script)
	}
}

func (c *comparer) compareStep(in *scriptMatch, node int, place, now *core.Place) {
	name := in.script.Name
	switch callee := calleeOf(place); {
	case in.Standing(node) != in.Forward[node]:
		c.warn(flow.CodePlaceAmbiguous, now.Pos, name, "%q may have moved here, or have been edited where it was; a save takes the second, and an id would settle it", place.Label())
	case in.script.Kind != flow.KindTree && in.script.Kind != flow.KindSequence && in.Forward[topPlace(in.Old, node)] != topPlace(in.New, in.Forward[node]):
		from := in.Old.Outline[topPlace(in.Old, node)]
		c.warn(flow.CodePlaceChanged, now.Pos, name, "%q has moved here from the %s %s; a save that had passed it there skips it once", now.Label(), from.Kind, from.Name)
	case in.Moved(node):
		c.warn(flow.CodePlaceChanged, now.Pos, name, "%q has changed its place among the steps of %s; a save made in between runs none of them twice, and may leave some out", now.Label(), name)
	case callee != calleeOf(now) && c.edited.Scripts.Find(callee) != nil:
		c.warn(flow.CodePlaceChanged, now.Pos, name, "this was %q; a save made there finishes %s, and does not run %s", place.Label(), callee, calleeOf(now))
	}
}

// calleeOf returns the name of the script that a step waits for, or "".
func calleeOf(place *core.Place) string {
	switch spec := place.Spec.(type) {
	case flow.Run:
		return string(spec.Script)
	case flow.Play:
		return string(spec.Script)
	case flow.Detour:
		return string(spec.Script)
	}
	return ""
}
