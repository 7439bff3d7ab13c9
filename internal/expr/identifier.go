package expr

import (
	"slices"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
)

func isReserved(name string) bool {
	return slices.Contains([]string{
		"self", "event", "true", "false", "nil", "and", "or", "not", "in", "let", "if", "else",
		"matches", "contains", "startsWith", "endsWith",
	}, name)
}

// IsIdentifier reports whether an expression can use a name.
func IsIdentifier(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != "" && !isReserved(name)
}

// CheckIdentifier reports a name that expressions could not use, and says whether it is a good one.
func (env *Env) CheckIdentifier(what, name string, pos flow.Pos) bool {
	switch {
	case isReserved(name):
		env.Errorf(flow.CodeBadName, pos, "%q is a reserved word, and cannot name %s", name, what)
	case !IsIdentifier(name):
		env.Errorf(flow.CodeBadName, pos, "%q cannot name %s: use letters, digits and _, and start with no digit", name, what)
	default:
		return true
	}
	return false
}

// CheckFunctionName is CheckIdentifier for one of the game's functions. A call can be told from an operator, so most
// reserved words will do.
func (env *Env) CheckFunctionName(name string, pos flow.Pos) bool {
	if isReserved(name) && !slices.Contains([]string{"true", "false", "nil", "not"}, name) {
		return true
	}
	return env.CheckIdentifier("a function", name, pos)
}
