package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// declaration is something named that only one of two projects has.
type declaration struct {
	kind, scope, name string // it can only be a rename of one with the same kind and scope
	section           string // where its `was` goes under `renamed`, if it goes there
	pos               flow.Pos
	traits            []digest.Sum // what it says, other than its name
}

// maxComparisons bounds the work of suggestRenames. So many pairs come from a rewrite, and not from a few renames.
const maxComparisons = 250_000

// suggestRenames warns of each added declaration that is much like one that has gone.
func (c *comparer) suggestRenames(script string, gone, added []declaration) {
	if len(gone)*len(added) > maxComparisons {
		return
	}
	for _, d := range slices.Concat(gone, added) {
		slices.Sort(d.traits)
	}
	for _, old := range gone {
		best, bestScore := -1, 0.0
		for i, candidate := range added {
			if score := renameScore(old, candidate); score > bestScore {
				best, bestScore = i, score
			}
		}
		if best >= 0 {
			now, where := added[best], ""
			if now.section != "" {
				where = " under `renamed: " + now.section + "`"
			}
			c.warn(flow.CodeLikelyRename, now.pos, script, "the %s %s looks like %s under a new name; if it is, give it `was: %[3]s`%s", now.kind, now.name, old.name, where)
			added = slices.Delete(added, best, best+1)
		}
	}
}

// renameScore is above 0 if two declarations have at least half their traits in common, or nearly the same name.
func renameScore(old, edited declaration) (score float64) {
	if old.kind != edited.kind || old.scope != edited.scope || old.name == "" {
		return 0
	}
	shared := 0
	for _, trait := range old.traits {
		if _, found := slices.BinarySearch(edited.traits, trait); found {
			shared++
		}
	}
	if most := max(len(old.traits), len(edited.traits)); 2*shared >= most {
		score = float64(shared+1) / float64(most+1)
	}
	if suggest.Hint(old.name, slices.Values([]string{edited.name})) != "" {
		score += 0.5
	}
	return score
}
