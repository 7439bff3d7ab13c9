package inspector_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// user works an inspector by what it shows, as a person would. Each of its inputs is one frame of a game.
type user struct {
	*stagetest.World
	*inspector.Inspector
	t      *testing.T
	files  fstest.MapFS
	screen *ebiten.Image
	camera ebiten.GeoM
	busy   bool
}

func newUser(t *testing.T, script string, options inspector.Options, setup ...func(*stagetest.World)) *user {
	t.Helper()
	u := &user{t: t, files: fstest.MapFS{"game.yaml": {Data: []byte(script)}}, screen: ebiten.NewImage(960, 540)}
	u.camera.Scale(2, 2)
	u.camera.Translate(300, 200)
	var err error
	u.World, err = stagetest.New(stagetest.Config{FS: u.files, Root: ".", Setup: func(w *stagetest.World) {
		for _, prepare := range setup {
			prepare(w)
		}
		u.Inspector = inspector.New(w.Stage, options)
		u.UpdateWith(inspector.Input{})
	}})
	u.must(err)
	return u
}

func (u *user) must(err error) {
	if err != nil {
		u.t.Helper()
		u.t.Fatal(err)
	}
}

func (u *user) frame(input inspector.Input) {
	u.must(u.Tick(1))
	u.busy = u.UpdateWith(input)
}

// wait lets some frames pass, and looks at the last.
func (u *user) wait(frames int) {
	for range frames {
		u.frame(inspector.Input{})
	}
	u.Draw(u.screen, u.camera)
}

func (u *user) press(key ebiten.Key) {
	u.frame(inspector.Input{Keys: []ebiten.Key{key}})
	u.wait(1)
}

func (u *user) drag(from, to flow.Vec) {
	u.frame(inspector.Input{Cursor: from, Down: true})
	u.frame(inspector.Input{Cursor: to, Down: true})
	u.frame(inspector.Input{Cursor: to})
	u.wait(1)
}

func (u *user) words() (words []string) {
	for _, text := range u.Texts() {
		words = append(words, text.Text)
	}
	return words
}

// find returns where a text stands, or else one that starts so.
func (u *user) find(text string) ui.Rect {
	u.t.Helper()
	at := slices.Index(u.words(), text)
	if at < 0 {
		at = slices.IndexFunc(u.words(), func(shown string) bool { return strings.HasPrefix(shown, text) })
	}
	if at < 0 {
		u.t.Fatalf("%q is not among %q", text, u.words())
	}
	return u.Texts()[at].Area
}

func (u *user) click(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		at := u.find(text).Centre()
		u.drag(at, at)
	}
}

// clickBeside clicks the control in the row of a variable or a tag.
func (u *user) clickBeside(name string) {
	u.t.Helper()
	at := flow.Vec{X: 600, Y: u.find(name).Centre().Y}
	u.drag(at, at)
}

func (u *user) enter(text string) {
	u.frame(inspector.Input{Text: []rune(text)})
	if !u.busy {
		u.t.Error("the game is not told that the inspector takes the keyboard")
	}
	u.press(ebiten.KeyEnter)
}

func (u *user) sees(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(u.words(), " "), text) {
			u.t.Fatalf("%q is not among %q", text, u.words())
		}
	}
}

func (u *user) misses(text string) {
	u.t.Helper()
	if strings.Contains(strings.Join(u.words(), " "), text) {
		u.t.Fatalf("%q is among %q", text, u.words())
	}
}
