package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// levels loads and unloads levels, and begins and ends the lives of entities: it starts their scripts, and stops them
// when they go.
//
// Loading makes a level's entities at once. Everything else waits for the first phase of the next tick, so that no
// script ever sees an entity vanish or another script start in the middle of its own step.
type levels struct {
	*store
	faults     *faults
	gateway    *gateway
	failures   *failures
	limiter    *limiter
	dispatcher *dispatcher
	writer     *writer
	scheduler  *scheduler

	// BeforeUnload, if set, is called when a level is asked to unload. It must not change the State.
	BeforeUnload func()

	levelsDue levelsDue
	sortedIDs []flow.EntityID // the buffer of takeSorted
	// respawned is set while a level loads. It finds the spawned entities that came back, by the serialText they had.
	respawned map[flow.Value]flow.EntityID
}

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
	Remember flow.Remember
	Bounds   *flow.Bounds  // nil if it has none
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

// levelsDue tells whether any level may have to start or to unload, so that most ticks need not look at the levels.
type levelsDue struct{ start, unload bool }

// dueLevels returns the states of all levels if a flag of levelsDue is set, and none otherwise. It clears the flag.
func (lv *levels) dueLevels(due *bool) []LevelState {
	if !*due {
		return nil
	}
	*due = false
	return lv.Levels
}

// Populate makes the main level's entities, once, before the first tick.
func (lv *levels) Populate() {
	main := lv.Program.Levels.List[0]
	lv.Reserved = uint64(len(main.Entities))
	lv.EntitySerial = lv.Reserved
	lv.Runs.At(0).Random = mix(lv.Seed)
	lv.LoadLevel(main)
	lv.linkGlobals()
}

// linkGlobals gives the globals that are declared with an entity's name that entity, if they have none yet.
func (lv *levels) linkGlobals() {
	for _, v := range lv.Program.Globals.List {
		if v.Type == flow.TypeEntity && lv.Globals[v.Slot].Type() == flow.TypeNone {
			lv.writer.Store(lv.NoThread(), v, lv.Resolve(0, v.Type, v.Initial))
		}
		if v.Type == listOfEntities {
			lv.writer.Store(lv.NoThread(), v, lv.relinked(0, lv.Globals[v.Slot], v.Initial))
		}
	}
}

// LoadLevel makes a level's entities at once, unless it is loaded. Its scripts start in the next tick.
// If it is about to unload, it loads again after that.
func (lv *levels) LoadLevel(level *Level) {
	state := &lv.Levels[level.Index]
	if lv.Levels[0].WantUnload {
		return // the game is closing
	}
	if state.Loaded || state.WantUnload {
		state.WantLoad = state.WantUnload
		return
	}
	*state, lv.levelsDue.start = LevelState{Loaded: true}, true
	removed := lv.removedFrom(level)
	made := make([]flow.EntityID, 0, len(level.Entities))
	for _, template := range level.Entities {
		if !template.Spec.External && !removed[template.Index] {
			made = append(made, lv.writer.NewEntity(template, template.Spec.Name, level.Index).ID)
		}
	}
	made = lv.respawn(level, made)
	for _, id := range made {
		lv.writer.linkReferences(lv.Entity(id))
	}
	if level.Referred {
		lv.linkAll()
	}
	poses := lv.applyMemories(level)
	lv.ScatterStatics(made)
	for _, id := range made {
		template := lv.TemplateOf(lv.Entity(id))
		pose, moved := poses[id]
		if !moved {
			pose = template.Pose()
		}
		lv.gateway.World.Create(id, template, pose)
	}
}

// ScatterStatics shuffles static bodies, if there are many, among their own places in the order of creation, the same way
// each time. The physics space never balances its tree, so a row of blocks added from left to right would make it a
// list, and both loading and each step would be as slow as that.
func (lv *levels) ScatterStatics(made []flow.EntityID) {
	const few = 100
	var places []int
	for i, id := range made {
		if body := lv.TemplateOf(lv.Entity(id)).Spec.Body; body != nil && body.Kind == flow.Static {
			places = append(places, i)
		}
	}
	for n := len(places); n > 1 && len(places) > few; n-- {
		a, b := places[n-1], places[mix(uint64(n))%uint64(n)]
		made[a], made[b] = made[b], made[a]
	}
}

