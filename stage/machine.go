package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/machine"
)

// Machine tells how a machine or a submachine stands on an entity or, for the game, in a level, and whether it
// runs there. It allocates nothing.
func (s Subject) Machine(name string) (info flow.MachineInfo, running bool) {
	s = s.shown()
	e, run := s.stage.engine, s.find(name)
	if run == nil || e.ScriptOf(run).Kind != flow.KindMachine {
		return info, false
	}
	return machine.Describe(e, e.Threads.At(run.Root)), true
}

// AppendMachines appends the machines and submachines that run on an entity or, for the game, in levels,
// in the order they started.
func (s Subject) AppendMachines(list []flow.MachineInfo) []flow.MachineInfo {
	s = s.shown()
	e, entity := s.stage.engine, s.record()
	if entity == nil {
		return list
	}
	for run := range e.RunsOn(entity) {
		if root := e.Threads.At(run.Root); e.ScriptOf(run).Kind == flow.KindMachine && !root.CancelPending() {
			list = append(list, machine.Describe(e, root))
		}
	}
	return list
}

// AppendLaunchable appends the names of the machines that Launch could start on the subject, in the order declared:
// those that do not run there yet.
func (s Subject) AppendLaunchable(list []string) []string {
	e, entity := s.stage.engine, s.record()
	if entity == e.Game() {
		entity = nil
	} else if entity == nil {
		return list
	}
	for _, script := range e.Program.Scripts.List {
		if script.Kind == flow.KindMachine && !e.Closed(entity, 0) && e.FindRun(script, entity, 0) == nil {
			list = append(list, script.Name)
		}
	}
	return list
}
