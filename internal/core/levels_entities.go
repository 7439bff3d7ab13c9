package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// takeSorted empties a list of entities and returns them, oldest first. The result lasts until the next call.
func (lv *levels) takeSorted(list *[]flow.EntityID) []flow.EntityID {
	lv.sortedIDs, *list = *list, lv.sortedIDs[:0]
	slices.Sort(lv.sortedIDs)
	return lv.sortedIDs
}

// removeEntities removes the despawned entities, in the order that scripts rely on: exits and ends of contacts,
// Entity.Unspawned, the cancelling of their scripts, and last the records. Entities that are despawned meanwhile wait
// for the next tick.
func (lv *levels) removeEntities() {
	if len(lv.Removing) == 0 {
		return
	}
	removed := lv.takeSorted(&lv.Removing)
	for _, id := range removed {
		lv.Entity(id).Flags &^= EntityUnstarted
		lv.writer.endPairs(id, &lv.Inside, Left, SensedExit)
		lv.writer.endPairs(id, &lv.Inside, Right, SensedExit)
	}
	for _, id := range removed {
		lv.writer.endPairs(id, &lv.Touching, Left, SensedSeparate)
		lv.writer.endPairs(id, &lv.Touching, Right, SensedSeparate)
	}
	lv.scheduler.drainForRemoval()
	for _, id := range removed {
		cause := "removed"
		if lv.Entity(id).Flags&EntityUnloading != 0 {
			cause = "unloaded"
		}
		lv.dispatcher.Raise(nil, lv.Builtin(EntityUnspawned), id, 0, flow.Text(cause))
	}
	lv.scheduler.drainForRemoval()
	for _, id := range removed {
		lv.stopRuns(lv.Entity(id), AnyLevel)
	}
	lv.scheduler.drainForRemoval()
	for _, id := range removed {
		lv.remember(lv.Entity(id))
	}
	if sequencer := lv.Program.Sequencer; sequencer != nil {
		sequencer.BeforeRemoval(lv.scheduler.engine)
	}
	for _, id := range removed {
		lv.gateway.World.Destroy(id)
		lv.writer.FreeEntity(lv.Entity(id))
	}
	lv.scheduler.Drain()
}

// stopRuns stops the runs of an entity, which then takes no new ones. For the Game's record, it stops those of one
// level.
func (lv *levels) stopRuns(entity *Entity, level int32) {
	if entity.ID != 0 {
		entity.Flags |= entityClosed
	}
	base := len(lv.Scratch)
	for run := range lv.RunsOn(entity) {
		if level == AnyLevel || run.Level == level {
			lv.Push(flow.Int(int64(run.ID)))
		}
	}
	for i, end := base, len(lv.Scratch); i < end; i++ {
		run := lv.Run(RunID(lv.Scratch[i].Int()))
		if run == nil || run.Self != entity.ID {
			continue
		}
		if !lv.rescueRun(run) {
			lv.limiter.NewCause()
			lv.scheduler.Stop(run)
		}
	}
	lv.Scratch = lv.Scratch[:base]
	lv.limiter.NewCause()
}

// rescueRun is for a run whose entity or level goes. If the run is to outlast that, it moves the run and reports true.
// A script that Survives passes from its entity to the level, and a quest from either to the main level.
func (lv *levels) rescueRun(run *Run) bool {
	root, script := lv.Threads.At(run.Root), lv.ScriptOf(run)
	switch {
	case root.Parent != 0:
		return false
	case script.QuestResult != nil && (run.Self != 0 || run.Level != 0) && !lv.Levels[0].WantUnload:
		lv.scheduler.moveRun(root, run.Self, run.Level, 0)
	case script.Survives && run.Self != 0:
		lv.scheduler.moveRun(root, run.Self, run.Level, run.Level)
	default:
		return false
	}
	return true
}

// startEntities starts the scripts of new entities. Those that are made meanwhile wait for the next tick.
func (lv *levels) startEntities(spawned []flow.EntityID) {
	for _, id := range spawned {
		entity := lv.Entity(id)
		if entity == nil {
			continue
		}
		entity.Flags &^= EntityUnstarted
		template := lv.TemplateOf(entity)
		lv.writer.linkReferences(entity)
		for _, script := range template.Scripts {
			lv.startDeclared(script, entity, 0)
		}
	}
	for _, id := range spawned {
		if lv.Entity(id) != nil {
			lv.dispatcher.Raise(nil, lv.Builtin(EntitySpawned), id, 0, flow.Text("spawned"))
		}
	}
}

// startDeclared starts a script that a level or an entity lists, unless it runs there already.
func (lv *levels) startDeclared(script *Script, on *Entity, level int32) {
	if root := lv.declaredRun(script, on, level); root != nil {
		lv.scheduler.StartThread(root)
	}
	lv.limiter.NewCause()
}

// declaredRun makes the run for startDeclared, or returns nil. An entity's variables fill the inputs of the same names.
func (lv *levels) declaredRun(script *Script, on *Entity, level int32) *Thread {
	// A quest that has ended does not start over just because its level or its entity has come again.
	if lv.FindRun(script, on, level) != nil || script.QuestResult != nil && lv.QuestStatus(script) != flow.QuestUnknown {
		return nil
	}
	var args []flow.Arg
	for _, input := range script.Inputs {
		if v := lv.Program.EntityVars.Find(input.Name); v != nil && on != nil && lv.EntityVar(on, v).Type() != flow.TypeNone {
			args = append(args, flow.Arg{Name: input.Name, Value: lv.EntityVar(on, v)})
		}
	}
	root, err := lv.scheduler.NewRunWith(script, on, level, nil, args)
	if err != nil {
		lv.faults.FaultError(err)
		lv.failures.ReportFault(nil, script.Place)
	}
	return root
}

// StartSoon starts, in the next tick, a script that an edit has added to an entity or, for nil, to a level.
func (lv *levels) StartSoon(script *Script, on *Entity, level int32) {
	if root := lv.declaredRun(script, on, level); root != nil {
		lv.scheduler.BeginSoon(root)
	}
}
