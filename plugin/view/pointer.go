package view

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// pointers follows the mouse and every finger.
type pointers struct {
	presses []press    // that are down, oldest first
	taps    []flow.Vec // where a press has ended in this tick without straying
	tapped  bool       // whether there are any
	cursor  flow.Vec
	moved   bool // whether the cursor has, in this tick
}

// press is a finger on the screen, or the left button of the mouse.
type press struct {
	id       ebiten.TouchID
	mouse    bool
	from, at flow.Vec
	furthest float64 // that it has been from where it began
	fresh    bool    // it went down in this tick
	lifted   bool    // it is no longer in the input
	spent    bool    // it has done something, so lifting it is no tap
	binding  string  // the one in whose Area it came down, if any
}

// update follows the input. A press that strays further than slack from where it began is no tap.
func (p *pointers) update(in *Input, origin flow.Vec, slack float64) {
	cursor := minus(in.Cursor, origin)
	p.cursor, p.moved, p.taps = cursor, cursor != p.cursor, p.taps[:0]
	for i := range p.presses {
		p.presses[i].fresh, p.presses[i].lifted = false, true
	}
	for _, touch := range in.Touches {
		p.hold(touch.ID, false, minus(touch.At, origin))
	}
	if slices.Contains(in.Mouse, ebiten.MouseButtonLeft) {
		p.hold(0, true, cursor)
	}
	for _, old := range p.presses {
		// A finger rolls as it lifts, so it meant the place where it came down.
		if old.lifted && !old.spent && old.furthest <= slack {
			p.taps = append(p.taps, old.from)
		}
	}
	p.presses = slices.DeleteFunc(p.presses, func(old press) bool { return old.lifted })
	p.tapped = len(p.taps) > 0
}

func (p *pointers) hold(id ebiten.TouchID, mouse bool, at flow.Vec) {
	i := slices.IndexFunc(p.presses, func(old press) bool { return old.id == id && old.mouse == mouse })
	if i < 0 {
		p.presses = append(p.presses, press{id: id, mouse: mouse, from: at, at: at, fresh: true})
		return
	}
	held := &p.presses[i]
	held.at, held.furthest, held.lifted = at, max(held.furthest, length(minus(at, held.from))), false
}

// takeFor gives a binding the presses that have just come down in its area.
func (p *pointers) takeFor(binding string, area image.Rectangle) {
	for i := range p.presses {
		if down := &p.presses[i]; down.fresh && within(down.from, area) {
			down.binding, down.spent = binding, true
		}
	}
}

// holds reports whether a press that came down in a binding's area is still down.
func (p *pointers) holds(binding string) bool {
	return binding != "" && slices.ContainsFunc(p.presses, func(down press) bool { return down.binding == binding })
}

func (p *pointers) tappedOn(area image.Rectangle) bool {
	return slices.ContainsFunc(p.taps, func(at flow.Vec) bool { return within(at, area) })
}

// hoversOver reports whether the mouse has just moved within an area.
func (p *pointers) hoversOver(area image.Rectangle) bool { return p.moved && within(p.cursor, area) }

func within(at flow.Vec, area image.Rectangle) bool { return image.Pt(int(at.X), int(at.Y)).In(area) }

// tapSlack is how far a press may drift and still be a tap. On a phone that is about 3 mm, whatever the game's resolution.
func (v *View) tapSlack() float64 { return max(min(v.size.X, v.size.Y)/20, 8) }

// Stick is the stick that a dragged finger makes.
type Stick struct {
	Centre flow.Vec // on the screen
	Radius float64
	Push   flow.Vec // at most 1 long
}

// touchStickNow returns the stick of the oldest finger that has been dragged, if that steers.
func (v *View) touchStickNow() (Stick, bool) {
	radius := v.size.Y / 10
	i := slices.IndexFunc(v.pointers.presses, func(p press) bool { return !p.mouse && p.binding == "" && p.furthest > radius/4 })
	if i < 0 || !v.touchStick || v.stage.InputLocked() {
		return Stick{}, false
	}
	finger := v.pointers.presses[i]
	drag := minus(finger.at, finger.from)
	return Stick{finger.from, radius, limited(flow.Vec{X: drag.X / radius, Y: drag.Y / radius})}, true
}

func (v *View) drawStick(screen *ebiten.Image) {
	if stick, steers := v.touchStickNow(); steers && v.Pieces.Stick != nil {
		v.Pieces.Stick(screen, stick)
	}
}

func (v *View) paintStick(screen *ebiten.Image, s Stick) {
	disc := func(x, y, r float64) {
		v.brush.panel(screen, box{x - r, y - r, 2 * r, 2 * r}, r, v.Theme.Text, 0.2)
	}
	disc(s.Centre.X, s.Centre.Y, s.Radius)
	disc(s.Centre.X+s.Push.X*s.Radius, s.Centre.Y+s.Push.Y*s.Radius, s.Radius/2)
}