// UnloadLevel makes a level other than main go at the start of the next tick.
func (lv *levels) UnloadLevel(level *Level) {
	if lv.BeforeUnload != nil {
		lv.BeforeUnload()
	}
	state := &lv.Levels[level.Index]
	state.WantUnload, state.WantLoad, lv.levelsDue.unload = state.Loaded || state.WantUnload, false, true
}

// unloadLevels shuts down the levels that are to be unloaded, and removes their entities along with those that were
// despawned.
func (lv *levels) unloadLevels() {
	var going []*Level
	for index, state := range lv.dueLevels(&lv.levelsDue.unload) {
		if state.WantUnload {
			level := lv.Program.Levels.List[index]
			going = append(going, level)
			// One that goes before it has started raised no Level.Loaded either.
			if state.Started {
				lv.raiseLevel(LevelShutdown, level)
			}
		}
	}
	if going == nil {
		lv.removeEntities()
		return
	}
	lv.scheduler.drainForRemoval()
	goes := make([]bool, len(lv.Levels))
	for _, level := range going {
		goes[level.Index] = true
	}
	lv.despawnLevels(goes)
	// What the clean-up spawns goes too. That comes to an end, since nothing starts in a level that is not loaded.
	for more := true; more; more = lv.despawnLevels(goes) {
		lv.removeEntities()
		for _, level := range going {
			lv.Levels[level.Index].Loaded = false
			lv.stopRuns(lv.Game(), level.Index)
		}
		lv.scheduler.Drain()
	}
	for _, level := range going {
		lv.reassignNames(level)
	}
	if slices.ContainsFunc(going, func(level *Level) bool { return level.Referred }) {
		lv.unlinkAll()
	}
	lv.scheduler.Drain()
	for _, level := range going {
		again := lv.Levels[level.Index].WantLoad
		lv.Levels[level.Index] = LevelState{}
		if again {
			lv.LoadLevel(level)
		}
	}
}

// despawnLevels despawns the entities of the marked levels, and reports whether there are any.
func (lv *levels) despawnLevels(goes []bool) (found bool) {
	for _, entity := range lv.oldestFirstOf(nil, func(entity *Entity) bool { return goes[entity.Level] }) {
		found = true
		if entity.Flags&EntityRemoving == 0 {
			entity.Flags |= EntityUnloading
			lv.writer.Despawn(entity)
		}
	}
	return found
}

// startLevels starts what is new: the scripts of levels, then those of entities. It returns the levels.
func (lv *levels) startLevels() (started []*Level) {
	fresh := func(index int) bool { return lv.Levels[index].Loaded && !lv.Levels[index].Started }
	var begin func(level *Level)
	begin = func(level *Level) {
		lv.Levels[level.Index].Started = true
		started = append(started, level)
		for _, with := range level.Levels {
			lv.LoadLevel(with)
			if fresh(int(with.Index)) {
				begin(with)
			}
		}
	}
	for index := range lv.dueLevels(&lv.levelsDue.start) {
		if fresh(index) {
			begin(lv.Program.Levels.List[index])
		}
	}
	spawned := lv.takeSorted(&lv.Spawned)
	if lv.Tick == 1 {
		lv.linkGlobals()
	}
	for _, level := range started {
		for _, script := range level.Scripts {
			lv.startDeclared(script, nil, level.Index)
		}
	}
	lv.startEntities(spawned)
	return started
}

// raiseLevel raises one of a level's built-in events, which only that level's scripts and the main level's hear.
func (lv *levels) raiseLevel(builtin Builtin, level *Level) {
	if t := lv.Builtin(builtin); lv.dispatcher.HasListeners(t) {
		event := lv.NewEvent(t, 0, 0, []flow.Value{flow.Text(level.Name)})
		event.Level = level.Index + 1
		lv.dispatcher.Send(nil, event)
	}
}
