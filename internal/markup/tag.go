package markup

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
)

type tagKind uint8

const (
	opening     tagKind = iota // [name]
	closing                    // [/name], or [/] with no name
	selfClosing                // [name/]
)

// tag is one pair of brackets.
type tag struct {
	kind       tagKind
	name       string
	properties []property
	closes     []*tag // for a closing tag, the opening tags whose ranges it ends
	closed     bool   // for an opening tag, whether some tag closes it
}

// property is key=value inside a tag.
type property struct {
	name   string
	value  string // without its quotes, but with its backslashes and gaps
	quoted bool
	gap    int // the number of gaps before it in the whole text
}

func (t *tag) property(name string) (property, bool) {
	at := slices.IndexFunc(t.properties, func(p property) bool { return p.name == name })
	if at < 0 {
		return property{}, false
	}
	return t.properties[at], true
}

// tagScanner reads one tag.
type tagScanner struct {
	rest string
	gap  int
}

// scanTag reads the tag at the start of text, which has that many gaps before it. It returns the tag and its length,
// or nil if the brackets are no well-formed tag.
func scanTag(text string, gaps int) (*tag, int) {
	s := tagScanner{rest: text[len("["):], gap: gaps}
	t := &tag{}
	if s.take("/") {
		t.kind, t.name = closing, s.name()
	} else if !s.nameAndProperties(t) {
		return nil, 0
	} else if s.take("/") {
		t.kind = selfClosing
	}
	if !s.take("]") {
		return nil, 0
	}
	return t, len(text) - len(s.rest)
}

func (s *tagScanner) nameAndProperties(t *tag) bool {
	t.name = s.name()
	if t.name == "" || s.take("=") && !s.value(t, t.name) {
		return false
	}
	for name := s.name(); name != ""; name = s.name() {
		if !s.take("=") || !s.value(t, name) {
			return false
		}
	}
	return true
}

func (s *tagScanner) skipSpace() { s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace) }

// take passes over a token, if that is what comes next.
func (s *tagScanner) take(token string) (found bool) {
	s.skipSpace()
	s.rest, found = strings.CutPrefix(s.rest, token)
	return found
}

// span takes the longest run of characters that all pass a test.
func (s *tagScanner) span(test func(rune) bool) string {
	s.skipSpace()
	before := s.rest
	s.rest = strings.TrimLeftFunc(s.rest, test)
	return before[:len(before)-len(s.rest)]
}

func (s *tagScanner) name() string {
	return s.span(func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' || r == '-'
	})
}

// value reads a quoted text or a single word, and adds it to a tag's properties.
func (s *tagScanner) value(t *tag, name string) bool {
	p := property{name: name, gap: s.gap, quoted: s.take(`"`)}
	if p.quoted {
		end := 0
		for end < len(s.rest) && s.rest[end] != '"' {
			if s.rest[end] == '\\' {
				end++
			}
			end++
		}
		if end >= len(s.rest) {
			return false
		}
		p.value, s.rest = s.rest[:end], s.rest[end+1:]
	} else {
		p.value = s.span(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`[]/"`, r) })
	}
	s.gap += strings.Count(p.value, gap)
	t.properties = append(t.properties, p)
	return p.quoted || p.value != ""
}

// unescape takes the backslashes out of a property's value.
var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\[`, "[", `\]`, "]", `\:`, ":", `\%`, "%").Replace

var decimal = regexp.MustCompile(`^[-+]?(\d+)(?:\.(\d+))?$`)

// typed returns a property's value as an int, a float, a bool or a text.
func typed(text string, quoted bool) flow.Value {
	switch {
	case quoted:
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return flow.Bool(strings.EqualFold(text, "true"))
	case decimal.MatchString(text):
		if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
			return flow.Int(whole)
		}
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return flow.Float(number)
		}
	}
	return flow.Text(text)
}
