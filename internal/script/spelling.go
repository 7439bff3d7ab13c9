package script

import "strings"

// This file tells a tool that writes scripts how they are spelled.

// ReadsAsText reports whether a value without quotes is a text wherever it stands, and no number, duration, bool or null.
func ReadsAsText(text string) bool {
	_, isNumber := parseNumber(text)
	_, isDuration := parseDuration(text)
	_, isSwitch := parseSwitch(text)
	isNull := text == "" || text == "~" || strings.EqualFold(text, "null")
	return !isNumber && !isDuration && !isSwitch && !isNull && !hasDecimalComma(text) && !outOfRange.MatchString(text)
}

// IsWrittenByGame reports whether a file's text is that of WriteDeclarations, so that changes to it would be lost.
func IsWrittenByGame(text string) bool { return strings.HasPrefix(text, "# "+declarationsHeader) }
