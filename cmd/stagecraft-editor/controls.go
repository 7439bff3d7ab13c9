package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const (
	keyStartOver = ebiten.KeyF5
	keyNextLevel = ebiten.KeyF6
	keyZoomIn    = ebiten.KeyEqual
	keyZoomOut   = ebiten.KeyMinus
	keyRun       = ebiten.KeyShift
)

// freeLetters are the keys that the view leaves for the inputs that scripts name.
const freeLetters = "QRFCXZVGTBHYNUMIKOLP"

// controls are the keys of the game itself, which scripts do not hear, and the keys of the inputs that they name.
type controls struct {
	read   func(*view.Input)
	input  view.Input
	before []ebiten.Key

	bound  *compile.Linked // the project whose inputs have keys
	inputs []string
}

// readForView hands the view what was read for this frame.
func (c *controls) readForView(in *view.Input) {
	in.Keys, in.Mouse, in.Pad = append(in.Keys, c.input.Keys...), append(in.Mouse, c.input.Mouse...), append(in.Pad, c.input.Pad...)
	in.Stick, in.Cursor, in.Touches = c.input.Stick, c.input.Cursor, append(in.Touches, c.input.Touches...)
}

func (c *controls) held(key ebiten.Key) bool { return slices.Contains(c.input.Keys, key) }

func (c *controls) pressed(key ebiten.Key) bool {
	return c.held(key) && !slices.Contains(c.before, key)
}

// update reads the devices, and acts on the game's own keys unless the editor is taking them.
func (c *controls) update(g *game, editorIsBusy bool) {
	c.before = append(c.before[:0], c.input.Keys...)
	c.read(&c.input)
	if editorIsBusy {
		return
	}
	// Finding the inputs compiles the project once more, so that waits until somebody plays.
	if c.bound != g.linked && (!g.editor.Open() || len(c.input.Keys) > 0) {
		c.bindInputs(g)
	}
	switch {
	case c.pressed(keyStartOver):
		g.startOver()
	case c.pressed(keyNextLevel):
		g.loadNextLevel()
	case c.pressed(keyZoomIn):
		g.zoomBy(1.5)
	case c.pressed(keyZoomOut):
		g.zoomBy(1 / 1.5)
	}
}

func (g *game) zoomBy(factor float64) {
	g.scene.Zoom = min(max(cmp.Or(g.scene.Zoom, g.scene.FittingZoom())*factor, 0.01), 1000)
}

// bindInputs gives a key to each input that a script listens for: a letter of its name, if one is free.
func (c *controls) bindInputs(g *game) {
	v := g.scene.View
	for _, name := range c.inputs {
		v.Bind(view.Binding{Name: name})
	}
	c.bound, c.inputs = g.linked, nil
	help := []string{"F1 editor", "arrows walk", "Shift runs", "E uses"}
	project := *g.linked.Project
	project.Scenarios = nil
	if model, err := relevance.Build(&project, g.parts.Game, nil); g.report(err) {
		free := freeLetters
		for _, name := range model.Inputs() {
			if free == "" || name == view.Journal || v.Label(name) != "" {
				continue
			}
			letters := strings.ToUpper(name) + free
			letter := string(letters[strings.IndexAny(letters, free)])
			free = strings.Replace(free, letter, "", 1)
			v.Bind(view.Binding{Name: name, Keys: []ebiten.Key{ebiten.KeyA + ebiten.Key(letter[0]-'A')}, WhileLocked: true})
			c.inputs, help = append(c.inputs, name), append(help, v.Label(name)+" "+name)
		}
	}
	help = append(help, "+ and - zoom", "F5 starts over")
	if len(g.levels()) > 1 {
		help = append(help, "F6 next level")
	}
	g.scene.Help = strings.Join(help, "   ·   ")
}
