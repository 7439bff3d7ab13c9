package sequence

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// PackColour returns a colour as the int 0xRRGGBBAA, which is how tracks hold one.
func PackColour(c color.NRGBA) flow.Value {
	return flow.Int(int64(c.R)<<24 | int64(c.G)<<16 | int64(c.B)<<8 | int64(c.A))
}

// UnpackColour undoes PackColour.
func UnpackColour(v flow.Value) color.NRGBA {
	n := v.Int()
	return color.NRGBA{R: uint8(n >> 24), G: uint8(n >> 16), B: uint8(n >> 8), A: uint8(n)}
}

const notAColour = `%q is no colour: write "#rrggbb" or "#rrggbbaa", in quotes, since # starts a comment`

// parseColour returns a packed colour, or the unset value for a text that is none.
func parseColour(text string) flow.Value {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits += "ff"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return flow.Value{}
	}
	return flow.Int(int64(n))
}

// colour compiles a field that holds a colour as a text.
func (c *compiler) colour(name string, text flow.Expr, src *flow.Source) operand {
	x := c.Text(text, src.At(name))
	if x.IsConstant() || !x.OK() {
		colour := parseColour(x.Constant.Text())
		if x.OK() && !colour.IsSet() {
			c.Errorf(flow.CodeBadValue, src.At(name).Start(), notAColour, text)
		}
		return operand{constant: colour}
	}
	return c.capture(name, flow.TypeInt, func(e *core.Engine) flow.Value {
		text := x.Text(e)
		colour := parseColour(text)
		if !colour.IsSet() {
			e.Faultf(flow.CodeBadValue, notAColour, text)
		}
		return colour
	})
}

// blendColour is blend for packed colours. It treats each channel as a number.
func (c *curve) blendColour(at segment, colourAt func(key int) flow.Value) flow.Value {
	var rgba int64
	for shift := 0; shift < 32; shift += 8 {
		channel := c.blend(at, func(key int) float64 { return float64(colourAt(key).Int() >> shift & 0xff) })
		rgba |= round(min(max(channel, 0), 255)) << shift
	}
	return flow.Int(rgba)
}
