// Package game is The Dark Hour, Stagecraft's demo.
//
// It draws, moves the player and registers a few actions. What happens, and when, is all in assets/council.
// Start reading at world.go, which is all that a game needs to host a stage.
package game

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// The size of the screen, whatever the window's.
const (
	Width  = 960
	Height = 540
)

// Options tell how to run the game.
type Options struct {
	Silent   bool
	Tour     bool   // the game plays itself from the start
	Watch    bool   // follow edits to assets/council, below the working folder
	SaveFile string // of the quick save; without one it is kept in memory
}

// Game is the ebiten.Game.
type Game struct {
	options Options
	art     *art
	scene   scene
	notice  notice
	slot    slot

	world      *world
	inspector  *inspector.Inspector
	inspecting bool // it has the mouse or the keyboard
	unwatch    func()
	tour       *tour      // nil while the player plays
	hands      view.Input // the real devices during a playthrough
	handsOff   bool
}

// New returns the game at its title.
func New(options Options) (*Game, error) {
	art, err := loadArt(assets.FS)
	if err != nil {
		return nil, err
	}
	g := &Game{options: options, art: art, scene: scene{art: art}, slot: slot{path: options.SaveFile}}
	return g, g.begin(options.Tour)
}

// begin puts a fresh world in place of the one that there is.
func (g *Game) begin(toured bool) (err error) {
	g.end()
	presentation := view.Options{TouchStick: true, Input: g.read}
	if g.tour, g.handsOff = nil, false; toured {
		g.tour = &tour{}
	}
	if !g.options.Silent {
		presentation.Sounds, _ = fs.Sub(assets.FS, "sound") // it fails only for a malformed name
	}
	if g.world, err = newWorld(plugin.Options{Diagnostics: g.report, Quiet: true}, presentation); err != nil {
		return err
	}
	if toured {
		g.tour.world = g.world
	}
	g.inspector = inspector.New(g.world.stage, inspector.Options{})
	g.art.dress(g.world.view)
	bindSaving(g.world.view)
	if g.options.Watch {
		return g.watchEdits()
	}
	return nil
}

func (g *Game) end() {
	if g.tour != nil && g.tour.stop != nil {
		g.tour.stop()
	}
	if g.unwatch != nil {
		g.unwatch()
	}
	if g.world != nil {
		g.world.view.Close()
	}
}

func (g *Game) watchEdits() (err error) {
	folder := filepath.Join("assets", scriptsFolder)
	if _, err := os.Stat(folder); err != nil {
		return errors.Join(errors.New("-watch needs to run in the top folder of the checkout"), err)
	}
	g.tell("Watching "+folder, g.world.stage.Reload(os.DirFS("assets"), scriptsFolder))
	g.unwatch, err = g.world.stage.Watch(folder, func(err error) { g.tell("Reloaded", err) })
	return err
}

func (g *Game) report(d flow.Diagnostic) {
	slog.Warn(d.String())
	g.notify(d.Message)
}

// Update runs one tick.
func (g *Game) Update() error {
	g.notice.left--
	g.inspecting = g.inspector.Update()
	if err := g.world.update(); err != nil {
		return err
	}
	g.saveOrLoad()
	switch w := g.world; {
	case w.wish == toWatch:
		err := g.begin(true)
		if err == nil {
			g.world.stage.SetReplayPlayback(true)
			g.world.view.Pieces.Skip = nil
		}
		return err
	case w.wish == toPlay || g.tour != nil && w.stage.ReplayPlayback() && (g.tour.over || g.interrupted()):
		return g.begin(false)
	}
	return nil
}

// Draw draws one frame.
func (g *Game) Draw(screen *ebiten.Image) {
	g.scene.draw(screen, g.world)
	g.drawHUD(screen)
	g.world.view.Draw(screen)
	g.drawNotices(screen)
	g.inspector.Draw(screen, g.world.view.GeoM(screen))
}

// Layout returns the size of the screen.
func (g *Game) Layout(_, _ int) (width, height int) { return Width, Height }

// Stage returns the stage of the playthrough.
func (g *Game) Stage() *plugin.Stage { return g.world.stage }

// Inspector returns the inspector of that stage.
func (g *Game) Inspector() *inspector.Inspector { return g.inspector }
