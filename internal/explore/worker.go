package explore

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore/play"
	"github.com/stagecraft/stagecraft/stage"
)

// worker expands states on a stage of its own. It only reads the search, which does not change meanwhile.
type worker struct {
	game   *play.Game
	search *search
	start  stage.Snapshot
	cache  snapshotCache
	path   []int32
	// How many moves were made again, how many tried, and how many states expanded, since the cache could last grow.
	replayed, tried, expanded int

	// The results of the last batch.
	done       []expansion
	edges      []edge
	fresh      []node // one for each edge whose state was unknown
	faults     []workerFault
	guesses    []string
	timersRace bool
	needs      play.Needs
	err        error
}

// unknown is where an edge leads whose state was not in the graph when the batch began.
const unknown = -1

type expansion struct{ node, first, end int32 }

type workerFault struct {
	flow.Diagnostic
	from, edge int32
}

// hire makes workers until there are so many.
func (x *explorer) hire(count int) error {
	for len(x.workers) < count {
		s, err := x.NewStage(false)
		if err != nil {
			return err
		}
		w := &worker{game: play.New(s), cache: snapshotCache{limit: minCached}}
		if err := s.Base.Snapshot(&w.start); err != nil {
			return err
		}
		if x.tracing {
			w.game.Parts().OpenJournal()
		}
		x.workers = append(x.workers, w)
	}
	return nil
}

func (w *worker) begin(s *search) {
	w.search = s
	w.game.SetRules(s.rules)
	w.cache.clear()
}

// expand tries every move from some states, until the time is up.
func (w *worker) expand(batch []int32) {
	w.done, w.edges, w.fresh, w.faults = w.done[:0], w.edges[:0], w.fresh[:0], w.faults[:0]
	w.guesses, w.timersRace, w.needs = nil, false, play.Needs{}
	for _, n := range batch {
		if n != 0 && w.search.past(w.search.deadline) {
			return
		}
		if interrupt := w.search.Interrupt; interrupt != nil {
			if w.err = interrupt(); w.err != nil {
				return
			}
		}
		first := int32(len(w.edges))
		state, err := w.load(n)
		var needs play.Needs
		if err == nil {
			needs, err = w.game.Expand(state, func(o *play.Outcome) bool { w.add(n, o); return true })
		}
		if w.err = err; err != nil {
			return
		}
		w.needs.Scripts, w.needs.Templates = append(w.needs.Scripts, needs.Scripts...), append(w.needs.Templates, needs.Templates...)
		w.done = append(w.done, expansion{n, first, int32(len(w.edges))})
	}
}

func (w *worker) add(from int32, o *play.Outcome) {
	w.tried++
	to, known := w.search.seen[o.Key]
	if !known {
		to, w.fresh = unknown, append(w.fresh, node{key: o.Key, move: o.Move, parent: from, locker: o.Locker})
	}
	for _, d := range o.Faults {
		if !slices.ContainsFunc(w.faults, func(known workerFault) bool { return sameFault(known.Diagnostic, d) }) {
			w.faults = append(w.faults, workerFault{d, from, int32(len(w.edges))})
		}
	}
	if o.Guess != "" && !slices.Contains(w.guesses, o.Guess) {
		w.guesses = append(w.guesses, o.Guess)
	}
	w.timersRace = w.timersRace || o.TimersRace
	w.edges = append(w.edges, edge{marks: o.Marks, to: to, name: nameOf(&o.Move)})
}

func nameOf(m *play.Move) uint32 {
	if m.Kind.Passive() {
		return m.Name() | 1
	}
	return m.Name() &^ 1
}

// load puts the stage in a state, by making the moves from its nearest ancestor that has a snapshot. It returns a
// snapshot of that state, which lasts until the next call.
func (w *worker) load(n int32) (*stage.Snapshot, error) {
	nodes, state := w.search.nodes, &w.start
	w.path = w.path[:0]
	for ; n != 0; n = nodes[n].parent {
		if cached := w.cache.find(n); cached != nil {
			state = cached
			break
		}
		w.path = append(w.path, n)
	}
	if err := w.game.Rewind(state); err != nil {
		return nil, err
	}
	w.growCache()
	for left, n := range slices.Backward(w.path) {
		w.game.Perform(nodes[n].move)
		// The last few are kept for their other children, and a few further up for their cousins.
		if left < 4 || left&(left-1) == 0 {
			state = w.cache.add(n)
			if err := w.game.Base.Snapshot(state); err != nil {
				return nil, err
			}
		}
	}
	return state, nil
}

const (
	minCached = 32
	// snapshotBase is about what a snapshot takes besides the scripts' state.
	snapshotBase = 16 << 10
)

// growCache doubles the cache if most of the work goes into finding states again, as it does in a deep and wide graph.
// The workers' caches may take a quarter of the memory.
func (w *worker) growCache() {
	w.replayed, w.expanded = w.replayed+len(w.path), w.expanded+1
	if w.expanded < w.cache.limit {
		return
	}
	size := int64(w.game.Parts().Engine.Bytes() + snapshotBase)
	if w.replayed > w.tried && 2*int64(w.cache.limit)*size <= w.search.Memory/4/int64(w.search.Workers) {
		w.cache.limit *= 2
	}
	w.replayed, w.tried, w.expanded = 0, 0, 0
}

// snapshotCache keeps the snapshots that were used lately. When it is full, it passes over those that have been used
// since it last came by, and reuses the first that has not.
type snapshotCache struct {
	limit   int
	entries []*cachedSnapshot
	byNode  map[int32]*cachedSnapshot
	hand    int
}

type cachedSnapshot struct {
	stage.Snapshot
	node int32
	used bool
}

func (c *snapshotCache) clear() {
	c.byNode = map[int32]*cachedSnapshot{}
	for _, entry := range c.entries {
		entry.node, entry.used = 0, false
	}
}

func (c *snapshotCache) find(node int32) *stage.Snapshot {
	entry := c.byNode[node]
	if entry == nil {
		return nil
	}
	entry.used = true
	return &entry.Snapshot
}

// add returns the snapshot to fill for a node.
func (c *snapshotCache) add(node int32) *stage.Snapshot {
	if len(c.entries) < c.limit {
		c.entries, c.hand = append(c.entries, &cachedSnapshot{}), len(c.entries)
	}
	for c.entries[c.hand].used {
		c.entries[c.hand].used = false
		c.hand = (c.hand + 1) % len(c.entries)
	}
	entry := c.entries[c.hand]
	delete(c.byNode, entry.node)
	entry.node, entry.used, c.byNode[node] = node, true, entry
	return &entry.Snapshot
}
