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

// below returns the box moved down.
func (b box) below(d float64) box { return box{b.x, b.y + d, b.w, b.h} }

func (b box) overlaps(other box) bool { return b.rectangle().Overlaps(other.rectangle()) }

func (b box) rectangle() image.Rectangle {
	return image.Rect(int(math.Round(b.x)), int(math.Round(b.y)), int(math.Round(b.x+b.w)), int(math.Round(b.y+b.h)))
}

// A brush draws the few shapes that the pieces are made of. Its coordinates start at the corner of the screen,
// also when that is a sub-image.
type brush struct {
	paragraphs map[paragraphKey]*paragraph
	colours    map[string]color.Color // by the name that markup gives them
	missing    map[rune]bool          // the characters that have been reported as missing from the font
	discs      map[int]*ebiten.Image  // by radius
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
	b.fill(screen, area, radius, tint(ink, opacity))
}

// fill is panel for a colour that has been worked out.
func (b *brush) fill(screen *ebiten.Image, area box, radius float64, scale ebiten.ColorScale) {
	to := area.rectangle().Add(screen.Bounds().Min)
	if area.w <= 0 || area.h <= 0 || to.Empty() {
		return
	}
	r := max(0, min(int(radius), to.Dx()/2, to.Dy()/2))
	from := [4]int{0, r, r + 1, 2*r + 1}
	xs, ys := [4]int{to.Min.X, to.Min.X + r, to.Max.X - r, to.Max.X}, [4]int{to.Min.Y, to.Min.Y + r, to.Max.Y - r, to.Max.Y}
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
	label, p := v.brush.paragraph(key, face, v.size.X), v.brush.paragraph(words, face, v.size.X/2)
	if key != "" {
		keyWidth = max(em, label.widest+3*pad)
	}
	if len(p.rows) > 0 {
		wordsWidth = p.widest + 3*pad
	}
	area := box{w: keyWidth + wordsWidth + 2*pad, h: max(em, p.height()) + 2*pad}
	area.x = min(max(x-area.w/2, 2*pad), v.size.X-area.w-2*pad)
	area.y = min(max(y-area.h, 2*pad), v.size.Y-area.h-2*pad)
	v.frame(screen, area, opacity)
	v.brush.panel(screen, box{area.x, area.y, area.w * progress, area.h}, em/4, v.Theme.Accent, 0.35*opacity)
	v.brush.panel(screen, box{area.x + pad, area.y + pad, keyWidth, em}, em/6, v.Theme.Accent, opacity)
	v.write(screen, label, box{area.x + pad, area.y + pad, keyWidth, em}, pen{align: alignCentre, ink: v.Theme.Panel, opacity: opacity})
	v.write(screen, p, box{area.x + pad + keyWidth, area.y + pad, wordsWidth, em}, pen{align: alignCentre, ink: v.Theme.Text, opacity: opacity})
	return area
}
