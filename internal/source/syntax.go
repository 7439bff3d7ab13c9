package source

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Messages that the reader of scripts gives too.
const (
	TagMessage   = "YAML reads a leading ! as a tag and drops it; put the whole value in quotes, or write not"
	QuoteHint    = "put the whole value in quotes"
	DepthMessage = "lists and mappings may nest %d deep at most"
)

const (
	bracketHint = "close the bracket or, if a value inside it holds any of , : [ ] { } or a quote, " + QuoteHint
	colonHint   = "a key ends in a colon and a space"
)

// These hints are about the whole file, so each is given once.
const (
	indentHint = "indent the whole file with spaces, or all of it with tabs"
	fenceHint  = "remove the Markdown fence"
)

// leadingBang finds a value that starts with an exclamation mark.
var leadingBang = regexp.MustCompile(`^[^"'#]*?(?::\s|-\s|\[)\s*!`)

// syntaxHints name the usual causes of the library's complaints.
var syntaxHints = [...]struct{ complaint, hint string }{
	{"UTF-8", "save the file as UTF-8"},
	{"control characters", "save the file as UTF-8 text"},
	{"expected ',' or", bracketHint},
	{"mapping values are not allowed", "check the indentation or, if the value holds a colon, " + QuoteHint},
	{"expected key", "check the indentation or, if the value only starts with a quote or a bracket, " + QuoteHint},
	{"expected '-'", "check the indentation"},
	{"expected ':'", colonHint},
	{"tab character", indentHint},
	{"cannot start any token", "if the value starts with @, % or `, " + QuoteHint},
	{"unknown escape", "a backslash is itself only in single quotes or in none"},
	{"hexadecimal number", "a backslash is itself only in single quotes or in none"},
	{"unexpected end of stream", "close the quote"},
	{"unknown anchor", "an anchor stands above its aliases, in the same file; if the value starts with *, " + QuoteHint},
	{"incompatible YAML", "scripts are YAML 1.1 or 1.2"},
}

func (a attempt) tooDeep() bool { return strings.Contains(a.failure.Message, "max depth") }

func (p *parser) errorAt(code flow.Code, offset int, message string) {
	p.tree.Problems = append(p.tree.Problems, flow.Diagnostic{Severity: flow.Error, Code: code, Pos: p.file.Pos(offset), Message: message})
}

// report reports the library's error, with its likely cause.
func (p *parser) report(failed attempt) {
	failure, f := failed.failure, p.file
	mark := failure.Mark
	if strings.Contains(failure.Message, "expected ':'") || strings.Contains(failure.Message, "end of stream") {
		mark = failure.ContextMark // the library noticed lines later
	}
	offset := mark.Index // all that it knows of a bad byte
	if mark.Line > 0 {
		offset = failed.text.Offset(flow.Pos{Line: mark.Line, Column: mark.Column})
	}
	offset = failed.text.original(offset)
	if failed.tooDeep() {
		p.errorAt(flow.CodeTooLarge, offset, fmt.Sprintf(DepthMessage, MaxDepth))
		return
	}
	number := f.Pos(offset).Line
	line := f.Line(number)
	if found := leadingBang.FindString(f.Slice(line)); found != "" {
		p.errorAt(flow.CodeYAMLTag, line.Start+len(found)-len("!"), TagMessage)
		return
	}
	message := failure.Message
	if from := failure.ContextMark.Line; from > 0 && from != mark.Line {
		message += fmt.Sprintf(" (%s that starts on line %d)", failure.ContextMsg, from)
	}
	// The library often stumbles one line after the cause.
	nearby := f.Slice(f.Line(number-1)) + "\n" + f.Slice(line)
	cause := likelyCause(failure.Message, nearby)
	given := func(d flow.Diagnostic) bool { return strings.HasSuffix(d.Message, cause) }
	if (cause == "; "+indentHint || cause == "; "+fenceHint) && slices.ContainsFunc(p.tree.Problems, given) {
		return
	}
	p.errorAt(flow.CodeSyntax, offset, message+cause)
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
		return "; " + fenceHint
	}
	for _, known := range syntaxHints {
		if strings.Contains(complaint, known.complaint) {
			return "; " + known.hint
		}
	}
	return ""
}
