package main

import (
	"bytes"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/greybox"
	"github.com/stagecraft/stagecraft/plugin/view"
	"github.com/stagecraft/stagecraft/stage"
)

// game plays a project in the world that its scenarios have, with a person at the keys and the editor over it.
type game struct {
	world  *headless.World
	stage  *stage.Stage[*headless.LightEntity]
	parts  *stageparts.Parts
	space  *cp.Space
	bodies *cpspace.Space
	scene  *greybox.Scene
	editor *inspector.Inspector

	// placeholder is the empty project that the stage has for as long as the real one has never been free of errors.
	placeholder *compile.Linked
	linked      *compile.Linked // the project that the game has last caught up with
	ticksDue    int             // in parts of a tick, of which ebiten.TPS() make one

	log      []string
	problems flow.Diagnostics
	player   player
	controls controls

	visitor      *headless.LightEntity // who walks about in a project that has no player, or nil
	visitorStart flow.Vec
}

func newGame(o options, devices view.Options) (g *game, err error) {
	g = &game{space: cp.NewSpace(), player: player{speed: o.Speed}, controls: controls{read: devices.Input}}
	g.bodies = cpspace.New(g.space)
	g.stage = headless.NewLightStage(headless.LightOptions{Physics: g.bodies})
	g.parts = stageparts.Of(g.stage)
	g.scene = greybox.New(g.stage, view.Options{Sounds: os.DirFS(o.soundsFolder()), Input: g.controls.readForView, Speaker: devices.Speaker})
	g.scene.Zoom = o.Zoom
	config := headless.Config{
		NewGame: func() headless.Game { return headless.Game{Stage: g.stage, Step: g.step} },
		KeptLog: &g.log, KeptDiagnostics: &g.problems, Quiet: true,
		Called: func(call string) { g.scene.Note("action", call) },
	}
	g.world, err = headless.New(config, func(s *stage.Base) error {
		if s.Load(level.Disk{}, rootOf(o.Path)) == nil {
			return nil
		}
		err := s.Define() // the editor reads the files again, and shows their errors
		g.placeholder = g.parts.Linked
		return err
	})
	if err != nil {
		return nil, err
	}
	g.linked = g.parts.Linked
	g.editor = inspector.New(g.stage, inspector.Options{Folder: o.Path})
	// The editor follows the files from its first opening on.
	g.editor.SetOpen(true)
	g.editor.UpdateWith(inspector.Input{})
	g.editor.SetOpen(g.placeholder != nil)
	return g, nil
}

// update runs one frame, and the ticks that are due in it.
func (g *game) update() error {
	busy := g.editor.Update()
	g.scene.Inspected, g.scene.Alert = g.editor.Open(), g.alert()
	if g.parts.Linked == g.placeholder {
		return nil
	}
	g.followEdits()
	g.controls.update(g, busy)
	for g.ticksDue += g.stage.TickRate(); g.ticksDue >= ebiten.TPS(); g.ticksDue -= ebiten.TPS() {
		if err := g.tick(); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) alert() string {
	switch {
	case g.parts.Linked == g.placeholder:
		return "The scripts have errors, so there is nothing to play yet. The editor (F1) lists them under Problems."
	case g.editor.Refused() != nil && !g.editor.Open():
		return "The scripts have errors, so this is their last good version. The editor (F1) lists them under Problems."
	}
	return ""
}

// followEdits catches up with a reload.
func (g *game) followEdits() {
	before := g.linked
	if g.linked = g.parts.Linked; g.linked == before {
		return
	}
	if before == g.placeholder {
		g.startOver()
	} else {
		g.report(headless.AddExternals(g.stage.Base))
	}
	g.player.followEdits(g)
}

func (g *game) tick() error {
	g.scene.Update()
	if !g.stage.Paused() {
		g.manageVisitor()
		g.player.update(g)
		g.world.CompleteAfter(g.stage.TickRate())
	}
	before := g.stage.Tick()
	if err := g.world.Tick(1); err != nil {
		return err
	}
	if before == 0 && g.stage.Tick() == 1 {
		g.loadFirstLevel()
	}
	for _, line := range g.world.TakeLog() {
		g.scene.Note("log", line)
	}
	for _, problem := range g.problems {
		g.scene.Warn(problem.Severity.String(), problem.Message)
	}
	g.problems = g.problems[:0]
	return nil
}

func (g *game) step(seconds float64) {
	g.space.Step(seconds)
	g.player.stopShoved()
}

// startOver puts the game at the start of the project as it is now. The editor stays as it is, with its undo.
func (g *game) startOver() {
	var start bytes.Buffer
	config := headless.Config{NewGame: func() headless.Game {
		space, step := g.bodies.Fresh()
		return headless.Game{Stage: headless.NewLightStage(headless.LightOptions{Physics: space}), Step: step}
	}}
	fresh, err := headless.New(config, headless.Installing(g.linked.Project, nil))
	if g.report(err) && g.report(fresh.Base.Save(&start)) {
		g.report(g.stage.Restore(&start))
	}
}

// report shows an error, if there is one, and reports whether there was none.
func (g *game) report(err error) bool {
	if err != nil {
		g.scene.Warn("error", err.Error())
	}
	return err == nil
}

func (g *game) draw(screen *ebiten.Image) { g.editor.Draw(screen, g.scene.Draw(screen)) }
