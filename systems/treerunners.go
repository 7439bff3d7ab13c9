package systems

import (
	"cmp"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/host"
)

// treeRunners follows the TreeRunner components: it starts and stops their scripts, and marks how each stands.
type treeRunners struct {
	entities    *entities
	filter      ecs.CachedFilter
	changesSeen uint64 // of the listener's

	started  []startedRunner   // by the index of the entity's id
	active   []flow.EntityID   // the entities that have a startedRunner
	due      []flow.EntityID   // memory for Start
	restored []host.TreeRunner // of a restored state, whose entities the game has yet to attach
}

// startedRunner is a TreeRunner whose script has been started.
type startedRunner struct {
	id      flow.EntityID
	tree    components.Text
	outcome *core.Outcome
	marked  flow.Status // which marker the entity has
}

func newTreeRunners(w *entities) *treeRunners {
	return &treeRunners{entities: w, filter: w.onStageWith(w.ids.treeRunner)}
}

func (r *treeRunners) component(id flow.EntityID) *components.TreeRunner {
	w := r.entities
	if entity, ok := w.Entity(id); ok {
		return (*components.TreeRunner)(w.world.Get(entity, w.ids.treeRunner))
	}
	return nil
}

// Start stops the scripts of the components that have been removed or edited, and starts those of the new ones.
func (r *treeRunners) Start() {
	w := r.entities
	changed := w.set.lifecycle.listener.catchUp(&r.changesSeen)
	if len(r.active) == 0 && len(r.restored) == 0 && !changed {
		return
	}
	r.applyRestored()
	unchanged := 0
	r.due = r.due[:0]
	query := w.world.Query(&r.filter)
	for query.Next() {
		id := (*components.Runner)(query.Get(w.ids.runner)).ID
		if r.isStarted(id, (*components.TreeRunner)(query.Get(w.ids.treeRunner))) {
			unchanged++
		} else {
			r.due = append(r.due, id)
		}
	}
	if unchanged < len(r.active) {
		r.dropUnless(func(id flow.EntityID) bool { return r.isStarted(id, r.component(id)) }, r.stop)
	}
	slices.Sort(r.due)
	for _, id := range r.due {
		if c := r.component(id); c != nil && w.host.Engine.Alive(id) && !r.isStarted(id, c) {
			r.launch(id, c)
		}
	}
}

func (r *treeRunners) isStarted(id flow.EntityID, c *components.TreeRunner) bool {
	known := dense.Get(r.started, core.Index(id))
	return c != nil && c.Started && known.id == id && known.tree == c.Tree
}

// dropUnless forgets the started runners that are not to be kept, oldest entity first, and calls end with each.
func (r *treeRunners) dropUnless(keep func(flow.EntityID) bool, end func(startedRunner)) {
	slices.Sort(r.active)
	r.active = slices.DeleteFunc(r.active, func(id flow.EntityID) bool {
		if keep(id) {
			return false
		}
		known := r.started[core.Index(id)]
		r.started[core.Index(id)] = startedRunner{}
		end(known)
		return true
	})
}

func (r *treeRunners) stop(known startedRunner) {
	// The scripts of an entity that has gone end with it, after they have heard of that.
	if !r.entities.Alive(known.id) {
		return
	}
	if known.outcome.Status == flow.Waiting {
		_ = r.entities.host.Engine.Command(core.Input{Op: core.OpStop, Run: known.outcome.Run}) // it has no error
	}
	r.mark(known.id, nil)
}

// launch starts a component's script or, if that runs on the entity already, follows that run.
func (r *treeRunners) launch(id flow.EntityID, c *components.TreeRunner) {
	h := r.entities.host
	c.Started = true
	tree, name := c.Tree, h.TextOf(host.Text(c.Tree))
	outcome := r.find(id, name)
	if outcome == nil {
		outcome = &core.Outcome{Status: flow.Failed}
		if err := h.Engine.Launch(name, id, nil, outcome); err != nil {
			d := core.AsDiagnostic(err)
			h.Engine.Reportf(flow.Error, d.Code, nil, nil, "the TreeRunner of %s: %s", h.Engine.Label(id), d.Message)
		}
	}
	r.follow(id, tree, outcome)
}

