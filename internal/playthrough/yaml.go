package playthrough

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
)

var (
	plainInBraces = regexp.MustCompile(`^\pL([\pL\pN _.!'-]*[\pL\pN_.!'])?$`)
	plainAlone    = regexp.MustCompile(`^\pL([\pL\pN _.,!?'()=\[\]-]*[\pL\pN_.!?')\]])?$`)
)

// word writes a name or a text that stands within braces or brackets, with quotes if YAML needs them.
func word(text string) string { return quoteUnless(plainInBraces, text) }

// phrase is word for the whole value of a step.
func phrase(text string) string { return quoteUnless(plainAlone, text) }

func quoteUnless(plain *regexp.Regexp, text string) string {
	if plain.MatchString(text) && script.ReadsAsText(text) {
		return text
	}
	return strconv.Quote(text)
}

// field writes a value so that a step gives just that.
func field(value flow.Value) string {
	switch typ := value.Type(); {
	case typ.IsList():
		return list(value, field)
	case typ == flow.TypeText:
		return word(strings.ReplaceAll(value.Text(), "${", "$${"))
	case typ == flow.TypeDuration:
		return value.String() + "s"
	}
	return value.String()
}

// fields writes a key with some values under it, to follow another key within braces. For none it returns "".
func fields(key string, args []flow.Arg) string {
	var entries []string
	for _, arg := range args {
		entries = append(entries, word(arg.Name)+": "+field(arg.Value))
	}
	if entries == nil {
		return ""
	}
	return ", " + key + ": {" + strings.Join(entries, ", ") + "}"
}

// point writes a point with at most so many decimals.
func point(p flow.Vec, decimals int) string {
	scale := math.Pow10(decimals)
	number := func(x float64) string { return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', -1, 64) }
	return "[" + number(p.X) + ", " + number(p.Y) + "]"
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
