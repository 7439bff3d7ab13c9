package script

import (
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// valueForm reads a literal, whose spelling gives its type.
type valueForm struct{}

func (valueForm) read(r *reader, n *node, into reflect.Value) {
	into.Set(reflect.ValueOf(r.literal(n)))
}

// literal reads a value whose spelling gives its type.
func (r *reader) literal(n *node) flow.Value {
	if n.List {
		return r.untypedList(n)
	}
	if n.isNull() {
		r.report(flow.CodeMissingKey, n.KeyPos,
			"%s has no value; give one, in quotes if it starts with #, or give a variable only a type, as in {type: int}", n.place())
		return flow.Text("")
	}
	if !r.scalar(n, "a value") || !n.plain {
		return flow.Text(n.text)
	}
	if strings.EqualFold(n.text, "true") || strings.EqualFold(n.text, "false") {
		return r.declaredValue(n, flow.TypeBool)
	}
	if number, ok := parseNumber(n.text); ok {
		return number
	}
	if duration, ok := parseDuration(n.text); ok {
		return duration
	}
	if hasDecimalComma(n.text) {
		r.decimalComma(n)
		return flow.Float(0)
	}
	if outOfRange.MatchString(n.text) {
		r.mismatch(n, "a finite number that fits in 64 bits, or text in quotes")
		return flow.Float(0)
	}
	return flow.Text(n.text)
}

// declaredValue reads a literal of the given type, or of any.
func (r *reader) declaredValue(n *node, typ flow.Type) flow.Value {
	if typ.IsList() {
		return r.declaredList(n, typ.Item())
	}
	switch typ {
	case flow.TypeNone:
		if n.plain && (strings.EqualFold(n.text, "yes") || strings.EqualFold(n.text, "no")) {
			return r.declaredValue(n, flow.TypeBool)
		}
		return r.literal(n)
	case flow.TypeBool:
		var on bool
		boolForm{}.read(r, n, reflect.ValueOf(&on).Elem())
		return flow.Bool(on)
	case flow.TypeInt:
		if number, _ := parseNumber(n.text); number.Type() == flow.TypeInt {
			return number
		}
		return flow.Int(int64(numberForm{whole: true}.number(r, n)))
	case flow.TypeFloat:
		return flow.Float(numberForm{}.number(r, n))
	case flow.TypeVec:
		return flow.Vector(vecForm{}.vec(r, n))
	case flow.TypeDuration:
		if duration, ok := parseDuration(n.text); ok {
			return duration
		}
		if _, ok := parseNumber(n.text); ok || hasDecimalComma(n.text) {
			return flow.Seconds(numberForm{}.number(r, n))
		}
		r.mismatch(n, "a duration such as 2s, 250ms or 1m30s")
		return flow.Seconds(0)
	default:
		r.scalar(n, "a text")
		return flow.Text(n.text)
	}
}

var (
	decimalComma = regexp.MustCompile(`^[-+]?[\d.]+(,[\d.]+)+ ?(ms|s|m|h)?$`)
	outOfRange   = regexp.MustCompile(`^[-+]?(?i:\.inf|\.nan|\d+(\.\d*)?(e[-+]?\d+)?)$`)
)

func hasDecimalComma(text string) bool { return decimalComma.MatchString(text) }

func (r *reader) decimalComma(n *node) {
	r.report(flow.CodeTypeMismatch, n.Pos,
		"%s has a comma; write a number with a decimal point and no separators, a vec as [x, y], or text in quotes", wording.Quote(n.text))
}

// parseSwitch reads true, yes or on, and false, no or off.
func parseSwitch(text string) (on, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

func startsLikeNumber(text string) bool {
	return text != "" && strings.IndexByte("0123456789+-.", text[0]) >= 0
}

// parseNumber reads an int or a finite float. Leading zeros do not make a number octal.
func parseNumber(text string) (flow.Value, bool) {
	if !startsLikeNumber(text) {
		return flow.Value{}, false
	}
	text = strings.ReplaceAll(text, "_", "")
	base := 10
	if strings.HasPrefix(text, "0x") {
		base = 0
	}
	if base == 0 || !strings.ContainsAny(text, ".eE") {
		n, err := strconv.ParseInt(text, base, 64)
		return flow.Int(n), err == nil
	}
	f, err := strconv.ParseFloat(text, 64)
	return flow.Float(f), err == nil && !math.IsInf(f, 0)
}

// parseDuration reads a duration with units, such as 1m30s or 2 s.
func parseDuration(text string) (flow.Value, bool) {
	if !startsLikeNumber(text) {
		return flow.Value{}, false
	}
	d, err := time.ParseDuration(strings.Join(strings.Fields(text), ""))
	return flow.Seconds(d.Seconds()), err == nil
}
