package inspector_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const question = `
start: [Question, Listener]
trees:
  Question:
    do:
      - ask: {text: "Well?", options: [{text: A, do: {log: answered}}, {text: B, do: {log: answered}}]}
  Listener:
    do: {while: true, do: [{wait_for: Input.Pressed}, {log: pressed}]}
`

// player is a user whose keyboard and mouse also reach a view, which is updated before or after the inspector.
type player struct {
	*user
	view      *view.View
	viewFirst bool
	hands     inspector.Input
}

func newPlayer(t *testing.T, viewFirst bool) *player {
	p := &player{user: newUser(t, question, inspector.Options{}), viewFirst: viewFirst}
	p.view = view.New(p.Stage, view.Options{Input: func(in *view.Input) {
		in.Keys, in.Cursor = append(in.Keys, p.hands.Held...), p.hands.Cursor
		if p.hands.Down {
			in.Mouse = append(in.Mouse, ebiten.MouseButtonLeft)
		}
	}})
	p.view.Bind(view.Binding{
		Name: "Any", WhileLocked: true, Mouse: []ebiten.MouseButton{ebiten.MouseButtonLeft},
		Keys: []ebiten.Key{ebiten.KeyEscape, ebiten.KeyBackspace, ebiten.KeyF1, ebiten.KeyF2, ebiten.KeyF3},
	})
	p.play(inspector.Input{}, 60)
	return p
}

// play holds an input for some frames, and then lets go. It reports whether the inspector was busy in all of them.
func (p *player) play(input inspector.Input, frames int) (busy bool) {
	busy, input.Held = true, input.Keys
	for frame := range frames + 1 {
		if frame == frames {
			input = inspector.Input{Cursor: input.Cursor}
		}
		p.hands = input
		if p.viewFirst {
			p.view.Update()
		}
		busy = p.UpdateWith(input) && busy
		if !p.viewFirst {
			p.view.Update()
		}
		p.must(p.Tick(1))
		p.view.Draw(p.screen)
		input.Keys, input.Text = nil, nil
	}
	return busy
}

func (p *player) key(key ebiten.Key) (busy bool) {
	return p.play(inspector.Input{Keys: []ebiten.Key{key}}, 5)
}

func (p *player) clickAt(at flow.Vec) (busy bool) {
	return p.play(inspector.Input{Cursor: at, Down: true}, 3)
}

func TestWhatTheInspectorUsesDoesNotReachTheGame(t *testing.T) {
	for _, viewFirst := range []bool{false, true} {
		t.Run(fmt.Sprint("view first: ", viewFirst), func(t *testing.T) {
			p := newPlayer(t, viewFirst)
			used := func(what string, busy bool) {
				t.Helper()
				dialogue, open := p.view.Dialogue()
				if log := p.TakeLog(); len(log) > 0 || !open || dialogue.Selected != 0 {
					t.Fatalf("%s reaches the game, which logs %q and has choice %d selected", what, log, dialogue.Selected)
				}
				if !busy {
					t.Errorf("the inspector is not busy for all of %s", what)
				}
			}
			for _, key := range []ebiten.Key{ebiten.KeyF1, ebiten.KeyF2, ebiten.KeyF3, ebiten.KeyF2} {
				if p.key(key) {
					t.Errorf("%v keeps the game from steering", key)
				}
				used(key.String(), true)
			}
			field := p.find("Filter").Centre()
			for _, last := range []ebiten.Key{ebiten.KeyEnter, ebiten.KeyEscape} {
				used("a click on a field", p.clickAt(field))
				for _, key := range []ebiten.Key{ebiten.KeyE, ebiten.KeySpace, ebiten.KeyS, ebiten.KeyDigit2, ebiten.KeyBackspace, last} {
					used(key.String(), p.key(key))
				}
			}
			dialogue, _ := p.view.Dialogue()
			choice := dialogue.Areas[1]
			used("a click over a choice", p.clickAt(flow.Vec{X: float64(choice.Max.X - 2), Y: float64(choice.Min.Y + 2)}))
			used("the click on Close", p.clickAt(p.find("Close").Centre()))

			p.key(ebiten.KeyF1)
			busy := p.key(ebiten.KeyEnter)
			if log := p.TakeLog(); busy || !slices.Contains(log, "answered") {
				t.Errorf("with no field in use, Enter logs %q, and busy is %v", log, busy)
			}
		})
	}
}
