package trigger

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/core"
)

// The methods in this file make a Set the cinematics.State of the request that is being judged.

// cachedTag is the tag that was last looked up. One request asks for the same tag several times.
type cachedTag struct {
	text  string
	index int32
}

// InstigatorHas implements cinematics.State.
func (set *Set) InstigatorHas(tag string) bool {
	return set.hasTag(set.engine.Entity(set.origin.Instigator), tag)
}

// GameHas implements cinematics.State.
func (set *Set) GameHas(tag string) bool { return set.hasTag(set.engine.Game(), tag) }

func (set *Set) hasTag(entity *core.Entity, tag string) bool {
	if tag != set.lastTag.text {
		index, known := set.engine.Program.Tags.Index(tag)
		if !known {
			return false
		}
		set.lastTag = cachedTag{tag, index}
	}
	return entity != nil && set.engine.HasTag(entity, set.lastTag.index)
}

// IsSpent implements cinematics.State.
func (set *Set) IsSpent(c cinematics.Candidate) bool {
	return set.engine.Globals[set.spentSlots[c.Index]].Bool()
}

// IsCoolingDown implements cinematics.State.
func (set *Set) IsCoolingDown(c cinematics.Candidate) bool {
	return set.engine.Clocks[1] < set.engine.Globals[set.triggers[c.Index].readyAt.Slot].Int()
}

// Allows implements cinematics.State.
func (set *Set) Allows(c cinematics.Candidate) (holds bool) {
	e, t := set.engine, &set.triggers[c.Index]
	set.inContext(func() {
		holds = t.when.Holds(e)
		e.ReportFault(nil, t.place)
	})
	return holds
}
