package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// divergingReplays warns of the triggers that replay playback refuses although their sequence changes script state.
func (c *checker) divergingReplays() {
	if !slices.ContainsFunc(c.Triggers, func(t cinematics.Trigger) bool { return t.ReplayUnsafe }) {
		return
	}
	changes := c.lastingChanges()
	for _, t := range c.Triggers {
		if !t.ReplayUnsafe {
			continue
		}
		if change := changes.of(c.program.Scripts.Find(t.Sequence)); change != "" {
			c.warn(flow.CodeReplayDiverges, t.Source.At("replay_safe").Head(), "",
				"replay playback refuses the trigger %q, so it goes on without this change to script state: %s", t.ID, change)
		}
	}
}

// changes describes, for each script that has been looked at, one change of its that outlasts it, or is "".
type changes map[*core.Script]string

// of returns a change that a sequence or one of its parts makes, or "".
func (found changes) of(sequence *core.Script) string {
	if change, known := found[sequence]; known {
		return change
	}
	found[sequence] = ""
	for _, part := range sequence.Calls {
		found[sequence] = cmp.Or(found[sequence], found.of(part.To))
	}
	return found[sequence]
}

// lastingChanges finds the changes that scripts make by their own steps and tracks.
func (c *checker) lastingChanges() changes {
	found := changes{}
	note := func(place *core.Place, what string) {
		found[place.Script] = cmp.Or(found[place.Script], strings.TrimSuffix(place.Script.Name+" "+what+" at "+place.Pos.String(), " at "))
	}
	restored := c.restoredProperties()
	for _, kind := range []symbol.Kind{symbol.Variable, symbol.EntityVariable} {
		for use := range c.uses(kind, symbol.Set, symbol.Clear) {
			switch {
			case use.Owner != "": // a script's own variable ends with it
			case use.Place.Spec != nil:
				note(use.Place, "sets "+use.Text)
			case !restored[[2]string{use.Script(), use.Place.Text}]:
				note(use.Place, "animates "+use.Place.Text)
			}
		}
	}
	for place := range c.steps {
		// A playback only controls what is shown, and a replay has its own record of where entities are.
		if _, isPlayback := place.Spec.(cinematics.Playback); !isPlayback &&
			verbs.For(place.Spec).Changes&verbs.ScriptState&^(verbs.Variables|verbs.Motion) != 0 {
			note(place, "has the step `"+place.Label()+"`")
		}
	}
	return found
}

// restoredProperties returns each sequence and property for which a track puts the old value back.
func (c *checker) restoredProperties() map[[2]string]bool {
	restored := map[[2]string]bool{}
	for _, sequence := range c.Sequences {
		for _, track := range sequence.Tracks {
			if pointer, isPointer := track.(*cinematics.PropertyTrack); isPointer && pointer != nil {
				track = *pointer
			}
			if property, isProperty := track.(cinematics.PropertyTrack); isProperty && property.Restore {
				restored[[2]string{sequence.Name, property.Property}] = true
			}
		}
	}
	return restored
}
