// Package game is The Dark Hour, Stagecraft's demo.
//
// It draws, moves the player and registers a few actions. What happens, and when, is all in assets/council.
// Start reading at world.go, which is all that a game needs to host a stage.
package game

import (
	"bytes"
	"errors"
	"fmt"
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

// Options tell how to run the game.
type Options struct {
	Silent   bool
	Tour     bool   // the game plays itself from the start
	Watch    bool   // follow edits to assets/council, below the working folder
	Folder   string // where the scripts are, for the inspector to edit them
	Language string // such as "de", in place of the one that the player chose last
	SaveFile string // of the save; without one it goes to the platform's storage, as it must in a browser

	Input func(*view.Input) // in place of the real devices
}

// Game is the ebiten.Game.
type Game struct {
	options Options
	art     *art
	scene   scene
	layout  layout
	notice  notice
	slot    slot
	devices devices
	menu    menu
	muted   bool

	world      *world
	beginning  bytes.Buffer // a save from before the first tick
	inspector  *inspector.Inspector
	inspecting bool  // it has the mouse or the keyboard
	tour       *tour // nil while the player plays
}

var _ ebiten.FinalScreenDrawer = (*Game)(nil)

// New returns the game at its title.
func New(options Options) (*Game, error) {
	art, err := loadArt(assets.FS)
	if err != nil {
		return nil, err
	}
	if options.Input == nil {
		options.Input = (*view.Input).Read
	}
	g := &Game{
		options: options, art: art, scene: scene{art: art}, layout: landscape,
		slot: newSlot(options.SaveFile), devices: devices{read: options.Input},
	}
	if err := g.loadMenu(); err != nil {
		return nil, err
	}
	if options.Language == "" {
		_ = g.menu.stage.SetLanguage(g.slot.language()) // one that the game no longer has leaves it in English
	} else if err := g.menu.stage.SetLanguage(options.Language); err != nil {
		return nil, err
	}
	if err := g.loadWorld(); err != nil {
		return nil, err
	}
	return g, g.begin(options.Tour)
}

func (g *Game) loadWorld() (err error) {
	presentation := view.Options{TouchStick: true, Input: g.readForStory}
	if !g.options.Silent {
		presentation.Sounds, _ = fs.Sub(assets.FS, "sound") // it fails only for a malformed name
	}
	if g.world, err = newWorld(plugin.Options{Diagnostics: g.report, Quiet: true}, presentation); err != nil {
		return err
	}
	stage := g.world.stage
	g.inspector = inspector.New(stage, inspector.Options{Folder: g.options.Folder, Keys: []ebiten.Key{inspectorKey}})
	g.art.dress(g.world.view)
	g.placePieces(g.world.view)
	if g.options.Watch {
		err = g.watchEdits()
	}
	return errors.Join(err, stage.SetLanguage(g.menu.stage.Language()), stage.Save(&g.beginning))
}

// begin goes back to the title. It restores a save, and does not load the scripts again, so the editor's changes stay.
func (g *Game) begin(toured bool) error {
	w := g.world
	g.devices.useUp()
	if g.tour != nil && g.tour.stop != nil {
		g.tour.stop()
	}
	g.tour, w.effects, w.gaits = nil, effects{}, gaits{}
	if toured {
		g.tour = &tour{world: w}
	}
	err := w.stage.Restore(bytes.NewReader(g.beginning.Bytes()))
	w.stage.SetReplayPlayback(false)
	return errors.Join(err, w.stage.Set("has_save", flow.Bool(!toured && g.slot.exists())))
}

func (g *Game) watchEdits() (err error) {
	folder := filepath.Join("assets", scriptsFolder)
	if _, err := os.Stat(folder); err != nil {
		return errors.Join(errors.New("-watch needs to run in the top folder of the checkout"), err)
	}
	g.tell("Watching "+folder, g.world.stage.Reload(os.DirFS("assets"), scriptsFolder))
	_, err = g.world.stage.Watch(folder, func(err error) { g.tell("Reloaded", err) })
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
	g.devices.update()
	if err := g.updateMenu(); err != nil {
		return err
	}
	g.world.layout, g.world.view.Volume = g.layout, 1
	if g.muted {
		g.world.view.Volume = 0
	}
	g.placeLanternButton()
	if err := g.world.update(); err != nil {
		return err
	}
	switch w := g.world; {
	case w.wish == toContinue:
		w.wish = toGoOn
		if !g.load() {
			return g.begin(false)
		}
	case w.wish == toWatch:
		err := g.begin(true)
		w.stage.SetReplayPlayback(true)
		return err
	case w.wish == toPlay || g.tour != nil && w.stage.ReplayPlayback() && (g.tour.over || g.interrupted()):
		return g.begin(false)
	}
	return nil
}

// PlayUntil updates the game as fast as it can until a condition of the story holds, for programs that take its picture.
func (g *Game) PlayUntil(text flow.Expr) error {
	const patience = 5 * 60 * 60 // ticks
	condition, err := g.Stage().Compile(text)
	for waited := 0; err == nil && !condition.Holds(); waited++ {
		if waited > patience {
			return fmt.Errorf("the playthrough never came to %s", text)
		}
		err = g.Update()
	}
	return err
}

// interrupted reports whether the player wants to leave the playthrough. Muting and inspecting it do not count.
func (g *Game) interrupted() bool {
	return g.devices.pressedAnything() && !g.inspecting && !g.menu.view.Pressed(muteBinding)
}

// Draw draws one frame.
func (g *Game) Draw(screen *ebiten.Image) {
	g.scene.draw(screen, g.world)
	g.layout.mask(screen)
	if !g.menu.open {
		g.drawHUD(screen)
	}
	g.world.view.Draw(screen)
	g.drawMenu(screen)
	g.drawButtons(screen)
	g.drawNotices(screen)
	g.inspector.Draw(screen, g.world.view.GeoM(screen))
}

// DrawFinalScreen lets the inspector draw at the window's own resolution.
func (g *Game) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	g.inspector.DrawFinalScreen(screen, offscreen, geoM)
}

// Layout returns the size of the screen, which is narrower in an upright window.
func (g *Game) Layout(windowWidth, windowHeight int) (width, height int) {
	g.layout = landscape
	if windowHeight > windowWidth {
		g.layout = portrait
	}
	return int(g.layout.width), int(g.layout.height)
}

// Stage returns the stage of the story.
func (g *Game) Stage() *plugin.Stage { return g.world.stage }

// Inspector returns the inspector of that stage.
func (g *Game) Inspector() *inspector.Inspector { return g.inspector }
