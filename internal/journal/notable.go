package journal

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// MaxRepeats is how often a short list shows events of one EventGroup. If there are more, it shows only the latest.
const MaxRepeats = 5

// EventGroup is what the repeats of an event have in common. The footsteps of all characters are one group, and
// another marker of the same animation is another.
type EventGroup struct {
	event   *core.EventType
	sender  *core.Place
	name    flow.Value    // of the field called name, if there is one
	subject flow.EntityID // the named volume or interactable
	refused bool
}

// GroupOf returns the group of an entry that raises an event.
func (j *Journal) GroupOf(entry *Entry) EventGroup {
	group := EventGroup{event: entry.Event, sender: entry.Place, refused: entry.Refused()}
	for i, field := range entry.Event.Fields {
		if field.Name == "name" {
			group.name = j.Value(entry, i)
		}
	}
	switch core.Builtin(entry.Event.Index) {
	case core.VolumeEnter, core.VolumeExit, core.Interact:
		target := j.e.Entity(entry.Target)
		if target != nil && target.Name != "" {
			group.subject = entry.Target
		}
	}
	return group
}

// Notable reports whether an entry raises an event that belongs in a short list. Those that come in every tick
// do not, nor do the commonest built-in ones unless a script has acted on them.
func (entry *Entry) Notable() bool {
	if entry.Kind != core.NoteRaise || entry.Event.EveryTick {
		return false
	}
	switch builtin := core.Builtin(entry.Event.Index); builtin {
	case core.VolumeEnter, core.VolumeExit, core.Interact, core.InputPressed:
		return true
	case core.SequenceStarted, core.SequenceFinished:
		return entry.Self == 0 || entry.heard|entry.deferred != 0
	default:
		return builtin >= core.Builtins || entry.heard|entry.deferred != 0
	}
}
