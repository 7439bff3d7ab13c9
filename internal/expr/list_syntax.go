package expr

import (
	"strconv"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// SplitList returns the items of a text that is one list in brackets, such as [herb, min(a, b), "one, two"]. An item in
// quotes is given without them. It reports false for any other text, such as bag or [1, 2][0].
func SplitList(text string) (items []string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return nil, false
	}
	depth, start := 0, 1
	for at, c := range outsideQuotes(text) {
		switch c {
		case '[', '(', '{':
			depth++
		case ']', ')', '}':
			depth--
		}
		if depth > 0 && (depth > 1 || c != ',') {
			continue
		}
		if item := strings.TrimSpace(text[start:at]); item != "" || c == ',' {
			items = append(items, unquote(item))
		}
		if depth == 0 {
			return items, c == ']' && at == len(text)-1
		}
		start = at + 1
	}
	return nil, false
}

// QuoteItem returns a text as an item of a list in brackets. It is in quotes if SplitList would not give it back as it is.
func QuoteItem(text string) string {
	items, ok := SplitList("[" + text + "]")
	if ok && len(items) == 1 && items[0] == text {
		return text
	}
	return strconv.Quote(text)
}

func unquote(item string) string {
	if strings.IndexAny(item, `'"`) != 0 {
		return item
	}
	tokens, err := lexer.Lex(file.NewSource(item))
	if err != nil || len(tokens) != 2 { // the second is the end
		return item
	}
	return tokens[0].Value
}