// find returns the outcome of a script that runs on an entity, or nil.
func (r *treeRunners) find(id flow.EntityID, name string) *core.Outcome {
	e := r.entities.host.Engine
	if script := e.Program.Scripts.Find(name); script != nil {
		if run := e.FindRun(script, e.Entity(id), core.AnyLevel); run != nil {
			return e.Outcome(run)
		}
	}
	return nil
}

func (r *treeRunners) follow(id flow.EntityID, tree components.Text, outcome *core.Outcome) {
	*dense.At(&r.started, core.Index(id)) = startedRunner{id, tree, outcome, outcome.Status}
	r.active = append(r.active, id)
	r.mark(id, outcome)
}

// Report marks the entities whose scripts have ended.
func (r *treeRunners) Report() {
	for _, id := range r.active {
		if known := &r.started[core.Index(id)]; known.marked != known.outcome.Status {
			known.marked = known.outcome.Status
			r.mark(id, known.outcome)
		}
	}
}

// mark gives an entity the marker of an outcome or, for nil, none.
func (r *treeRunners) mark(id flow.EntityID, outcome *core.Outcome) {
	w := r.entities
	entity, ok := w.Entity(id)
	if !ok {
		return
	}
	is := func(status flow.Status) bool { return outcome != nil && outcome.Status == status }
	w.require(entity, w.ids.running, is(flow.Waiting))
	w.require(entity, w.ids.succeeded, is(flow.Done))
	w.require(entity, w.ids.failed, is(flow.Failed) || is(flow.Cancelled))
}

// AppendSaved appends the components, with how their scripts stand.
func (r *treeRunners) AppendSaved(list []host.TreeRunner) []host.TreeRunner {
	w := r.entities
	list = append(list, r.restored...)
	query := w.world.Query(&r.filter)
	for query.Next() {
		id, c := (*components.Runner)(query.Get(w.ids.runner)).ID, (*components.TreeRunner)(query.Get(w.ids.treeRunner))
		saved := host.TreeRunner{ID: id, Script: w.host.TextOf(host.Text(c.Tree)), Started: r.isStarted(id, c)}
		if saved.Started {
			saved.Status = r.started[core.Index(id)].outcome.Status
		}
		list = append(list, saved)
	}
	return list
}

// Restore gives the entities the components that a state has for them, and takes away those that were started since.
func (r *treeRunners) Restore(saved []host.TreeRunner) {
	w := r.entities
	r.restored = append(r.restored[:0], saved...)
	clear(r.started)
	r.active = r.active[:0]
	r.changesSeen = 0 // a component may be due again, with no event to tell of that
	r.applyRestored()
	r.due = r.due[:0]
	query := w.world.Query(&r.filter)
	for query.Next() {
		id, c := (*components.Runner)(query.Get(w.ids.runner)).ID, (*components.TreeRunner)(query.Get(w.ids.treeRunner))
		if c.Started && !r.isStarted(id, c) {
			r.due = append(r.due, id)
		}
	}
	for _, id := range r.due {
		r.mark(id, nil)
		if entity, ok := w.Entity(id); ok {
			w.require(entity, w.ids.treeRunner, false)
		}
	}
}

// applyRestored writes the restored components of the entities that are in the world by now.
func (r *treeRunners) applyRestored() {
	w := r.entities
	r.restored = slices.DeleteFunc(r.restored, func(saved host.TreeRunner) bool {
		entity, ok := w.Entity(saved.ID)
		if !ok || !w.require(entity, w.ids.treeRunner, true) {
			return !w.host.IsMissing(saved.ID)
		}
		tree := components.Text(w.host.Text(saved.Script))
		*r.component(saved.ID) = components.TreeRunner{Tree: tree, Started: saved.Started}
		if !saved.Started {
			r.mark(saved.ID, nil)
			return true
		}
		outcome := &core.Outcome{Status: saved.Status}
		if saved.Status == flow.Waiting {
			// An edit may have deleted the script.
			outcome = cmp.Or(r.find(saved.ID, saved.Script), &core.Outcome{Status: flow.Cancelled})
		}
		r.follow(saved.ID, tree, outcome)
		return true
	})
}
