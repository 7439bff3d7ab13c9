package script

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// This file lets an editor follow the reader's own rules for files and names.

// List returns the script files at root, in path order, and the problems of listing them.
func List(fsys fs.FS, root string) ([]string, flow.Diagnostics) { return list(fsys, root) }

// IsHidden reports whether a file or a folder of that name is left out of its project.
func IsHidden(name string) bool { return isHidden(name) }

// IsWordPart reports whether a character can be part of a word in a name.
func IsWordPart(c rune) bool { return isWordPart(c) }

// WordsOf returns the words of a text.
func WordsOf(text string) []string { return wordsOf(text) }

// Sections returns the top-level keys of a script file.
func Sections() []string { return plans().project.keys(nil) }

// QuotedName returns the first name that a message quotes, which is the one that it is about, or "".
func QuotedName(message string) string {
	name, _ := strconv.Unquote(quotedName.FindString(message)) // it fails only if there is none
	return name
}

// TypeOfLiteral returns the type that a variable gets from a first value without quotes or brackets.
func TypeOfLiteral(text string) flow.Type {
	if number, ok := parseNumber(text); ok {
		return number.Type()
	}
	if _, ok := parseDuration(text); ok {
		return flow.TypeDuration
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return flow.TypeBool
	}
	return flow.TypeText
}
