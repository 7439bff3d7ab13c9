package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// mainLevel is the name of the level that is the top of a project.
const mainLevel = "main"

// Level is a compiled level.
type Level struct {
	Name     string
	Index    int32
	Entities []*Template
	Scripts  []*Script
	Levels   []*Level // that load with it
	Forget   bool
	Referred bool          // by a declared reference from outside
	Objects  []flow.Object // of its map, for the game
}

// LevelState tells how far a level has come.
type LevelState struct {
	Loaded     bool // its entities exist
	Started    bool // its scripts have started
	WantUnload bool // at the start of the next tick
	WantLoad   bool // after that unloading
}

// levelsDue tells whether some level may have to start, or to unload, so that other ticks look at none.
type levelsDue struct{ start, unload bool }

func (e *Engine) dueLevels(due *bool) []LevelState {
	if !*due {
		return nil
	}
	*due = false
	return e.Levels
}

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
			e.Store(e.NoThread(), v, e.Resolve(0, v.Type, v.Initial))
		}
	}
}

// LoadLevel makes a level's entities at once, unless it is loaded. Its scripts start in the next tick.
// If it is about to unload, it loads again after that.
func (e *Engine) LoadLevel(level *Level) {
	state := &e.Levels[level.Index]
	if e.Levels[0].WantUnload {
		return // the game is closing
	}
	if state.Loaded || state.WantUnload {
		state.WantLoad = state.WantUnload
		return
	}
	*state, e.levelsDue.start = LevelState{Loaded: true}, true
	removed := e.removedFrom(level)
	made := make([]flow.EntityID, 0, len(level.Entities))
	for _, template := range level.Entities {
		if !template.Spec.External && !removed[template.Index] {
			made = append(made, e.NewEntity(template, template.Spec.Name, level.Index).ID)
		}
	}
	for _, id := range made {
		e.linkReferences(e.Entity(id))
	}
	if level.Referred {
		e.linkAll()
	}
	e.recall(level)
	e.ScatterStatics(made)
	for _, id := range made {
		template := e.TemplateOf(e.Entity(id))
		e.World.Create(id, template, template.Pose())
	}
}

// ScatterStatics shuffles static bodies, if there are many, among their own places in the order of creation, the same way
// each time. The physics space never balances its tree, so a row of blocks added from left to right would make it a
// list, and both loading and each step would be as slow as that.
func (e *Engine) ScatterStatics(made []flow.EntityID) {
	const few = 100
	var places []int
	for i, id := range made {
		if body := e.TemplateOf(e.Entity(id)).Spec.Body; body != nil && body.Kind == flow.Static {
			places = append(places, i)
		}
	}
	for n := len(places); n > 1 && len(places) > few; n-- {
		a, b := places[n-1], places[mix(uint64(n))%uint64(n)]
		made[a], made[b] = made[b], made[a]
	}
}

// UnloadLevel makes a level other than main go at the start of the next tick.
func (e *Engine) UnloadLevel(level *Level) {
	state := &e.Levels[level.Index]
	state.WantUnload, state.WantLoad, e.levelsDue.unload = state.Loaded || state.WantUnload, false, true
}

// unloadLevels shuts down the levels that are to go, and removes their entities with the other dying ones.
func (e *Engine) unloadLevels() {
	var going []*Level
	for index, state := range e.dueLevels(&e.levelsDue.unload) {
		if state.WantUnload {
			level := e.Program.Levels.List[index]
			going = append(going, level)
			// One that goes before it has started raised no Level.Loaded either.
			if state.Started {
				e.raiseLevel(LevelShutdown, level)
			}
		}
	}
	if going == nil {
		e.bury()
		return
	}
	e.drainParting()
	goes := make([]bool, len(e.Levels))
	for _, level := range going {
		goes[level.Index] = true
	}
	e.despawnLevels(goes)
	// What the clean-up spawns goes too. That comes to an end, since nothing starts in a level that is not loaded.
	for more := true; more; more = e.despawnLevels(goes) {
		e.bury()
		for _, level := range going {
			e.Levels[level.Index].Loaded = false
			e.stopRuns(e.Game(), level.Index)
		}
		e.Drain()
	}
	for _, level := range going {
		e.passNames(level)
	}
	if slices.ContainsFunc(going, func(level *Level) bool { return level.Referred }) {
		e.unlinkAll()
	}
	e.Drain()
	for _, level := range going {
		again := e.Levels[level.Index].WantLoad
		if e.Levels[level.Index] = (LevelState{}); again {
			e.LoadLevel(level)
		}
	}
}

// despawnLevels makes the entities of the marked levels go, and reports whether there are any.
func (e *Engine) despawnLevels(goes []bool) (found bool) {
	for _, entity := range e.oldestFirstOf(nil, func(entity *Entity) bool { return goes[entity.Level] }) {
		if found = true; entity.Flags&EntityRemoving == 0 {
			entity.Flags |= EntityUnloading
			e.Despawn(entity)
		}
	}
	return found
}

// startLevels starts what is new: the scripts of levels, then those of entities. It returns the levels.
func (e *Engine) startLevels() (started []*Level) {
	fresh := func(index int) bool { return e.Levels[index].Loaded && !e.Levels[index].Started }
	var begin func(level *Level)
	begin = func(level *Level) {
		e.Levels[level.Index].Started = true
		started = append(started, level)
		for _, with := range level.Levels {
			if e.LoadLevel(with); fresh(int(with.Index)) {
				begin(with)
			}
		}
	}
	for index := range e.dueLevels(&e.levelsDue.start) {
		if fresh(index) {
			begin(e.Program.Levels.List[index])
		}
	}
	newborn := e.takeSorted(&e.Spawned)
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
	if t := e.Builtin(builtin); e.HasListeners(t) {
		event := e.NewEvent(t, 0, 0, []flow.Value{flow.Text(level.Name)})
		event.Level = level.Index + 1
		e.Send(nil, event)
	}
}
