package markup

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Dialect tells which brackets are markup.
type Dialect uint8

const (
	// KnownTags is for YAML, where only these are markup: select, plural, ordinal and pause if they stand alone, and
	// b, i, u, s, color and nomarkup if they are closed. Other brackets, such as [E], are text.
	KnownTags Dialect = iota
	// AnyTag is for Yarn, where a tag may have any name. There \\ and \: are escapes too.
	AnyTag
)

// MaxTags is the most brackets in one text that are read as markup.
const MaxTags = 1000

var (
	knownRanges = []string{"b", "i", "u", "s", "color", "nomarkup"}
	// meantAsMarkup matches brackets that a writer of YAML cannot have meant as text.
	meantAsMarkup = regexp.MustCompile(`^\[\s*((select|plural|ordinal)\s+\w+\s*=|(pause|color)\s*=)`)
	endOfNoMarkup = regexp.MustCompile(`\[\s*/\s*(nomarkup\s*)?\]`)
)

// Escape returns a text that AnyTag shows as it is.
var Escape = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace

// Parse reads a text that has a gap between each two of its parts. The template is always usable: brackets that are
// wrong stay in it as text, and the error describes the first of them.
func Parse(parts []string, dialect Dialect) (*Template, error) {
	valid := make([]string, len(parts))
	for i, part := range parts {
		valid[i] = strings.ToValidUTF8(part, "\uFFFD")
	}
	p := parser{dialect: dialect, rest: strings.Join(valid, gap)}
	for p.rest != "" {
		p.next()
	}
	p.settleUnclosed()
	return &Template{nodes: p.nodes}, p.err
}

// IsPlain reports whether a text is sure to be shown as it is, so that it need not be parsed.
func IsPlain(text string) bool { return !strings.ContainsAny(text, `[\`) }

type parser struct {
	dialect  Dialect
	rest     string
	gaps     int // how many have been read
	brackets int // how many have been read
	nodes    []node
	open     []*tag
	err      error
}

// complain notes the first mistake, with the brackets that it is about.
func (p *parser) complain(written, why string) {
	shown := strings.ReplaceAll(written, gap, "${...}")
	p.err = cmp.Or(p.err, fmt.Errorf("the markup %.60s %s", shown, why))
}

// add makes a node of the next bytes.
func (p *parser) add(length int, t *tag) {
	text := p.rest[:length]
	p.nodes = append(p.nodes, node{text: text, gap: p.gaps, tag: t})
	p.gaps += strings.Count(text, gap)
	p.rest = p.rest[length:]
}

func (p *parser) next() {
	at := strings.IndexAny(p.rest, `[\`)
	switch {
	case at < 0:
		p.add(len(p.rest), nil)
	case at > 0:
		p.add(at, nil)
	case p.rest[0] == '[':
		p.bracket()
	default:
		escapable := "[]"
		if p.dialect == AnyTag {
			escapable = `[]\:`
		}
		if len(p.rest) > 1 && strings.IndexByte(escapable, p.rest[1]) >= 0 {
			p.rest = p.rest[1:]
		}
		p.add(1, nil)
	}
}

func (p *parser) bracket() {
	p.brackets++
	if p.brackets > MaxTags {
		p.complain(p.rest, fmt.Sprintf("comes after %d other brackets, which is too many", MaxTags))
		p.add(len(p.rest), nil)
		return
	}
	t, length := scanTag(p.rest, p.gaps)
	if t != nil && p.accept(t, p.rest[:length]) {
		p.add(length, t)
		if t.kind == opening && t.name == "nomarkup" {
			p.rawText()
		}
		return
	}
	if p.dialect == AnyTag && strings.HasPrefix(p.rest, "[[") {
		p.complain(p.rest, "looks like a link of Yarn 1; write an option with ->, and <<jump Node>> below it")
	}
	if t == nil && (p.dialect == AnyTag || meantAsMarkup.MatchString(p.rest)) {
		p.complain(p.rest, `cannot be read; write [name key="value"], or \[ for a bracket`)
	}
	p.add(len("["), nil)
}

// accept reports whether a well-formed tag is markup, and if so matches it with the tags that are open.
func (p *parser) accept(t *tag, written string) bool {
	standsAlone := isReplacement(t.name) || t.name == "pause"
	switch {
	case t.kind == closing:
		return p.close(t, written)
	case standsAlone && t.kind == opening && len(t.properties) > 0:
		p.complain(written, "must end in /]")
		t.kind = selfClosing
	case standsAlone && t.kind == opening:
		return false
	case p.dialect == AnyTag, standsAlone:
	case t.kind != opening || !slices.Contains(knownRanges, t.name):
		return false
	}
	if isReplacement(t.name) {
		if why := checkReplacement(t); why != "" {
			p.complain(written, why)
			return false
		}
	}
	if t.kind == opening {
		p.open = append(p.open, t)
	}
	return true
}

func (p *parser) close(t *tag, written string) bool {
	for i, start := range slices.Backward(p.open) {
		if t.name == "" || start.name == t.name && len(t.closes) == 0 {
			start.closed = true
			t.closes = append(t.closes, start)
			p.open = slices.Delete(p.open, i, i+1)
		}
	}
	if len(t.closes) > 0 || p.dialect == AnyTag && t.name == "" {
		return true
	}
	if p.dialect == AnyTag || slices.Contains(knownRanges, t.name) {
		p.complain(written, "closes nothing")
	}
	return false
}

// rawText takes all up to the end of a nomarkup range as text.
func (p *parser) rawText() {
	end := endOfNoMarkup.FindStringIndex(p.rest)
	if end == nil {
		p.add(len(p.rest), nil)
	} else if end[0] > 0 {
		p.add(end[0], nil)
	}
}

// settleUnclosed decides about the tags that nothing closes. A bare one that may be the name of a key, as in "press
// [b]", is text. Any other lasts to the end.
func (p *parser) settleUnclosed() {
	for i, n := range p.nodes {
		if n.tag == nil || n.tag.kind != opening || n.tag.closed {
			continue
		}
		bare := len(n.tag.properties) == 0
		if p.dialect == AnyTag || !bare {
			p.complain(n.text, `is never closed; write [/`+n.tag.name+`] to close it, or \[ for a bracket`)
		}
		if bare && (p.dialect == KnownTags || !slices.Contains(knownRanges, n.tag.name)) {
			p.nodes[i].tag = nil
		}
	}
}
