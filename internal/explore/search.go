package explore

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore/play"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
)

// search builds the graph of the states of one slice. Workers expand a batch of states side by side, and their results
// are merged in the batch's order, so the graph is the same for any number of them.
type search struct {
	*explorer
	subject   string
	rules     play.Rules
	slice     *relevance.Slice
	deadline  time.Time
	maxStates int         // 0 for no limit but the memory's
	enough    func() bool // may be nil

	nodes []node // the first is the game before its first tick
	edges []edge
	seen  map[play.Key]int32

	sightings  []sighting
	guesses    []string
	timersRace bool
	grown      bool   // the slice has grown, so the graph is void
	cutShort   string // why states are left unexpanded, or ""
}

// node is a state. It keeps no snapshot: a worker makes its move again from its parent's state.
type node struct {
	key            play.Key
	move           play.Move
	parent, locker int32
	first, end     int32 // its edges
	expanded       bool
}

// edge is one outcome of a move.
type edge struct {
	marks play.Marks
	to    int32
	name  uint32 // the move's, with the lowest bit set if it is passive
}

func (e edge) isPassive() bool { return e.name&1 != 0 }

// sighting is the first move on which a fault was reported.
type sighting struct {
	flow.Diagnostic
	step
}

// step is an edge with the node that it leaves.
type step struct {
	from int32
	edge
}

const (
	batchSize = 1024
	// A search that has this many states, or has used a quarter of its time, also dives.
	diveFrom   = 100_000
	diveLength = 256
	// The graph's tables double as they grow, and the verdicts need the edges backwards too.
	bytesPerNode, bytesPerEdge = 400, 48
)

func (s *search) run() error {
	s.nodes, s.seen = []node{{parent: -1}}, map[play.Key]int32{}
	for _, w := range s.workers {
		w.begin(s)
	}
	hurryAt := time.Now().Add(time.Until(s.deadline) / 4)
	random := rand.New(rand.NewPCG(1, 2))
	var batch, stack []int32
	for next := 0; ; {
		for batch = batch[:0]; next < len(s.nodes) && len(batch) < batchSize; next++ {
			if !s.nodes[next].expanded {
				batch = append(batch, int32(next))
			}
		}
		if len(batch) == 0 {
			return nil
		}
		if err := s.expand(batch); err != nil {
			return err
		}
		if len(s.nodes) > diveFrom || time.Now().After(hurryAt) {
			var err error
			if stack, err = s.dive(stack, next, len(batch), random); err != nil {
				return err
			}
		}
		if s.mustStop() {
			return nil
		}
	}
}

// mustStop reports whether the search is void, has its answer, or has used up a budget.
func (s *search) mustStop() bool {
	if s.Progress != nil {
		s.Progress(s.subject, s.states+len(s.nodes))
	}
	switch {
	case s.grown:
		return true
	case s.enough != nil && s.enough():
		s.cutShort = "has its answer"
	case s.stopped():
		s.cutShort = "was stopped"
	case time.Now().After(s.deadline):
		s.cutShort = fmt.Sprintf("ran out of time (%s in all)", s.Timeout)
	case int64(len(s.nodes))*bytesPerNode+int64(len(s.edges))*bytesPerEdge > s.Memory*3/4 || s.maxStates > 0 && len(s.nodes) > s.maxStates:
		s.cutShort = "ran out of memory"
	default:
		return false
	}
	if !slices.ContainsFunc(s.nodes, func(n node) bool { return !n.expanded }) {
		s.cutShort = ""
	}
	return true
}

// dive expands states depth first, in a random order, so that a search which may not finish has seen more than the first
// few moves. Going on with the last dive closes off dead ends, which proves them locks. Now and then it starts afresh.
func (s *search) dive(stack []int32, frontier, steps int, random *rand.Rand) ([]int32, error) {
	if random.IntN(4) == 0 {
		stack = stack[:0]
	}
	for range min(max(steps, 16), diveLength) {
		if len(stack) == 0 && frontier < len(s.nodes) {
			stack = append(stack, int32(frontier+random.IntN(len(s.nodes)-frontier)))
		}
		if len(stack) == 0 || s.grown {
			break
		}
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if s.nodes[top].expanded {
			continue
		}
		if err := s.expand([]int32{top}); err != nil {
			return nil, err
		}
		base := len(stack)
		for _, e := range s.edgesOf(top) {
			if !s.nodes[e.to].expanded {
				stack = append(stack, e.to)
			}
		}
		added := stack[base:]
		random.Shuffle(len(added), func(i, j int) { added[i], added[j] = added[j], added[i] })
	}
	return stack, nil
}

// minShare is the least number of states for which another worker is worth waking.
const minShare = 16

// expand adds the edges of some states, and the states that those lead to.
func (s *search) expand(batch []int32) error {
	count := min(s.Workers, max(len(batch)/minShare, 1))
	known := len(s.workers)
	if err := s.hire(count); err != nil {
		return err
	}
	for _, w := range s.workers[known:] {
		w.begin(s)
	}
	// Neighbours in a batch have the same ancestors, whose snapshots a worker then has at hand.
	share := func(i int) []int32 { return batch[len(batch)*i/count : len(batch)*(i+1)/count] }
	var group sync.WaitGroup
	for i := 1; i < count; i++ {
		group.Go(func() { s.workers[i].expand(share(i)) })
	}
	s.workers[0].expand(share(0))
	group.Wait()
	for _, w := range s.workers[:count] {
		if w.err != nil {
			return w.err
		}
		s.merge(w)
	}
	return nil
}

func (s *search) merge(w *worker) {
	base, fresh := int32(len(s.edges)), w.fresh
	for _, done := range w.done {
		n := &s.nodes[done.node]
		n.first, n.end, n.expanded = base+done.first, base+done.end, true
	}
	for _, e := range w.edges {
		if e.to == unknown {
			to, known := s.seen[fresh[0].key]
			if !known {
				to = int32(len(s.nodes))
				s.seen[fresh[0].key], s.nodes = to, append(s.nodes, fresh[0])
			}
			e.to, fresh = to, fresh[1:]
		}
		s.edges = append(s.edges, e)
	}
	for _, fault := range w.faults {
		if !slices.ContainsFunc(s.sightings, func(known sighting) bool { return sameFault(known.Diagnostic, fault.Diagnostic) }) {
			s.sightings = append(s.sightings, sighting{fault.Diagnostic, step{fault.from, s.edges[base+fault.edge]}})
		}
	}
	for _, guess := range w.guesses {
		if !slices.Contains(s.guesses, guess) {
			s.guesses = append(s.guesses, guess)
		}
	}
	s.timersRace = s.timersRace || w.timersRace
	for _, script := range w.needs.Scripts {
		s.grown = s.slice.Add(s.model.Script(script)) || s.grown
	}
	for _, template := range w.needs.Templates {
		s.grown = s.slice.Add(s.model.Entity(template)) || s.grown
	}
}

func sameFault(a, b flow.Diagnostic) bool {
	return a.Pos == b.Pos && a.Code == b.Code && a.Script == b.Script
}

func (s *search) edgesOf(n int32) []edge { return s.edges[s.nodes[n].first:s.nodes[n].end] }

// doubts lists why the graph may lack some edges of the states that it has expanded.
func (s *search) doubts() []string {
	doubts := slices.Sorted(slices.Values(s.guesses))
	if s.timersRace {
		doubts = append(doubts, "several timers run at once, and can meet in too many orders to try them all")
	}
	return doubts
}
