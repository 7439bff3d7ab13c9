// Package game is The Dark Hour, Stagecraft's demo.
//
// It draws, moves the player and registers a few actions. What happens, and when, is all in assets/council.
// Start reading at world.go, which is all that a game needs to host a stage.
package game

import (
	"io/fs"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// The size of the screen, whatever the window's.
const Width, Height = 960, 540

// Options tell how to start.
type Options struct {
	Silent bool
	Tour   bool // the game plays itself
}

// Game is the ebiten.Game.
type Game struct {
	options Options
	art     *art
	scene   scene
	notice  notice

	world    *world
	tour     *tour // nil while the player plays
	watching bool
	hands    view.Input // the real devices, also during a tour
	handsOff bool
}

// New returns the game at its title.
func New(options Options) (*Game, error) {
	art, err := loadArt(assets.FS)
	if err != nil {
		return nil, err
	}
	g := &Game{options: options, art: art, scene: scene{art: art}}
	return g, g.begin(options.Tour)
}

// begin puts a fresh world in place of the one that there is.
func (g *Game) begin(toured bool) (err error) {
	if g.tour != nil && g.tour.stop != nil {
		g.tour.stop()
	}
	if g.world != nil {
		g.world.view.Close()
	}
	g.tour, g.watching = nil, false
	presentation := view.Options{TouchStick: true}
	if toured {
		g.tour = &tour{}
		presentation.Input = g.tour.read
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
	g.art.dress(g.world.view)
	return nil
}

func (g *Game) report(d flow.Diagnostic) {
	slog.Warn(d.String())
	g.notify("%s", d.Message)
}

// Update runs one tick.
func (g *Game) Update() error {
	g.notice.left--
	if err := g.world.update(); err != nil {
		return err
	}
	switch {
	case g.world.wish == toWatch:
		err := g.begin(true)
		if err == nil {
			g.watching, g.handsOff = true, false
			g.world.stage.SetReplayPlayback(true)
		}
		return err
	case g.world.wish == toPlay || g.watching && (g.tour.over || g.interrupted()):
		return g.begin(false)
	}
	return nil
}

// interrupted reports whether the player has pressed something since letting go of what began the playthrough.
func (g *Game) interrupted() bool {
	g.hands.Read()
	wasOff := g.handsOff
	g.handsOff = len(g.hands.Keys)+len(g.hands.Mouse)+len(g.hands.Pad)+len(g.hands.Touches) == 0
	return wasOff && !g.handsOff
}

// Draw draws one frame.
func (g *Game) Draw(screen *ebiten.Image) {
	g.scene.draw(screen, g.world)
	g.drawHUD(screen)
	g.world.view.Draw(screen)
	g.drawNotices(screen)
}

// Layout returns the size of the screen.
func (g *Game) Layout(_, _ int) (width, height int) { return Width, Height }

// Stage returns the stage of the playthrough.
func (g *Game) Stage() *plugin.Stage { return g.world.stage }
