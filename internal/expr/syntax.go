package expr

import (
	"errors"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/stagecraft/stagecraft/flow"
)

// maxLength is the length in bytes of the longest expression.
const maxLength = 10_000

// Mistakes that a syntax error can be explained by.
var (
	decimalComma = regexp.MustCompile(`^-?\d+,\d+ ?[a-z]*$`)
	durationWord = regexp.MustCompile(`\b\d+(\.\d+)? ?(ms|s|m|h)\b`)
	otherUnits   = regexp.MustCompile(`^[\d.]+( ?\pL+|:\d+)$`)
	updateSign   = regexp.MustCompile(`[-+*/]=|\+\+$|--$`)
	barePair     = regexp.MustCompile(`^\(?[^(),]+,[^(),]+\)?$`)
)

// newParserConfig makes the parser read every call as an ordinary one. It would otherwise give names such as find,
// any and count a syntax of their own.
func newParserConfig() *conf.Config {
	config := &conf.Config{MaxNodes: conf.DefaultMaxNodes, Functions: conf.FunctionsTable{}}
	for _, function := range builtin.Builtins {
		config.Functions[function.Name] = function
	}
	return config
}

// RememberSyntax has each short text parsed only once, until forget is called. Scripts say "self" and "1" very often.
func (env *Env) RememberSyntax() (forget func()) {
	env.parsed = map[string]ast.Node{}
	return func() { env.parsed = nil }
}

// parse returns the syntax tree of an expression. An error that has a position is a *file.Error.
func (env *Env) parse(text string) (ast.Node, error) {
	const longestCached, mostCached = 40, 4096
	if node := env.parsed[text]; node != nil {
		return node, nil
	}
	if err := refuseComments(text); err != nil {
		return nil, err
	}
	tree, err := parser.ParseWithConfig(text, env.parserConfig)
	if err != nil {
		return env.parseKeywordCalls(text, err)
	}
	if len(env.parsed) == mostCached {
		clear(env.parsed)
	}
	if env.parsed != nil && len(text) <= longestCached {
		env.parsed[text] = tree.Node
	}
	return tree.Node, nil
}

// refuseComments finds what the parser would drop as a comment, so that `gold // 2` is not read as `gold`.
func refuseComments(text string) error {
	for at := range outsideQuotes(text) {
		message := "an expression cannot hold a comment; YAML's comments start with #"
		if strings.HasPrefix(text[at:], "//") {
			message = "there is no operator //; to divide and round down, write floor(a / b), and start a comment with #"
		} else if !strings.HasPrefix(text[at:], "/*") {
			continue
		}
		return &file.Error{Location: file.Location{From: utf8.RuneCountInString(text[:at])}, Message: message}
	}
	return nil
}

// outsideQuotes yields the offset and the value of each byte that is not part of a quoted text. An apostrophe that
// follows a letter, as in "it's", starts none.
func outsideQuotes(text string) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		var quote byte
		for i := 0; i < len(text); i++ {
			c := text[i]
			switch {
			case quote != 0 && c == '\\':
				i++
			case quote != 0 && c == quote:
				quote = 0
			case quote != 0:
			case c == '"' || c == '`' || c == '\'' && !endsWithLetter(text[:i]):
				quote = c
			case !yield(i, c):
				return
			}
		}
	}
}

func endsWithLetter(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last)
}

// syntaxError reports a parser's error, with advice where the mistake is a common one.
func (c *compiler) syntaxError(err error) Expr {
	message, pos := err.Error(), c.pos
	var located *file.Error
	if errors.As(err, &located) {
		message, pos = located.Message, c.offset(located.From)
	}
	trimmed := strings.TrimSpace(c.text)
	switch {
	case decimalComma.MatchString(trimmed):
		message = "a number has a decimal point, not a comma: " + strings.Replace(trimmed, ",", ".", 1)
	case strings.Contains(trimmed, "${"):
		message = "${...} is for texts; write the expression by itself here"
	case durationWord.MatchString(trimmed):
		message += "; within an expression, a duration is a number of seconds"
	case otherUnits.MatchString(trimmed):
		message += "; a duration is written as 2s, 250ms or 1m30s"
	case barePair.MatchString(trimmed):
		message += "; a vec is written as [x, y]"
	case updateSign.MatchString(trimmed):
		message += "; write the whole new value, as in gold: gold - 1"
	case strings.Contains(message, `Operator("=")`):
		message += "; compare with =="
	case strings.ContainsAny(message, "‘’“”„«»"):
		message += "; use straight quotes"
	case strings.Count(trimmed, "(") > strings.Count(trimmed, ")"):
		message += "; within {...} or [...], YAML splits a value at a comma, so put it in quotes"
	}
	return c.Errorf(flow.CodeSyntax, pos, "in %q: %s", c.text, message)
}
