package outline

// Progress is how far the threads that share one block of a script have come in this pass through it.
// A pass is one round of each loop that they are in.
type Progress struct {
	tree   *Tree
	scope  int
	toward map[int]int // for each place that has a thread at or below it: the child on the way there, or None
	inside map[int]Inside
}

// Inside tells what has become of the places below the one at which a thread stands.
type Inside uint8

// The states of a place's inside.
const (
	Undecided Inside = iota // as with the options of a question that has no answer yet
	NotBegun                // the thread has yet to begin the place itself
	Finished
)

// NewProgress returns the progress of no threads within a place.
func NewProgress(tree *Tree, scope int) *Progress {
	return &Progress{tree: tree, scope: scope, toward: map[int]int{}, inside: map[int]Inside{}}
}

// Add notes a thread that has no other below it.
func (p *Progress) Add(place int, inside Inside) {
	p.inside[place] = inside
	for child := None; p.tree.Holds(p.scope, place); child, place = place, p.tree.Parent(place) {
		p.toward[place] = child
	}
}

// UnderWay reports whether a thread stands at a place, or below it.
func (p *Progress) UnderWay(place int) bool {
	_, found := p.toward[place]
	return found
}

// Passed reports whether a place has had its turn. That is so of both sides of an `if` that is over, since nothing
// tells which one ran.
func (p *Progress) Passed(place int) bool {
	parent, child := p.branchingOff(place)
	switch {
	case parent == None:
		return false
	case p.toward[parent] == None:
		return p.inside[parent] == Finished
	case SideBySide(p.tree.Kind(parent)):
		return true
	}
	return !Exclusive(p.tree.Kind(parent)) && child < p.toward[parent]
}

// Ahead reports whether a place may yet have its turn.
func (p *Progress) Ahead(place int) bool {
	parent, child := p.branchingOff(place)
	switch {
	case parent == None:
		return p.inside[place] == NotBegun
	case p.toward[parent] == None:
		return p.inside[parent] != Finished
	}
	kind := p.tree.Kind(parent)
	return !SideBySide(kind) && !Exclusive(kind) && child > p.toward[parent]
}

// branchingOff returns the nearest place above one that is under way, and its child that holds that one. Both are None
// for a place that is under way itself, or is outside the scope.
func (p *Progress) branchingOff(place int) (parent, child int) {
	for child = None; p.tree.Holds(p.scope, place); child, place = place, p.tree.Parent(place) {
		if !p.UnderWay(place) {
			continue
		}
		if child == None {
			break
		}
		return place, child
	}
	return None, None
}
