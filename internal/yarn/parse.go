package yarn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// parser reads one file.
type parser struct {
	scanner
	open     []string // "if" and "once" for each such block around the statement at hand
	depth    int      // of blocks
	blank    int      // the least indentation of a blank line since the last statement, or -1 if there was none
	doc      []string // the /// comments since the last statement
	operands int      // of the expression at hand
	nesting  int      // within the expression at hand
}

// Parse reads a file as far as it can. What is wrong with it is in the result's Problems.
func Parse(name string, src []byte) *File {
	p := &parser{scanner: scanner{file: &File{File: source.NewFile(name, src)}}}
	if p.readable() {
		p.scanner = scanner{file: p.file}
		p.nodes()
	}
	return p.file
}

// readable reports whether the file is text, and within the limits.
func (p *parser) readable() bool {
	for p.nextLine(); !p.ended; p.nextLine() {
		line := p.rest()
		switch {
		case p.counted.Line > maxLines:
			p.report(flow.CodeTooLarge, p.point(), "a Yarn file may have %d lines at most; split it into several", maxLines)
		case len(line) > maxLineLength:
			p.report(flow.CodeTooLarge, p.point(), "a line may have %d bytes at most", maxLineLength)
		case !utf8.ValidString(line) || strings.Contains(line, "\x00"):
			p.takeWhile(func(r rune) bool { return r != utf8.RuneError && r != 0 })
			p.report(flow.CodeUnreadable, p.point(), "this is not UTF-8; save the file with that encoding")
		default:
			continue
		}
		return false
	}
	return true
}

func (p *parser) nodes() {
	for p.nextLine(); !p.ended; {
		switch {
		case p.atEnd():
			p.nextLine()
		case p.sees("#") && len(p.file.Nodes) == 0:
			start := p.point()
			text := strings.TrimSpace(p.rest()[1:])
			p.file.Tags = append(p.file.Tags, Word{Span{start, p.pointAt(p.end)}, text})
			p.nextLine()
		default:
			p.node()
		}
	}
}

func (p *parser) node() {
	node := &Node{Span: Span{Start: p.point()}}
	p.file.Nodes = append(p.file.Nodes, node)
	hasBody := p.headers(node)
	if node.Header("title").Start.Line == 0 && hasBody {
		p.report(flow.CodeMissingKey, node.Start, "this node needs a header such as `title: Start` above its ---")
	}
	if hasBody {
		p.nextLine()
		node.Body = p.block(-1)
	}
	switch {
	case p.seesDelimiter('='):
		node.End = p.pointAt(p.end)
		p.nextLine()
	case hasBody:
		p.report(flow.CodeSyntax, node.Start, "this node never ends; write === on a line of its own below it")
		fallthrough
	default:
		node.End = p.previous
	}
}

// headers reads up to the --- line, and reports whether there is one. Of a body that lacks it, only the first line is
// reported.
func (p *parser) headers(node *Node) bool {
	problems := len(p.file.Problems)
	for ; !p.ended && !p.seesDelimiter('='); p.nextLine() {
		if p.seesDelimiter('-') {
			return true
		}
		if len(node.Headers) == maxHeaders && len(p.file.Problems) == problems {
			p.report(flow.CodeTooLarge, p.point(), "a node may have %d headers at most", maxHeaders)
		}
		if !p.atEnd() && len(node.Headers) < maxHeaders {
			p.failed = len(p.file.Problems) > problems
			p.header(node)
		}
	}
	if len(p.file.Problems) == problems {
		p.report(flow.CodeSyntax, node.Start, "this node has no body; write --- below its headers, then its lines, then ===")
	}
	return false
}

// seesDelimiter reports whether the rest of the line is three or more of a character.
func (p *parser) seesDelimiter(mark byte) bool {
	rest := p.rest()
	if len(rest) < 3 || rest[0] != mark || rest[1] != mark || rest[2] != mark {
		return false
	}
	after := strings.TrimSpace(strings.TrimLeft(rest, rest[:1]))
	return after == "" || strings.HasPrefix(after, "//")
}

// seesNextNode reports whether the current line is the title of a node, with its other headers and its --- below it.
// In a body, that means that the === above was left out.
func (p *parser) seesNextNode() bool {
	const mostHeaders = 20
	if !p.sees("title:") {
		return false
	}
	ahead := parser{scanner: p.scanner}
	for range mostHeaders {
		ahead.nextLine()
		if !strings.Contains(ahead.rest(), ":") {
			break
		}
	}
	return ahead.seesDelimiter('-')
}

func (p *parser) header(node *Node) {
	key := p.name()
	p.skipSpace()
	if key.Text == "" || !p.take(":") {
		p.fail(key.Start, "expected a header such as `title: Start`, or the --- that comes before a node's lines")
		return
	}
	p.skipSpace()
	start := p.point()
	text, _, _ := strings.Cut(p.rest(), "//")
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	value := Word{Span{start, p.pointAt(p.at + len(text))}, text}
	switch key.Text {
	case "when":
		p.failed = false
		node.When = append(node.When, p.whenHeader())
	case "title", "subtitle":
		if node.Header(key.Text).Start.Line != 0 {
			p.report(flow.CodeDuplicateName, key.Start, "this node has a %s already", key.Text)
		} else if p.checkTitle(key.Text, value) && key.Text == "title" {
			node.Title = value
		}
	}
	node.Headers = append(node.Headers, Header{key, value})
}

func (p *parser) checkTitle(key string, title Word) bool {
	first, _ := utf8.DecodeRuneInString(title.Text)
	startsWell := title.Text != "" && first != '.' && (key == "subtitle" || !unicode.IsDigit(first))
	if startsWell && strings.TrimLeftFunc(title.Text, isTitleCharacter) == "" {
		return true
	}
	p.report(flow.CodeBadName, title.Start, "%q cannot be a %s: use letters, digits and _, and start with no digit", title.Text, key)
	return false
}

func isTitleCharacter(r rune) bool { return r == '.' || isNameCharacter(r) }

func (p *parser) whenHeader() Condition {
	condition := Condition{Span: Span{Start: p.point()}}
	switch {
	case p.keyword("always"):
	case p.keyword("once"):
		condition.Once, condition.If = true, p.optionalIf()
	default:
		condition.If = p.expression()
	}
	condition.End = p.point()
	if !p.atEnd() {
		p.expected("the end of the condition")
	}
	return condition
}
