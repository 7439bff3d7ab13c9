package check

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// sharedQuests warns of a quest that several entities list as if each had its own: two of one level, or those of a
// prefab that is only spawned.
func (c *checker) sharedQuests() {
	type questInLevel struct {
		quest *core.Script
		level int32
	}
	placed, inPrefab, shared := map[questInLevel]bool{}, map[*core.Script]bool{}, map[*core.Script]bool{}
	for _, t := range c.program.Templates {
		for _, script := range t.Scripts {
			switch key := (questInLevel{script, t.Level}); {
			case script.QuestResult == nil:
			case !t.Declared:
				inPrefab[script] = true
			case placed[key]:
				shared[script] = true
			default:
				placed[key] = true
			}
		}
	}
	for key := range placed {
		delete(inPrefab, key.quest)
	}
	for _, script := range c.index.Linked.Authored() {
		if shared[script] || inPrefab[script] {
			c.warn(flow.CodeSharedQuest, script.Place.Pos, script.Name, "the quest %s belongs to the whole game, so only the first entity "+
				"that lists it starts it; for a machine on each entity, leave out quest and journal; for one quest, launch it from a step", script.Name)
		}
	}
}
