package core

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// takeSorted empties a list of entities into the engine's own, oldest first.
func (e *Engine) takeSorted(list *[]flow.EntityID) []flow.EntityID {
	e.lifecycle, *list = *list, e.lifecycle[:0]
	slices.Sort(e.lifecycle)
	return e.lifecycle
}

// bury ends the dying entities. Those that die meanwhile wait for the next tick.
func (e *Engine) bury() {
	if len(e.Removing) == 0 {
		return
	}
	dying := e.takeSorted(&e.Removing)
	for _, id := range dying {
		e.Entity(id).Flags &^= EntityUnstarted
		e.part(id, &e.Inside, Left, SensedExit)
		e.part(id, &e.Inside, Right, SensedExit)
	}
	for _, id := range dying {
		e.part(id, &e.Touching, Left, SensedPart)
		e.part(id, &e.Touching, Right, SensedPart)
	}
	e.drainParting()
	for _, id := range dying {
		cause := "removed"
		if e.Entity(id).Flags&EntityUnloading != 0 {
			cause = "unloaded"
		}
		e.Raise(nil, e.Builtin(EntityUnspawned), id, 0, flow.Text(cause))
	}
	e.drainParting()
	for _, id := range dying {
		e.stopRuns(e.Entity(id), AnyLevel)
	}
	e.drainParting()
	for _, id := range dying {
		e.remember(e.Entity(id))
	}
	for _, id := range dying {
		e.World.Destroy(id)
		e.FreeEntity(e.Entity(id))
	}
	e.Drain()
}

// part ends an entity's pairs in a relation, in the order of the other parties.
func (e *Engine) part(id flow.EntityID, pairs *Relation, side Side, kind SensedKind) {
	base := len(e.Scratch)
	for _, other := range pairs.From(side, Index(id)) {
		e.Push(flow.Ref(e.Entities.At(other).ID))
	}
	SortEntities(e.Scratch[base:])
	for _, other := range e.Scratch[base:] {
		pair := [2]flow.EntityID{other.Entity(), other.Entity()}
		pair[side] = id
		e.sense(Sensed{Kind: kind, A: pair[Left], B: pair[Right]})
	}
	e.Scratch = e.Scratch[:base]
}

// stopRuns stops the runs of an entity, which then takes no more, or the Game's in one level.
func (e *Engine) stopRuns(entity *Entity, level int32) {
	if entity.ID != 0 {
		entity.Flags |= entityClosed
	}
	base := len(e.Scratch)
	for run := range e.RunsOn(entity) {
		if level == AnyLevel || run.Level == level {
			e.Push(flow.Int(int64(run.ID)))
		}
	}
	for i, end := base, len(e.Scratch); i < end; i++ {
		run := e.Run(RunID(e.Scratch[i].Int()))
		if run == nil || run.Self != entity.ID {
			continue
		}
		if root := e.Threads.At(run.Root); entity.ID != 0 && root.Parent == 0 && e.ScriptOf(run).Survives {
			e.disown(root, entity.ID)
		} else {
			e.NewCause()
			e.Stop(run)
		}
	}
	e.Scratch = e.Scratch[:base]
	e.NewCause()
}

// Closed reports whether an entity, or for nil a level, is on its way out and takes no new run.
func (e *Engine) Closed(on *Entity, level int32) bool {
	if on != nil {
		return on.Flags&entityClosed != 0 || !e.Levels[on.Level].Loaded
	}
	return !e.Levels[level].Loaded
}

// FreeEntity frees the record of an entity that has no runs, and all that hangs on it, raising no event.
func (e *Engine) FreeEntity(entity *Entity) {
	index := Index(entity.ID)
	e.dropTags(entity)
	for edge, slot := range e.Vars.From(Left, index) {
		e.Slots.Free(e.Vars.At(edge).N, 1)
		e.Vars.Remove(edge)
		if topic := e.Program.EntityVars.List[slot].Topic; topic != 0 {
			e.Changed(topic, entity.ID)
		}
	}
	e.Changed(TopicEntity, entity.ID)
	e.Changed(TopicInside, entity.ID)
	e.Watches.Clear(Right, entityList(entity.ID))
	e.EachQueue.Clear(Right, index)
	for _, side := range [...]Side{Left, Right} {
		e.Inside.Clear(side, index)
		e.Touching.Clear(side, index)
	}
	if e.placedAs(e.TemplateOf(entity)) == entity.ID {
		e.setPlaced(entity, 0)
	}
	if entity.Flags&EntityOwnsName != 0 {
		delete(e.names, entity.Name)
		e.bearerChanged(entity.Name)
	}
	e.census.count(entity, -1)
	e.Entities.Free(index, entity)
}

// startNewborn starts the scripts of new entities. Those that are made meanwhile wait for the next tick.
func (e *Engine) startNewborn(newborn []flow.EntityID) {
	for _, id := range newborn {
		entity := e.Entity(id)
		if entity == nil {
			continue
		}
		entity.Flags &^= EntityUnstarted
		template := e.TemplateOf(entity)
		e.linkReferences(entity)
		for _, script := range template.Scripts {
			e.startDeclared(script, entity, 0)
		}
	}
	for _, id := range newborn {
		if e.Entity(id) != nil {
			e.Raise(nil, e.Builtin(EntitySpawned), id, 0, flow.Text("spawned"))
		}
	}
}

// linkReferences sets an entity's variables that name entities which were made after it.
func (e *Engine) linkReferences(entity *Entity) {
	for _, preset := range e.TemplateOf(entity).Vars {
		if preset.Variable.Type == flow.TypeEntity && e.Vars.Find(Index(entity.ID), preset.Variable.Slot) == 0 {
			if value := e.Resolve(entity.Level, flow.TypeEntity, preset.Value); value.Type() != flow.TypeNone {
				e.SetEntityVar(entity, preset.Variable, value)
			}
		}
	}
}

// startDeclared starts a script that a level or an entity lists, unless it runs there already.
func (e *Engine) startDeclared(script *Script, on *Entity, level int32) {
	if root := e.declaredRun(script, on, level); root != nil {
		e.StartThread(root)
	}
	e.NewCause()
}

// declaredRun makes that run, or returns nil. An entity's variables give the inputs of the same names.
func (e *Engine) declaredRun(script *Script, on *Entity, level int32) *Thread {
	if e.FindRun(script, on, level) != nil {
		return nil
	}
	var args []flow.Arg
	for _, input := range script.Inputs {
		if v := e.Program.EntityVars.Find(input.Name); v != nil && on != nil && e.EntityVar(on, v).Type() != flow.TypeNone {
			args = append(args, flow.Arg{Name: input.Name, Value: e.EntityVar(on, v)})
		}
	}
	root, err := e.NewRunWith(script, on, level, nil, args)
	if err != nil {
		e.FaultError(err)
		e.ReportFault(nil, script.Place)
	}
	return root
}

// SortEntities sorts entity values, oldest first.
func SortEntities(values []flow.Value) {
	slices.SortFunc(values, func(a, b flow.Value) int { return cmp.Compare(a.Entity(), b.Entity()) })
}
