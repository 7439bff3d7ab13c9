package core

import "github.com/stagecraft/stagecraft/internal/dense"

// populationLimit returns how many entities of one prefab scripts may make, and how many chains of one graph may wait.
func (lim *limiter) populationLimit() int { return max(250_000, lim.Program.Settings.MaxEventCount/4) }

// prefabCounts counts the entities of each template. It is a cache, which is only filled once a game has more entities
// in all than the limit for one prefab.
type prefabCounts struct {
	counts []int32 // nil until it is taken
	epoch  uint32
	cut    map[*Template]int64 // the last tick in which its spawns were cut
}

// count keeps the counts up to date as an entity comes or goes, if they have been filled.
func (c *prefabCounts) count(entity *Entity, by int32) {
	if c.counts != nil {
		*dense.At(&c.counts, entity.Template) += by
	}
}

// countOfPrefab returns how many entities of a template exist.
func (lim *limiter) countOfPrefab(template *Template) int {
	c := &lim.prefabCounts
	if c.counts == nil || c.epoch != lim.Epoch {
		*c = prefabCounts{counts: []int32{}, epoch: lim.Epoch, cut: map[*Template]int64{}}
		for entity := range lim.Entities.All() {
			if entity.ID != 0 {
				c.count(entity, 1)
			}
		}
	}
	return int(dense.Get(c.counts, template.Index))
}
