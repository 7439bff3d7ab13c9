package view

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

type box struct{ x, y, w, h float64 }

func (b box) inset(d float64) box { return box{b.x + d, b.y + d, b.w - 2*d, b.h - 2*d} }

func (b box) rectangle() image.Rectangle {
	return image.Rect(int(math.Round(b.x)), int(math.Round(b.y)), int(math.Round(b.x+b.w)), int(math.Round(b.y+b.h)))
}

// A brush draws the few shapes that the pieces are made of. Its coordinates start at the corner of the screen,
// also when that is a sub-image.
type brush struct {
	paragraphs map[paragraphKey]paragraph
	discs      map[int]*ebiten.Image // by radius
}

// disc returns a white circle with a square pixel in its middle, which can be stretched into a rounded rectangle.
func (b *brush) disc(radius int) *ebiten.Image {
	if disc := b.discs[radius]; disc != nil {
		return disc
	}
	pixels := image.NewAlpha(image.Rect(0, 0, 2*radius+1, 2*radius+1))
	for y := range 2*radius + 1 {
		for x := range 2*radius + 1 {
			inside := float64(radius) + 1 - math.Hypot(float64(x-radius), float64(y-radius))
			pixels.SetAlpha(x, y, color.Alpha{A: uint8(255 * min(max(inside, 0), 1))})
		}
	}
	if b.discs == nil {
		b.discs = map[int]*ebiten.Image{}
	}
	b.discs[radius] = ebiten.NewImageFromImage(pixels)
	return b.discs[radius]
}

// panel fills a rectangle with round corners.
func (b *brush) panel(screen *ebiten.Image, area box, radius float64, ink color.Color, opacity float64) {
	to := area.rectangle().Add(screen.Bounds().Min)
	if area.w <= 0 || area.h <= 0 || to.Empty() {
		return
	}
	r := max(0, min(int(radius), to.Dx()/2, to.Dy()/2))
	from := [4]int{0, r, r + 1, 2*r + 1}
	xs, ys := [4]int{to.Min.X, to.Min.X + r, to.Max.X - r, to.Max.X}, [4]int{to.Min.Y, to.Min.Y + r, to.Max.Y - r, to.Max.Y}
	scale := tint(ink, opacity)
	var corners [16]ebiten.Vertex
	var indices [54]uint32
	for i := range corners {
		corners[i] = ebiten.Vertex{
			DstX: float32(xs[i%4]), DstY: float32(ys[i/4]), SrcX: float32(from[i%4]), SrcY: float32(from[i/4]),
			ColorR: scale.R(), ColorG: scale.G(), ColorB: scale.B(), ColorA: scale.A(),
		}
	}
	for cell := range 9 {
		for i, corner := range [6]int{0, 1, 4, 1, 5, 4} {
			indices[6*cell+i] = uint32(cell + cell/3 + corner)
		}
	}
	screen.DrawTriangles32(corners[:], indices[:], b.disc(r), &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}

// write draws one line in a row as tall as lineHeight, whose top is at y.
func (b *brush) write(screen *ebiten.Image, line string, face text.Face, x, y float64, align text.Align, ink color.Color, opacity float64) {
	var op text.DrawOptions
	op.PrimaryAlign, op.SecondaryAlign = align, text.AlignCenter
	if rightToLeft(face) {
		op.PrimaryAlign = text.AlignEnd - align
	}
	origin := screen.Bounds().Min
	op.GeoM.Translate(math.Round(x)+float64(origin.X), math.Round(y+lineHeight(face)/2)+float64(origin.Y))
	op.ColorScale = tint(ink, opacity)
	text.Draw(screen, line, face, &op)
}

// begin draws a line at the side of a row from which its language is read.
func (b *brush) begin(screen *ebiten.Image, line string, face text.Face, row box, ink color.Color) {
	if rightToLeft(face) {
		b.write(screen, line, face, row.x+row.w, row.y, text.AlignEnd, ink, 1)
		return
	}
	b.write(screen, line, face, row.x, row.y, text.AlignStart, ink, 1)
}

func rightToLeft(face text.Face) bool {
	f, ok := face.(*text.GoTextFace)
	return ok && f.Direction == text.DirectionRightToLeft
}

func lineHeight(face text.Face) float64 {
	m := face.Metrics()
	return math.Ceil((m.HAscent+m.HDescent)*1.15 + m.HLineGap)
}

func tint(ink color.Color, opacity float64) (scale ebiten.ColorScale) {
	if ink == nil {
		opacity = 0
	} else {
		scale.ScaleWithColor(ink)
	}
	scale.ScaleAlpha(float32(min(max(opacity, 0), 1)))
	return scale
}

// frame draws a panel with a border, in the theme's colours.
func (v *View) frame(screen *ebiten.Image, area box, opacity float64) {
	em := lineHeight(v.face())
	edge := math.Ceil(em / 28)
	v.brush.panel(screen, area.inset(-edge), em/4+edge, v.Theme.Border, opacity)
	v.brush.panel(screen, area, em/4, v.Theme.Panel, opacity)
}

// badge draws a key's label and some words in a frame, whose lower edge has its middle at x, y, or as near to there
// as the screen allows. A bar behind the words shows progress. It returns the frame.
func (v *View) badge(screen *ebiten.Image, key, words string, x, y, progress, opacity float64) box {
	face := v.face()
	em := lineHeight(face)
	pad := math.Ceil(em / 6)
	var keyWidth, wordsWidth float64
	if key != "" {
		keyWidth = max(em, v.brush.wrap(key, face, v.size.X).widest+3*pad)
	}
	p := v.brush.wrap(words, face, v.size.X/2)
	if len(p.lines) > 0 {
		wordsWidth = p.widest + 3*pad
	}
	area := box{w: keyWidth + wordsWidth + 2*pad, h: em*float64(max(1, len(p.lines))) + 2*pad}
	area.x = min(max(x-area.w/2, 2*pad), v.size.X-area.w-2*pad)
	area.y = min(max(y-area.h, 2*pad), v.size.Y-area.h-2*pad)
	v.frame(screen, area, opacity)
	v.brush.panel(screen, box{area.x, area.y, area.w * progress, area.h}, em/4, v.Theme.Accent, 0.35*opacity)
	v.brush.panel(screen, box{area.x + pad, area.y + pad, keyWidth, em}, em/6, v.Theme.Accent, opacity)
	v.brush.write(screen, key, face, area.x+pad+keyWidth/2, area.y+pad, text.AlignCenter, v.Theme.Panel, opacity)
	for i, line := range p.lines {
		v.brush.write(screen, line, face, area.x+pad+keyWidth+wordsWidth/2, area.y+pad+float64(i)*em, text.AlignCenter, v.Theme.Text, opacity)
	}
	return area
}
