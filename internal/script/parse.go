package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
	"go.yaml.in/yaml/v4/plugin/tabindent"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagecraft/stagecraft/flow"
)

// parse returns the documents of a file, up to the first that is not YAML or is too large.
func (r *reader) parse(src []byte) []node {
	if strings.EqualFold(path.Ext(r.file), ".json") {
		src = jsonEscape.ReplaceAllFunc(src, joinSurrogates)
	}
	loader, err := yaml.NewLoader(bytes.NewReader(src),
		yaml.WithPlugin(tabindent.New(), loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	b := builder{reader: r}
	var documents []node
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err != nil {
			break
		}
		for _, root := range document.Content {
			n := b.build(root, &flow.Source{KeyPos: r.at(root.Line, root.Column)})
			if b.tooLarge {
				return documents
			}
			documents = append(documents, n)
		}
	}
	if !errors.Is(err, io.EOF) {
		r.syntax(err, src)
	}
	return documents
}

var jsonEscape = regexp.MustCompile(`\\(?:\\|u[dD][89abAB]\w\w\\u[dD]\w{3})`)

// joinSurrogates respells the one thing in JSON that is not YAML: a character escaped as a pair of surrogates.
func joinSurrogates(escape []byte) []byte {
	var high, low rune
	if _, err := fmt.Sscanf(string(escape), `\u%4x\u%4x`, &high, &low); err != nil {
		return escape
	}
	return fmt.Appendf(nil, `\U%08x`, utf16.DecodeRune(high, low))
}

const (
	tagMessage = "YAML reads a leading ! as a tag and drops it; put the whole value in quotes, or write not"
	indentHint = "indent the whole file with spaces, or the whole file with tabs"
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
	{"indentation style", indentHint},
	{"tab", indentHint},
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
	if lines := splitLines(src); pos.Line <= len(lines) {
		if found := leadingBang.FindString(lines[pos.Line-1]); found != "" {
			r.report(flow.CodeYAMLTag, r.at(pos.Line, utf8.RuneCountInString(found)), tagMessage)
			return
		}
	}
	message := failure.Message
	if from := failure.ContextMark.Line; from > 0 && from != pos.Line {
		message += " (" + failure.ContextMsg + " that starts on line " + strconv.Itoa(from) + ")"
	}
	for _, known := range syntaxHints {
		if strings.Contains(failure.Message, known.complaint) {
			message += "; " + known.hint
			break
		}
	}
	r.report(flow.CodeSyntax, pos, "%s", message)
}

// splitLines returns the lines of a file as positions count them.
func splitLines(src []byte) []string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), src)
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
}
