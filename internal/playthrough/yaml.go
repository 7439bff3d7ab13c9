package playthrough

import (
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/internal/steptext"
)

// point writes a point with at most so many decimals.
func point(p flow.Vec, decimals int) string {
	return steptext.Point(flow.Vec{X: exact.Round(p.X, decimals), Y: exact.Round(p.Y, decimals)})
}

// comment writes the start of a text as the comment of a line, or "" for no text.
func comment(text string) string {
	const most = 60
	letters := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }), " "))
	switch {
	case len(letters) == 0:
		return ""
	case len(letters) > most:
		return " # " + string(letters[:most-3]) + "..."
	}
	return " # " + string(letters)
}
