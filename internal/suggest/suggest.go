// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longest bounds the work on one name, which is quadratic in its length.
const longest = 200

// Hint returns `; did you mean "x"?` for the known name nearest to name, or "" if none is near.
func Hint(name string, known iter.Seq[string]) string {
	if len(name) > longest {
		return ""
	}
	lower, length := strings.ToLower(name), utf8.RuneCountInString(name)
	best, least := "", max(2, length/3)
	for candidate := range known {
		if gap := utf8.RuneCountInString(candidate) - length; gap > least || -gap > least || candidate == name {
			continue
		}
		distance := edits(lower, strings.ToLower(candidate))
		if distance < length && (distance < least || distance == least && (best == "" || candidate < best)) {
			best, least = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Register is the ending of a message about an unknown name that the game may supply. The section is the one of a
// script file that declares such names.
func Register(section string) string {
	return "; if it is the game's, register it before Load, and declare it under `" + section + "` in a YAML file for the tools"
}

// edits counts the slips between two names. Two letters that have changed places are one.
func edits(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return distance
}
