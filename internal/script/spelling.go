package script

import (
	"reflect"
	"slices"
	"strings"
)

// This file tells a tool that writes scripts how they are spelled.

// ReadsAsText reports whether a value without quotes is a text wherever it stands, and no number, duration, bool or null.
func ReadsAsText(text string) bool {
	_, isNumber := parseNumber(text)
	_, isDuration := parseDuration(text)
	_, isSwitch := parseSwitch(text)
	isNull := text == "" || text == "~" || strings.EqualFold(text, "null")
	return !isNumber && !isDuration && !isSwitch && !isNull && !hasDecimalComma(text) && !outOfRange.MatchString(text)
}

// FieldSpelling tells where one field of a spec is written.
type FieldSpelling struct {
	// Within is the verb whose value holds the field, or "" if the field stands in the spec's own mapping.
	Within string
	// Whole is set if the field is all of that value, and has no key of its own.
	Whole bool
	// Short lists the keys that a value stands for if it is written in the place of that mapping.
	Short []string
}

// SpellingOf returns where the field with a key is written in a spec of some type, and whether the spec has such a field.
func SpellingOf(spec reflect.Type, key string) (FieldSpelling, bool) {
	for _, u := range plans().unions {
		at := slices.IndexFunc(u.variants, func(v *variant) bool { return v.Spec == spec })
		switch {
		case u.fallback != nil && u.fallback.Spec == spec:
			return FieldSpelling{}, u.fallback.outer.find(key) != nil
		case at < 0:
		case u.variants[at].inner.has(key):
			return u.variants[at].inner.spelling(u.variants[at].Name, key), true
		default:
			return FieldSpelling{}, u.variants[at].outer.find(key) != nil
		}
	}
	declaration, isRecord := plans().forms[spec].(*record)
	if !isRecord {
		return FieldSpelling{}, false
	}
	return declaration.spelling("", key), declaration.has(key)
}

func (spec *record) has(key string) bool {
	return spec.find(key) != nil || spec.whole != nil && spec.whole.key == key
}

func (spec *record) spelling(within, key string) FieldSpelling {
	return FieldSpelling{
		Within: within,
		Whole:  spec.whole != nil && spec.whole.key == key,
		Short:  spec.keys(func(f *field) bool { return slices.Contains(spec.short, f) }),
	}
}

// IsWrittenByGame reports whether a file's text is that of WriteDeclarations, so that changes to it would be lost.
func IsWrittenByGame(text string) bool { return strings.HasPrefix(text, "# "+declarationsHeader) }
