package view

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// A pointer is the first finger on the screen, or else the mouse.
type pointer struct {
	at, from flow.Vec
	cursor   flow.Vec
	id       ebiten.TouchID
	finger   bool
	down     bool
	dragged  bool // since it went down
	spent    bool // its press has done something, so lifting it is no tap
	fresh    bool // it went down in this tick
	moved    bool // in this tick
	tapped   bool // in this tick
}

// update follows the pointer. A press that strays further than slack from where it began is a drag.
func (p *pointer) update(in *Input, origin flow.Vec, slack float64) {
	was, wasDown := p.at, p.down
	switch i := slices.IndexFunc(in.Touches, func(t Touch) bool { return t.ID == p.id }); {
	case p.down && p.finger && i >= 0:
		p.at = minus(in.Touches[i].At, origin)
	case p.down && p.finger:
		p.down = false
	case !p.down && len(in.Touches) > 0:
		p.id, p.at, p.finger, p.down = in.Touches[0].ID, minus(in.Touches[0].At, origin), true, true
	default:
		p.down = slices.Contains(in.Mouse, ebiten.MouseButtonLeft)
		if p.down || in.Cursor != p.cursor {
			p.at, p.cursor, p.finger = minus(in.Cursor, origin), in.Cursor, false
		}
	}
	if p.fresh = p.down && !wasDown; p.fresh {
		p.from, p.dragged, p.spent = p.at, false, false
	}
	p.dragged = p.dragged || p.down && length(p.drag(1)) > slack
	p.moved = p.at != was
	p.tapped = wasDown && !p.down && !p.dragged && !p.spent
}

// drag returns the way from where the press began, in units of radius.
func (p *pointer) drag(radius float64) flow.Vec {
	return flow.Vec{X: (p.at.X - p.from.X) / radius, Y: (p.at.Y - p.from.Y) / radius}
}

func (p *pointer) over(area image.Rectangle) bool {
	return image.Pt(int(p.at.X), int(p.at.Y)).In(area)
}

func (v *View) drawStick(screen *ebiten.Image) {
	if v.steeringByTouch() && v.Pieces.Stick != nil {
		v.Pieces.Stick(screen, Stick{v.pointer.from, v.stickRadius(), v.Move()})
	}
}

// Stick is the stick that a dragged finger makes.
type Stick struct {
	Centre flow.Vec // on the screen
	Radius float64
	Push   flow.Vec // at most 1 long
}

func (v *View) paintStick(screen *ebiten.Image, s Stick) {
	disc := func(x, y, r float64) {
		v.brush.panel(screen, box{x - r, y - r, 2 * r, 2 * r}, r, v.Theme.Text, 0.2)
	}
	disc(s.Centre.X, s.Centre.Y, s.Radius)
	disc(s.Centre.X+s.Push.X*s.Radius, s.Centre.Y+s.Push.Y*s.Radius, s.Radius/2)
}
