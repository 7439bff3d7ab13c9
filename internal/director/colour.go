package director

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// PackColour returns a colour as the int 0xRRGGBBAA.
func PackColour(c color.NRGBA) flow.Value {
	return flow.Int(int64(c.R)<<24 | int64(c.G)<<16 | int64(c.B)<<8 | int64(c.A))
}

// UnpackColour undoes PackColour.
func UnpackColour(v flow.Value) color.NRGBA {
	n := v.Int()
	return color.NRGBA{R: uint8(n >> 24), G: uint8(n >> 16), B: uint8(n >> 8), A: uint8(n)}
}

const notAColour = `%q is no colour: write "#rrggbb" or "#rrggbbaa", in quotes, since # starts a comment`

// parseColour returns the unset value for what is no colour.
func parseColour(text string) flow.Value {
	digits, _ := strings.CutPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits += "ff"
	}
	if n, err := strconv.ParseUint(digits, 16, 32); err == nil && len(digits) == 8 {
		return flow.Int(int64(n))
	}
	return flow.Value{}
}

// blendColour blends each channel as a number.
func (c *curve) blendColour(from, to int, fraction float64, colour func(key int) flow.Value) flow.Value {
	var rgba int64
	for shift := 0; shift < 32; shift += 8 {
		channel := c.between(from, to, fraction, func(key int) float64 { return float64(colour(key).Int() >> shift & 0xff) })
		rgba |= round(min(max(channel, 0), 255)) << shift
	}
	return flow.Int(rgba)
}
