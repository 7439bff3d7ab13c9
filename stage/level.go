package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// LoadLevel does what the step load does: it makes a level's entities at once, as the level remembers them, and its
// scripts start in the next Update. It does nothing if the level is loaded; one that is about to unload loads again
// after that. Inside a query or a physics callback, the entities come at the next Update.
func (s *Base) LoadLevel(name string) error { return s.changeLevel(name, true) }

// UnloadLevel does what the step unload does: in the next Update the level raises Level.Shutdown, its entities are
// removed and its scripts are cancelled. It does nothing if the level is not loaded. The level main stays loaded.
func (s *Base) UnloadLevel(name string) error { return s.changeLevel(name, false) }

func (s *Base) changeLevel(name string, load bool) error {
	if err := s.check(); err != nil {
		return err
	}
	if _, err := core.Lookup(&s.engine.Program.Levels, "level", name); err != nil {
		return err
	}
	return s.whenUnlocked(func() error { return s.command(core.Input{Op: core.OpLevel, Name: name, Value: flow.Bool(load)}) })
}

// LevelLoaded reports whether a level's entities are in the world.
func (s *Base) LevelLoaded(name string) bool {
	s = s.shownStage()
	level := s.engine.Program.Levels.Find(name)
	return level != nil && s.engine.Levels[level.Index].Loaded
}

// AppendLevels appends the names of the loaded levels in the order declared, starting with main. A restore raises no
// Level.Loaded, so a game that draws each level's tiles is best served by asking here.
func (s *Base) AppendLevels(names []string) []string {
	s = s.shownStage()
	for _, level := range s.engine.Program.Levels.List {
		if s.engine.Levels[level.Index].Loaded {
			names = append(names, level.Name)
		}
	}
	return names
}

// LevelObjects returns the objects of a level's map whose class makes them no entity, in the map's order,
// whether or not the level is loaded. The game must not change them.
func (s *Base) LevelObjects(name string) []flow.Object {
	if level := s.engine.Program.Levels.Find(name); level != nil {
		return level.Objects
	}
	return nil
}

// LevelOf returns the name of the level with which an entity unloads, or "" if it is not on the stage.
func (s *Stage[E]) LevelOf(entity E) string {
	on := s.subjectOf(s.entities.ID(entity)).shownOrOwn()
	if record := on.record(); record != nil {
		return on.stage.engine.Program.Levels.Names[record.Level]
	}
	return ""
}

// ObjectOf returns the object of a map that an entity was made from, with its tile, size and properties,
// or nil if there is none. The game must not change it.
func (s *Stage[E]) ObjectOf(entity E) *flow.Object {
	on := s.subjectOf(s.entities.ID(entity)).shownOrOwn()
	if record := on.record(); record != nil {
		return on.stage.engine.TemplateOf(record).Spec.Object
	}
	return nil
}
