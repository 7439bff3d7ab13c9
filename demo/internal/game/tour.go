package game

import (
	"iter"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// playThrough plays from the title to the best of the endings, with nothing but a few keys.
func (t *tour) playThrough() {
	t.listen(1)
	t.walk(300, 584, 540, 578)
	t.listen()
	t.use("bell", 606, 552)
	t.use("pip", 590, 520, 560, 488)
	t.listen(1)
	t.use("west_lamp", 632, 492)
	t.use("Interactable.CouncilDoor", 690, 496, 720, 466)
	t.use("east_lamp", 772, 490)
	t.use("desk_lamp", 792, 532)
	t.runInto("bram")
	t.use("bram")
	t.wait(160)
	t.listen()
	t.walk(800, 556, 925, 556, 936, 577, 1005, 574)
	t.use("casks", 1010, 545, 1076, 540)
	t.walk(1010, 545, 972, 574, 930, 570, 916, 548)
	t.use("desk_lamp", 828, 540)
	t.use("ledger", 836, 488)
	t.use("odo", 842, 514, 884, 514)
	t.walk(830, 510, 760, 504)
	t.use("Interactable.CouncilDoor", 720, 470)
	t.listen(3, 1)
	t.wait(300)
}

// A tour is a player's hands. Each of its methods returns when the game has done what it asks.
type tour struct {
	world *world
	input *view.Input
	yield func(struct{}) bool
	next  func() (struct{}, bool)
	stop  func()
	over  bool
}

// read is the view's source of input.
func (t *tour) read(in *view.Input) {
	// A coroutine must be made on the thread that runs it, which is not the one that calls New.
	if t.next == nil {
		t.next, t.stop = iter.Pull(func(yield func(struct{}) bool) {
			t.yield = yield
			t.playThrough()
			t.over = true
		})
	}
	t.input = in
	t.next()
}

// tick lets a tick pass, and reports whether the tour is still wanted.
func (t *tour) tick() bool {
	t.over = t.over || !t.yield(struct{}{})
	return !t.over
}

func (t *tour) wait(ticks int) {
	for ; ticks > 0 && t.tick(); ticks-- {
	}
}

func (t *tour) press(key ebiten.Key) {
	t.input.Keys = append(t.input.Keys, key)
	t.wait(4)
}

// steer holds the keys that lead to a point, and returns how far that is.
func (t *tour) steer(to flow.Vec) float64 {
	at := t.world.body.Position()
	for key, way := range [...]float64{ebiten.KeyD: to.X - at.X, ebiten.KeyA: at.X - to.X, ebiten.KeyS: to.Y - at.Y, ebiten.KeyW: at.Y - to.Y} {
		if way > 1 {
			t.input.Keys = append(t.input.Keys, ebiten.Key(key))
		}
	}
	return math.Hypot(to.X-at.X, to.Y-at.Y)
}

// walk goes through the points x0, y0, x1, y1 and so on, unless a cutscene or a dialogue takes over.
func (t *tour) walk(xy ...float64) {
	for ; len(xy) > 0; xy = xy[2:] {
		for !t.world.stage.InputLocked() && t.steer(vec(xy[0], xy[1])) > 2 && t.tick() {
		}
	}
	t.input.Keys = t.input.Keys[:0]
}

func (t *tour) runInto(name string) {
	entity, _ := t.world.stage.Named(name)
	for who := t.world.stage.On(entity); who.Get("pose").Text() == "" && t.tick(); {
		t.steer(who.Position())
	}
	t.wait(30)
}

// use walks up to an entity, interacts, and hears out what follows as far as the first choice.
func (t *tour) use(name string, xy ...float64) {
	t.walk(xy...)
	t.wait(20)
	entity, _ := t.world.stage.Named(name)
	for t.tick() {
		if prompt, _ := t.world.stage.On(t.world.hero).Prompt(); prompt.Entity == entity {
			break
		}
		t.steer(t.world.stage.On(entity).Position())
	}
	t.press(ebiten.KeyE)
	t.listen()
}

// listen reads along until the player has control again, or until a choice comes that it has no answer for.
func (t *tour) listen(answers ...int) {
	for t.wait(2); t.world.stage.InputLocked() && t.tick(); {
		line, _ := t.world.view.Dialogue()
		if !line.Complete {
			continue
		}
		if len(line.Choices) > 0 && len(answers) == 0 {
			return
		}
		t.wait(50 + len(line.Text))
		if len(line.Choices) > 0 {
			for range answers[0] - 1 {
				t.press(ebiten.KeyArrowDown)
				t.wait(40)
			}
			t.wait(40)
			answers = answers[1:]
		}
		t.press(ebiten.KeyE)
	}
}

func vec(x, y float64) flow.Vec { return flow.Vec{X: x, Y: y} }
