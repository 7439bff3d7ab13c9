package level

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// convert returns a property's value as the wanted type, and whether it has one. Tiled makes each new property a
// text, so a text may spell a value of any type.
func (im *importer) convert(p *flow.Property, want flow.Type) (flow.Value, bool) {
	v, text := p.Value, strings.TrimSpace(p.Value.Text())
	if p.Type == flow.TypeText && want != flow.TypeText {
		if text == "" {
			return flow.Value{}, false
		}
		v = parseValue(text, want)
	}
	number := isNumber(v.Type())
	switch {
	case p.Type != flow.TypeNone && p.Value.Type() == flow.TypeNone:
		return v, false
	case p.Type == flow.TypeEntity:
	case v.Type() == want || want == flow.TypeEntity && p.Type == flow.TypeText:
		return v, true
	case number && want == flow.TypeBool && (v.Float() == 0 || v.Float() == 1):
		return flow.Bool(v.Float() == 1), true
	case number && want == flow.TypeText:
		return flow.Text(v.String()), true
	case number && want == flow.TypeFloat:
		return flow.Float(v.Float()), true
	case number && want == flow.TypeDuration:
		return flow.Seconds(v.Float()), true
	case number && want == flow.TypeInt && isWhole(v.Float()):
		return flow.Int(int64(v.Float())), true
	}
	found := "a list or a class"
	if p.Type != flow.TypeNone {
		found = "the " + p.Type.String() + " " + wording.Quote(p.Value.String())
	}
	im.fail(flow.CodeTypeMismatch, p.Pos, "the property %s must have the type %s, but it is %s", wording.Quote(p.Name), want, found)
	return flow.Value{}, false
}

// isWhole reports whether a float stands for exactly one int.
func isWhole(f float64) bool { return f == math.Trunc(f) && math.Abs(f) < 1<<53 }

// parseValue returns the value that a text spells: one of the wanted type, or else a float, or else the text itself.
func parseValue(text string, want flow.Type) flow.Value {
	finite := func(text string) (float64, bool) {
		f, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
	}
	switch want {
	case flow.TypeEntity:
		return flow.Text(text)
	case flow.TypeBool:
		switch strings.ToLower(text) {
		case "true", "t", "1", "yes", "on":
			return flow.Bool(true)
		case "false", "f", "0", "no", "off":
			return flow.Bool(false)
		}
	case flow.TypeDuration:
		if d, err := time.ParseDuration(strings.ReplaceAll(text, " ", "")); err == nil {
			return flow.Seconds(d.Seconds())
		}
	case flow.TypeVec:
		first, second, _ := strings.Cut(strings.Trim(text, "[]"), ",")
		x, okX := finite(first)
		if y, okY := finite(second); okX && okY {
			return flow.Vector(flow.Vec{X: x, Y: y})
		}
	}
	if f, ok := finite(text); ok {
		return flow.Float(f)
	}
	return flow.Text(text)
}
