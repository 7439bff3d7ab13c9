// Package wording spells users' texts and names for messages, labels and keys.
package wording

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
)

// Quote quotes a user's text, cut to a length that suits a message.
func Quote(text string) string {
	const longest = 60
	count := 0
	for i := range text {
		if count++; count > longest {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

// Guard returns "when a and b", or "" if there are no conditions.
func Guard(when []flow.Expr) string {
	var words []string
	for _, condition := range when {
		words = append(words, "and", string(condition))
	}
	if words != nil {
		words[0] = "when"
	}
	return strings.Join(words, " ")
}

// SnakeCase turns MaxHP into max_hp, and HPBar into hp_bar.
func SnakeCase(name string) string {
	var snake strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
