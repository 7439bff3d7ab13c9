package script

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagecraft/stagecraft/flow"
)

const (
	tagMessage = "YAML reads a leading ! as a tag and drops it; put the whole value in quotes, or write not"
	indentHint = "indent the whole file with spaces, or all of it with tabs"
	quoteHint  = "put the whole value in quotes"
)

// leadingBang finds a value that starts with an exclamation mark.
var leadingBang = regexp.MustCompile(`^[^"'#]*?(?::\s|-\s|\[)\s*!`)

// syntaxHints name the usual causes of the parser's complaints.
var syntaxHints = [...]struct{ complaint, hint string }{
	{"UTF-8", "save the file as UTF-8"},
	{"control characters", "save the file as UTF-8 text"},
	{"expected ',' or", "close the bracket or, if a value inside it holds any of , : [ ] { } or a quote, " + quoteHint},
	{"mapping values are not allowed", "check the indentation or, if the value holds a colon, " + quoteHint},
	{"expected key", "check the indentation or, if the value only starts with a quote or a bracket, " + quoteHint},
	{"expected '-'", "check the indentation"},
	{"expected ':'", "a key ends in a colon and a space"},
	{"tab character", indentHint},
	{"cannot start any token", "if the value starts with @, % or `, " + quoteHint},
	{"unknown escape", "a backslash is itself only in single quotes or in none"},
	{"hexadecimal number", "a backslash is itself only in single quotes or in none"},
	{"unexpected end of stream", "close the quote"},
	{"unknown anchor", "an anchor stands above its aliases, in the same file; if the value starts with *, " + quoteHint},
}

// syntax reports the parser's error, with its likely cause.
func (r *reader) syntax(err error, src []byte) {
	failure := &yaml.LoadError{Message: err.Error()}
	errors.As(err, &failure)
	mark := failure.Mark
	if strings.Contains(failure.Message, "expected ':'") || strings.Contains(failure.Message, "end of stream") {
		mark = failure.ContextMark // the parser noticed lines later
	}
	pos := r.at(max(mark.Line, 1), max(mark.Column, 1))
	if mark.Line == 0 && mark.Index <= len(src) {
		before := src[:mark.Index]
		pos = r.at(1+bytes.Count(before, []byte("\n")), 1+utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]))
	}
	if strings.Contains(failure.Message, "max depth") {
		r.report(flow.CodeTooLarge, pos, depthMessage, maxDepth)
		return
	}
	lines := splitLines(src)
	line := func(number int) string { return lines[min(max(number, 1), len(lines))-1] }
	if found := leadingBang.FindString(line(pos.Line)); found != "" {
		r.report(flow.CodeYAMLTag, r.at(pos.Line, utf8.RuneCountInString(found)), tagMessage)
		return
	}
	message := failure.Message
	if from := failure.ContextMark.Line; from > 0 && from != pos.Line {
		message += " (" + failure.ContextMsg + " that starts on line " + strconv.Itoa(from) + ")"
	}
	// The parser often stumbles one line after the cause.
	nearby := line(pos.Line-1) + "\n" + line(pos.Line)
	r.report(flow.CodeSyntax, pos, "%s%s", message, likelyCause(failure.Message, nearby))
}

var (
	falseSpace     = regexp.MustCompile(`(?m)(^ *-?|:)[\x{a0}\x{202f}\x{3000}]`)
	tabIndent      = regexp.MustCompile(`\n[ -]*\t`)
	foreignComment = regexp.MustCompile(`(?m)(^\s*|[,{[]\s*)/[/*]`)
)

func likelyCause(complaint, nearby string) string {
	switch {
	case falseSpace.MatchString(nearby):
		return "; this line or the one above has a no-break space, as pasted text does; type it again as a plain space"
	case strings.Contains(complaint, "any token") && tabIndent.MatchString(nearby):
		return "; " + indentHint
	case foreignComment.MatchString(nearby):
		return "; a comment starts with #"
	case strings.Contains(nearby, "```"):
		return "; remove the Markdown fence"
	}
	for _, known := range syntaxHints {
		if strings.Contains(complaint, known.complaint) {
			return "; " + known.hint
		}
	}
	return ""
}

// splitLines returns the lines of a file as positions count them.
func splitLines(src []byte) []string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), src)
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
}
