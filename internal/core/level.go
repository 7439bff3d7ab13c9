package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// MainLevel is the name of the level that is the top of a project.
const MainLevel = "main"

// Level is a compiled level.
type Level struct {
	Name     string
	Index    int32
	Entities []*Template
	Scripts  []*Script
	Levels   []*Level // that load with it
	Forget   bool
	Objects  []flow.Object // of its map, for the game
}

// LevelState tells how far a level has come.
type LevelState struct {
	Loaded     bool // its entities exist
	Started    bool // its scripts have started
	WantUnload bool // at the start of the next tick
	WantLoad   bool // after that unloading
}

// Memory is one thing that a level remembers of a declared entity that is not there.
type Memory struct {
	Template int32
	Variable int32 // the slot of an entity variable, or MemoryRemoved or MemoryEnabled
	Value    flow.Value
}

// What a Memory can be about, other than a variable.
const (
	MemoryRemoved = -1
	MemoryEnabled = -2
)

// Populate makes the main level's entities, once, before the first tick.
func (e *Engine) Populate() {
	main := e.Program.Levels.List[0]
	e.Reserved = uint64(len(main.Entities))
	e.EntitySerial = e.Reserved
	e.Runs.At(0).Random = mix(e.Seed)
	e.LoadLevel(main)
	e.linkGlobals()
}

func (e *Engine) linkGlobals() {
	for _, v := range e.Program.Globals.List {
		if v.Type == flow.TypeEntity && e.Globals[v.Slot].Type() == flow.TypeNone {
			e.Store(e.Nobody(), v, e.Resolve(v.Type, v.Initial))
		}
	}
}

// LoadLevel makes a level's entities at once, unless it is loaded. Its scripts start in the next tick.
// If it is about to unload, it loads again after that.
func (e *Engine) LoadLevel(level *Level) {
	state := &e.Levels[level.Index]
	if state.Loaded || state.WantUnload {
		state.WantLoad = state.WantUnload
		return
	}
	*state = LevelState{Loaded: true}
	mine := func(m Memory) bool { return e.Program.Templates[m.Template].Level == level.Index }
	removed := map[int32]bool{}
	for _, m := range e.Memories {
		if m.Variable == MemoryRemoved && mine(m) {
			removed[m.Template] = true
		}
	}
	made := make([]*Entity, 0, len(level.Entities))
	byTemplate := map[int32]*Entity{}
	for _, template := range level.Entities {
		if !template.Spec.External && !removed[template.Index] {
			entity := e.NewEntity(template, template.Spec.Name, level.Index)
			made, byTemplate[template.Index] = append(made, entity), entity
		}
	}
	for _, entity := range made {
		e.linkReferences(entity)
	}
	e.Memories = slices.DeleteFunc(e.Memories, func(m Memory) bool {
		if entity := byTemplate[m.Template]; entity != nil {
			e.recall(entity, m)
		}
		return mine(m) && m.Variable != MemoryRemoved
	})
	for _, entity := range made {
		template := e.TemplateOf(entity)
		e.World.Create(entity.ID, template, template.Pose())
	}
}

// UnloadLevel makes a level other than main go at the start of the next tick.
func (e *Engine) UnloadLevel(level *Level) {
	state := &e.Levels[level.Index]
	state.WantUnload, state.WantLoad = state.Loaded || state.WantUnload, false
}

func (e *Engine) recall(entity *Entity, m Memory) {
	if m.Variable != MemoryEnabled {
		v := e.Program.EntityVars.List[m.Variable]
		e.SetEntityVar(entity, v, e.Resolve(v.Type, m.Value))
	} else if m.Value.Bool() {
		entity.Flags &^= EntityDisabled
	} else {
		entity.Flags |= EntityDisabled
	}
}

// remember keeps what a level must know of a declared entity that is about to go. It keeps only what
// differs from the declaration, so that a patch of the map reaches all else.
func (e *Engine) remember(entity *Entity) {
	template := e.TemplateOf(entity)
	if !template.Declared || template.Level == 0 || template.Spec.External || e.Program.Levels.List[template.Level].Forget {
		return
	}
	keep := func(variable int32, value flow.Value) {
		e.Memories = append(e.Memories, Memory{template.Index, variable, value})
	}
	if entity.Flags&EntityUnloading == 0 {
		keep(MemoryRemoved, flow.Value{})
		return
	}
	if enabled := entity.Flags&EntityDisabled == 0; enabled != (template.Spec.Enabled == nil || *template.Spec.Enabled) {
		keep(MemoryEnabled, flow.Bool(enabled))
	}
	for edge, slot := range e.Vars.From(Left, Index(entity.ID)) {
		value := e.Slots.Values[e.Vars.At(edge).N]
		if other := e.Entity(value.Entity()); value.Type() == flow.TypeEntity && other != nil && other.Name != "" {
			value = flow.Text(other.Name)
		}
		if !slices.Contains(template.Vars, Preset{e.Program.EntityVars.List[slot], value}) {
			keep(slot, value)
		}
	}
}

// unloadLevels shuts down the levels that are to go, and removes their entities with the other dying ones.
func (e *Engine) unloadLevels() {
	var going []*Level
	for _, level := range e.Program.Levels.List {
		if e.Levels[level.Index].WantUnload {
			going = append(going, level)
			e.raiseLevel(LevelShutdown, level)
		}
	}
	if going == nil {
		e.bury()
		return
	}
	e.Drain()
	for _, level := range going {
		e.despawnLevel(level)
	}
	e.bury()
	for _, level := range going {
		e.Levels[level.Index].Loaded = false
		e.stopRuns(e.Game(), level.Index)
		// What the clean-up spawned goes too.
		e.despawnLevel(level)
	}
	e.Drain()
	for _, level := range going {
		again := e.Levels[level.Index].WantLoad
		if e.Levels[level.Index] = (LevelState{}); again {
			e.LoadLevel(level)
		}
	}
}

func (e *Engine) despawnLevel(level *Level) {
	for entity := range e.Entities.All() {
		if entity.ID != 0 && entity.Level == level.Index && entity.Flags&EntityDying == 0 {
			entity.Flags |= EntityUnloading
			e.Despawn(entity)
		}
	}
}

// startLevels starts what is new: the scripts of levels, then those of entities. It returns the levels.
func (e *Engine) startLevels() (started []*Level) {
	fresh := func(level *Level) bool { return e.Levels[level.Index].Loaded && !e.Levels[level.Index].Started }
	var begin func(level *Level)
	begin = func(level *Level) {
		e.Levels[level.Index].Started = true
		started = append(started, level)
		for _, with := range level.Levels {
			if e.LoadLevel(with); fresh(with) {
				begin(with)
			}
		}
	}
	for _, level := range e.Program.Levels.List {
		if fresh(level) {
			begin(level)
		}
	}
	newborn := e.takeSorted(&e.Newborn)
	if e.Tick == 1 {
		e.linkGlobals()
	}
	for _, level := range started {
		for _, script := range level.Scripts {
			e.startDeclared(script, nil, level.Index)
		}
	}
	e.startNewborn(newborn)
	return started
}

func (e *Engine) raiseLevel(builtin Builtin, level *Level) {
	if t := e.Builtin(builtin); e.Wanted(t) {
		event := e.NewEvent(t, 0, 0, []flow.Value{flow.Text(level.Name)})
		event.Level = level.Index + 1
		e.Send(nil, event)
	}
}
