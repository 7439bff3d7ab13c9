package main

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// levels returns the names of the project's levels, but for the main one.
func (g *game) levels() []string { return g.parts.Engine.Program.Levels.Names[1:] }

// loadFirstLevel stands in for a game that loads its levels from Go, which it does if no script loads any.
func (g *game) loadFirstLevel() {
	if len(g.levels()) == 0 || slices.ContainsFunc(g.levels(), g.stage.LevelLoaded) {
		return
	}
	names, _ := index.Build(g.linked.Project, nil, g.parts.Game) // a project that runs has no errors
	loads := func(use index.Use) bool {
		return use.Kind == symbol.Level && use.Access == symbol.Start && !use.InScenario && !use.Disabled
	}
	if !slices.ContainsFunc(names.Uses, loads) {
		g.loadNextLevel()
	}
}

// loadNextLevel unloads the levels that are loaded, and loads the one that is declared after the last of them.
func (g *game) loadNextLevel() {
	levels, next := g.levels(), 0
	if len(levels) == 0 {
		return
	}
	for i, name := range levels {
		if g.stage.LevelLoaded(name) {
			g.report(g.stage.UnloadLevel(name))
			next = (i + 1) % len(levels)
		}
	}
	g.report(g.stage.LoadLevel(levels[next]))
	g.scene.Note("level", levels[next])
}
