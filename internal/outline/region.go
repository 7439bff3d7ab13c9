package outline

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/digest"
)

// region is a part of an old script and the same part of the new one, each as a flat list of places in the order written.
type region struct {
	*Matching
	old, new []int
}

// pairAll goes from the surest evidence to the weakest. Each pass takes only places that are still free.
func (r region) pairAll(oldSums, newSums []digest.Sum) {
	r.pairIdenticalSubtrees(oldSums, newSums)

	// A place that only groups others says nothing to compare, and a key with steps only its time. They follow their children.
	steps := region{r.Matching, r.Old.withoutGroups(r.old), r.New.withoutGroups(r.new)}
	steps.pairUnique(r.gatedMeaning)
	steps.pairUnique(r.meaning)
	steps.pairNeighbours(r.equalScore)
	steps.alignGaps(r.equalScore)

	// What is left has moved, or was edited. A step with an effect is rather taken as moved, so that it cannot run twice.
	steps.pairLeftovers(func(kind string) bool { return !OnlyWaits(kind) })
	r.pairByChildren()
	steps.pairUnique(apartFromNumbers)
	steps.alignGaps(r.editedScore)
	steps.pairNeighbours(r.editedWaitScore)
	steps.pairLeftovers(OnlyWaits)
	r.pairByChildren()
	r.pairLeftovers(func(kind string) bool { return kind == Key })

	stayed := steps.anchors()
	for _, i := range steps.old {
		_, found := slices.BinarySearchFunc(stayed, i, func(a anchor, i int) int { return steps.old[a.old] - i })
		if !found && r.Forward[i] != None {
			r.moved[i] = true
		}
	}
}

func (t *Tree) withoutGroups(places []int) []int {
	return slices.DeleteFunc(slices.Clone(places), func(i int) bool {
		return t.Outline[i].Below > 0 && (t.Outline[i].Words == 0 || t.Kind(i) == Key)
	})
}

// apartFromNumbers finds a step whose amounts were tuned, and a key that has another time.
func apartFromNumbers(node *Node) digest.Sum {
	switch {
	case node.Gist != 0:
		return node.Gist
	case node.Numberless == 0 || node.Kind == Key || OnlyWaits(node.Kind) || onlyShows(node.Kind):
		return 0
	}
	return digest.Sum(node.Numberless).Text(node.Kind)
}

// uniqueBy maps each key to the one place that has it, or to None if several do. It passes over the key 0.
func uniqueBy(places []int, key func(int) digest.Sum) map[digest.Sum]int {
	unique := make(map[digest.Sum]int, len(places))
	for _, i := range places {
		k := key(i)
		if _, taken := unique[k]; taken || k == 0 {
			unique[k] = None
		} else {
			unique[k] = i
		}
	}
	return unique
}

// uniquePairs calls found, in the old order, for each old and new place that have a key which no other has.
func (r region) uniquePairs(oldKey, newKey func(int) digest.Sum, found func(i, j int)) {
	old, edited := uniqueBy(free(r.old, r.Forward), oldKey), uniqueBy(free(r.new, r.Backward), newKey)
	for _, i := range r.old {
		if r.Forward[i] != None {
			continue
		}
		key := oldKey(i)
		j, there := edited[key]
		if there && j != None && old[key] == i && r.Backward[j] == None && r.Old.Kind(i) == r.New.Kind(j) {
			found(i, j)
		}
	}
}

func free(places, partners []int) []int {
	return slices.DeleteFunc(slices.Clone(places), func(i int) bool { return partners[i] != None })
}

func (r region) pairUnique(key func(*Node) digest.Sum) {
	r.uniquePairs(
		func(i int) digest.Sum { return key(&r.Old.Outline[i]) },
		func(j int) digest.Sum { return key(&r.New.Outline[j]) },
		r.pair)
}

// pairIdenticalSubtrees pairs whole blocks that have no twin, which settles the twins inside them.
func (r region) pairIdenticalSubtrees(oldSums, newSums []digest.Sum) {
	r.uniquePairs(func(i int) digest.Sum { return oldSums[i] }, func(j int) digest.Sum { return newSums[j] }, func(i, j int) {
		// A group of one step is no more than that step, and may be the `then` of quite another `if`.
		if r.Old.Outline[i].Words == 0 && r.Old.Outline[i].Below < 2 {
			return
		}
		for n := range min(r.Old.Outline[i].Below, r.New.Outline[j].Below) + 1 {
			if r.bothFree(i+n, j+n) && r.Old.Kind(i+n) == r.New.Kind(j+n) {
				r.pair(i+n, j+n)
			}
		}
	})
}

// pairLeftovers pairs free places of the same meaning, wherever they are, the first with the first.
func (r region) pairLeftovers(wanted func(kind string) bool) {
	waiting := map[digest.Sum][]int{}
	for _, j := range free(r.new, r.Backward) {
		key := r.meaning(&r.New.Outline[j])
		waiting[key] = append(waiting[key], j)
	}
	for _, i := range free(r.old, r.Forward) {
		key := r.meaning(&r.Old.Outline[i])
		if len(waiting[key]) > 0 && wanted(r.Old.Kind(i)) {
			r.pair(i, waiting[key][0])
			waiting[key] = waiting[key][1:]
		}
	}
}

// pairByChildren pairs each free place with the free one of its kind that holds most of its children now.
func (r region) pairByChildren() {
	for _, i := range slices.Backward(free(r.old, r.Forward)) {
		if r.Old.Outline[i].Below == 0 {
			continue
		}
		votes, best := map[int]int{}, None
		for child := i + 1; child < r.Old.End(i); child++ {
			if _, stayedInRegion := slices.BinarySearch(r.new, r.Forward[child]); !stayedInRegion {
				continue
			}
			holder := r.freeHolder(r.Forward[child], r.Old.Kind(i))
			if holder != None {
				votes[holder]++
			}
			if votes[holder] > votes[best] {
				best = holder
			}
			child = r.Old.End(child) - 1 // what it holds has voted for it
		}
		if best != None {
			r.pair(i, best)
		}
	}
}

// freeHolder returns the nearest free place of a kind above a new place, or None.
func (r region) freeHolder(j int, kind string) int {
	for j = r.New.Parent(j); j > 0 && r.New.Outline[j].Name == ""; j = r.New.Parent(j) {
		if r.Backward[j] == None && r.New.Kind(j) == kind {
			return j
		}
	}
	return None
}

// pairGroups pairs the groups, such as `then` or a state's `run`, whose steps were all replaced.
func (r region) pairGroups(root int) {
	isGroup := func(node *Node) bool { return node.Words == 0 && node.Kind != List }
	for _, parent := range append([]int{root}, r.old...) {
		if r.Forward[parent] == None || r.Old.Outline[parent].Below == 0 {
			continue
		}
		children := region{r.Matching, slices.Collect(r.Old.Children(parent)), slices.Collect(r.New.Children(r.Forward[parent]))}
		children.pairUnique(func(node *Node) digest.Sum {
			if !isGroup(node) {
				return 0
			}
			return digest.Sum(0).Text(node.Kind)
		})
	}
}
