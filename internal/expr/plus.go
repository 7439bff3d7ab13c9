package expr

import (
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// leadingPlus matches a plus at the start of a value, or of an item in its brackets.
var leadingPlus = regexp.MustCompile(`(^|[\[,]\s*)\++=?\s*`)

// signedNumber matches a value of unknown type that is a number or a duration with a plus, and no text.
var signedNumber = regexp.MustCompile(`^\+[\d.]+\w{0,2}$`)

// refusePlus reports a value such as +1, whose author is likely to mean "one more". It says whether it did.
func (s *Scope) refusePlus(text string, want flow.Type, src *flow.Source) bool {
	inBrackets := strings.HasPrefix(text, "[") && !want.IsList() && !strings.ContainsAny(text, `'"(`)
	if !strings.HasPrefix(text, "+") && (!inBrackets || !leadingPlus.MatchString(text)) {
		return false
	}
	plain := leadingPlus.ReplaceAllString(text, "$1")
	sum := "name what it adds to, as in x + " + plain
	switch {
	case want.IsList():
		sum = "write append(list, item)"
	case src != nil && s.Place.Kind == "set":
		sum = "write " + src.Key + " + " + plain
	case want == flow.TypeDuration && s.Place.Kind == "key":
		sum = "work out the time from the sequence's start, or add it to a marker, as in reveal + " + plain
	case want == flow.TypeVec:
		sum = "name what it adds to, as in position(self) + " + plain
	}
	s.Errorf(flow.CodeAmbiguous, src.Start(), "the plus in %s adds to nothing; for that value itself, write %s; to add it, %s", text, plain, sum)
	return true
}
