package expr

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Yarn's format function takes the patterns of .NET, of which these are the ones for plain numbers.
var (
	// placeholder matches {0}, with an optional width and format as in {0,5:F2}. It also matches {{ and }}.
	placeholder = regexp.MustCompile(`\{\{|\}\}|\{0(?:, *(-?\d{1,2}))?(?::([^{}]*))?\}`)
	// letterFormat matches a letter with an optional count of digits, such as F2.
	letterFormat = regexp.MustCompile(`^([DFNPdfnp])(\d{0,2})$`)
	// digitFormat matches a picture of a number, such as #,##0.0#, where 0 is a digit and # one that is shown if needed.
	digitFormat = regexp.MustCompile(`^([#0][#0,]{0,19})(?:\.(0{0,20})(#{0,20}))?(%?)$`)
)

// numberFormat tells how a number is written.
type numberFormat struct {
	leastDigits             int // before the point
	leastPlaces, mostPlaces int // after it
	grouped, percent        bool
}

// formatWith puts a value in place of each placeholder of a pattern.
func formatWith(e *engine, pattern string, value flow.Value) string {
	const longest = 1000 // bytes of the pattern and of the value, so that the result stays within a text's limit
	refuse := func() string {
		e.Faultf(flow.CodeBadValue, "format takes up to %d bytes with the likes of {0}, {0:F2}, {0:N0}, {0:D3}, {0:P0} or {0:0.0#} in them, not %.40q", longest, pattern)
		return ""
	}
	plain := e.Format(value)
	if len(pattern) > longest || len(plain) > longest || strings.Contains(placeholder.ReplaceAllString(pattern, ""), "{0") {
		return refuse()
	}
	return placeholder.ReplaceAllStringFunc(pattern, func(written string) string {
		if written == "{{" || written == "}}" {
			return written[:1]
		}
		parts := placeholder.FindStringSubmatch(written)
		width, _ := strconv.Atoi(parts[1]) // 0 if there is none; a negative one pads on the right, in Go as in .NET
		if parts[2] == "" || !isNumber(value.Type()) {
			return fmt.Sprintf("%*s", width, plain)
		}
		format, known := parseNumberFormat(parts[2])
		if !known {
			return refuse()
		}
		return fmt.Sprintf("%*s", width, format.write(value.Float()))
	})
}

func parseNumberFormat(written string) (format numberFormat, known bool) {
	if parts := digitFormat.FindStringSubmatch(written); parts != nil {
		return numberFormat{
			leastDigits: strings.Count(parts[1], "0"), grouped: strings.Contains(parts[1], ","),
			leastPlaces: len(parts[2]), mostPlaces: len(parts[2]) + len(parts[3]), percent: parts[4] != "",
		}, true
	}
	parts := letterFormat.FindStringSubmatch(written)
	if parts == nil {
		return numberFormat{}, false
	}
	letter := strings.ToUpper(parts[1])
	count, err := strconv.Atoi(parts[2])
	if letter == "D" {
		return numberFormat{leastDigits: max(count, 1)}, true
	}
	if err != nil {
		count = 2
	}
	return numberFormat{leastDigits: 1, leastPlaces: count, mostPlaces: count, grouped: letter != "F", percent: letter == "P"}, true
}

func (f numberFormat) write(x float64) string {
	sign, unit := "", ""
	if f.percent {
		x, unit = x*100, "%"
	}
	x = roundPlaces(x, float64(f.mostPlaces))
	if x < 0 {
		sign = "-"
	}
	digits, places, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', f.mostPlaces, 64), ".")
	digits = strings.TrimLeft(digits, "0")
	digits = strings.Repeat("0", max(f.leastDigits-len(digits), 0)) + digits
	for at := len(digits) - 3; f.grouped && at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	for len(places) > f.leastPlaces && strings.HasSuffix(places, "0") {
		places = places[:len(places)-1]
	}
	if places != "" {
		digits += "." + places
	}
	return sign + digits + unit
}
