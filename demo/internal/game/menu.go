package game

import (
	"errors"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// The menu is the pause menu. It is a choice like any other, so the view makes it work with every device.
// Its view always hears the player, so it also has the shortcuts and knows the device in use.
// Its stage knows the language, and translates the game's own words.
type menu struct {
	stage *plugin.Stage
	view  *view.View
	open  bool
}

func (g *Game) loadMenu() error {
	entities := ecs.NewWorld()
	m := &g.menu
	m.stage = plugin.New(&entities, plugin.Options{Diagnostics: g.report, Quiet: true})
	m.view = view.New(m.stage, view.Options{Input: g.readForMenu})
	m.view.Theme.Face, m.view.Theme.Border = g.art.menu, borderColor
	// These two are bound here for their labels in the list of controls.
	m.view.Bind(lantern())
	m.view.Bind(journal())
	bindShortcuts(m.view)
	for name, action := range map[string]func(){
		"close_menu":    g.closeMenu,
		"save_game":     g.save,
		"load_game":     g.loadAndResume,
		"toggle_sound":  g.toggleSound,
		"next_language": g.nextLanguage,
		"open_editor":   g.openEditor,
	} {
		plugin.Action(m.stage, name, func(plugin.Call, struct{}) flow.Status {
			action()
			return flow.Done
		})
	}
	return m.stage.Load(assets.FS, "menu")
}

// updateMenu acts on the shortcuts, and runs the menu if that is open.
func (g *Game) updateMenu() error {
	m := &g.menu
	m.view.Update()
	// In a cutscene, Escape is for skipping.
	escaped := m.view.Pressed(escapeBinding) && (m.open || g.world.stage.Frame().Cutscene == "")
	toggled := escaped || m.view.Pressed(pauseBinding)
	wasOpen := m.open
	switch {
	case m.view.Pressed(muteBinding):
		g.toggleSound()
	case g.tour != nil:
	case toggled && m.open:
		g.closeMenu()
	case toggled:
		m.open = true
		g.world.stage.SetPaused(true)
	case m.view.Pressed(saveBinding):
		g.save()
	case m.view.Pressed(loadBinding):
		g.loadAndResume()
	}
	if err := m.stage.Update(); err != nil {
		return err
	}
	switch {
	case wasOpen && !m.open:
		m.stage.Stop("Menu")
	case m.open && !m.stage.Running("Menu"):
		return g.showChoices()
	}
	return nil
}

// showChoices starts the menu's script, with the choices that make sense at this moment.
func (g *Game) showChoices() error {
	stage := g.menu.stage
	err := errors.Join(
		stage.Set("can_save", flow.Bool(g.canSave())),
		stage.Set("has_save", flow.Bool(g.slot.exists())),
		stage.Set("muted", flow.Bool(g.muted)),
		stage.Set("has_mouse", flow.Bool(g.menu.view.Device() == view.Keyboard)),
	)
	if err == nil {
		_, err = stage.Launch("Menu")
	}
	return err
}

func (g *Game) closeMenu() {
	if g.menu.open {
		g.menu.open = false
		g.world.stage.SetPaused(false)
		g.devices.useUp()
	}
}

func (g *Game) loadAndResume() {
	if g.load() {
		g.closeMenu()
	}
}

func (g *Game) toggleSound() {
	g.muted = !g.muted
	if g.muted {
		g.notify("Sound off")
	} else {
		g.notify("Sound on")
	}
}

// nextLanguage changes the language of the menu and of the story, and keeps it for the next run.
func (g *Game) nextLanguage() {
	all := g.menu.stage.Languages()
	next := all[(slices.Index(all, g.menu.stage.Language())+1)%len(all)]
	if err := errors.Join(g.menu.stage.SetLanguage(next), g.world.stage.SetLanguage(next), g.slot.keepLanguage(next)); err != nil {
		g.tell("", err)
	}
}

// translated returns some of the game's own words in the player's language. assets/menu/menu.yaml lists them all.
func (g *Game) translated(words string) string { return g.menu.stage.Translated(words) }

func (g *Game) openEditor() {
	g.closeMenu()
	g.inspector.SetOpen(true)
}
