package conversation

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// group is a compiled Group.
type group struct {
	members  []member
	saliency flow.Saliency
}

type member struct {
	when  *expr.Condition
	once  bool
	score int
	seen  *core.Variable // how often it has been picked
	block *core.Block
}

// CompileGroup compiles a Group.
func CompileGroup(b *tree.Builder, s Group) tree.Fragment {
	whole, _ := compileGroup(b, s.Members)
	return whole
}

// CompileNodeGroup compiles a NodeGroup.
func CompileNodeGroup(b *tree.Builder, s NodeGroup) tree.Fragment {
	whole, g := compileGroup(b, s.Members)
	b.Place.Script.HasContent = func(e *engine) bool {
		return slices.ContainsFunc(g.members, func(m member) bool { return m.eligible(e) })
	}
	return whole
}

func compileGroup(b *tree.Builder, members []Member) (tree.Fragment, *group) {
	g := &group{saliency: b.Program.Settings.Saliency}
	whole := b.Leaf("", g.run)
	for _, spec := range members {
		inner := b.At(b.Place.Add("member", "", spec.Source.Start()))
		inner.Place.Text = spec.String()
		g.members = append(g.members, member{
			when: inner.Condition(spec.When, spec.Source), once: spec.Once, score: spec.Score,
			seen: inner.Remember("seen", flow.TypeInt), block: inner.Branch(spec.Do),
		})
	}
	return whole, g
}

func (m *member) views(e *engine) int64 { return e.Globals[m.seen.Slot].Int() }

func (m *member) eligible(e *engine) bool { return (!m.once || m.views(e) == 0) && m.when.Holds(e) }

func (g *group) run(e *engine, t *thread) flow.Status {
	picked := g.pick(e)
	if e.Faulted() {
		return flow.Failed
	}
	if picked == nil {
		return flow.Done
	}
	if picked.once || g.countsViews() {
		e.Store(t, picked.seen, flow.Int(picked.views(e)+1))
		g.lowerViews(e, t)
	}
	return e.Fork(t, picked.block)
}

func (g *group) countsViews() bool {
	return g.saliency != flow.SaliencyFirst && g.saliency != flow.SaliencyBest
}

// pick returns the member to run, or nil. It makes one draw, among the members that are equally good, so that a
// search can follow each of them.
func (g *group) pick(e *engine) *member {
	var room [16]*member
	best := room[:0]
	for i := 0; i < len(g.members) && !e.Faulted(); i++ {
		m := &g.members[i]
		switch {
		case !m.eligible(e):
		case g.saliency == flow.SaliencyFirst:
			return m
		case len(best) == 0 || g.compare(e, m, best[0]) > 0:
			best = append(best[:0], m)
		case g.compare(e, m, best[0]) == 0:
			best = append(best, m)
		}
	}
	if len(best) == 0 || e.Faulted() {
		return nil
	}
	if len(best) > 1 && g.saliency == flow.SaliencyRandomBestLeastRecentlySeen {
		return best[e.RandomBelow(uint64(len(best)))]
	}
	return best[0]
}

// compare is positive if a is the better member: the one seen less often, and then the one with the higher score.
func (g *group) compare(e *engine, a, b *member) int {
	if g.countsViews() && a.views(e) != b.views(e) {
		return cmp.Compare(b.views(e), a.views(e))
	}
	return cmp.Compare(a.score, b.score)
}

// lowerViews takes one from each count when all members have been seen. Only their differences matter, and this way a
// group that has gone round is in the same state as before, and a line that a patch adds has little to catch up.
func (g *group) lowerViews(e *engine, t *thread) {
	if slices.ContainsFunc(g.members, func(m member) bool { return m.views(e) == 0 }) {
		return
	}
	for i := range g.members {
		switch m := &g.members[i]; {
		case m.once:
		case m.views(e) == 1:
			e.Store(t, m.seen, flow.Value{})
		default:
			e.Store(t, m.seen, flow.Int(m.views(e)-1))
		}
	}
}

// CompileOnce compiles a Once.
func CompileOnce(b *tree.Builder, s Once) tree.Fragment {
	var cond *expr.Condition
	if s.If != "" {
		cond = b.Condition([]flow.Expr{s.If}, b.Source)
	}
	seen := b.Remember("seen", flow.TypeBool)
	return b.Either(s.Do, s.Else, func(e *engine, t *thread) flow.Status {
		if e.Slot(t, seen).Bool() || !cond.Holds(e) {
			return flow.Failed
		}
		e.Store(t, seen, flow.Bool(true))
		return flow.Done
	})
}
