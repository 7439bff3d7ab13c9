// Package wording puts what a user wrote into messages and labels.
package wording

import (
	"strconv"
	"strings"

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
