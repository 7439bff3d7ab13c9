package yarn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
)

// block reads statements that are indented by more than outerIndent. It stops at the end of the node, and at a command that
// ends a block around it.
func (p *parser) block(outerIndent int) (body []Statement) {
	if p.depth > maxNesting {
		p.report(flow.CodeTooLarge, p.point(), "blocks are nested more than %d deep", maxNesting)
		for p.toStatement() {
			p.nextLine()
		}
		return nil
	}
	p.depth++
	for p.toStatement() && p.indent > outerIndent && !slices.ContainsFunc(p.open, p.closes) {
		p.blank = -1
		statement := p.statement(outerIndent)
		if statement != nil {
			body = append(body, statement)
		}
		p.doc = nil
	}
	p.depth--
	return body
}

// toStatement moves past blank lines and comments, and reports whether the node has another statement.
func (p *parser) toStatement() bool {
	for !p.ended && (p.failed || p.atEnd()) {
		if doc, isDoc := strings.CutPrefix(p.rest(), "///"); isDoc {
			p.doc = append(p.doc, strings.TrimSpace(doc))
		}
		p.nextLine()
		if p.at == p.end && (p.blank < 0 || p.indent < p.blank) {
			p.blank = p.indent
		}
	}
	return !p.ended && !p.seesDelimiter('=') && !p.seesNextNode()
}

// commandName returns the first word of the command that comes next, without moving. It is "" if none does.
func (p *parser) commandName() string {
	ahead := p.scanner
	if !ahead.take("<<") {
		return ""
	}
	ahead.skipSpace()
	return ahead.takeWhile(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`>$({!"`, r) })
}

// closes reports whether the command that comes next ends a part of a block of a kind: "if" or "once".
func (p *parser) closes(kind string) bool {
	name := p.commandName()
	return name == "else" || name == "elseif" && kind == "if" || strings.HasPrefix(name, "end") && name[len("end"):] == kind
}

// statement returns nil for one that is too broken to keep.
func (p *parser) statement(outerIndent int) Statement {
	switch {
	case p.sees("->"):
		return p.items("->", outerIndent)
	case p.sees("=>"):
		return (*Group)(p.items("=>", outerIndent))
	case p.sees("<<"):
		return p.command()
	}
	return p.line()
}

// items reads options, or the members of a line group. A blank line between two of them starts another statement.
func (p *parser) items(arrow string, outerIndent int) *Options {
	list := &Options{Span: Span{Start: p.point()}}
	for {
		indent := p.indent
		p.take(arrow)
		item := Item{Line: p.line()}
		below := p.scanner
		below.nextLine()
		p.blank = -1
		item.Body = p.block(indent)
		if len(item.Body) == 0 && below.at == below.end && below.indent > indent && !below.ended {
			p.report(flow.CodeSyntax, below.point(), "this line is indented below an option, but is empty; write something on it, or remove its spaces")
		}
		list.Items, list.End = append(list.Items, item), item.Line.End
		if len(item.Body) > 0 {
			list.End = item.Body[len(item.Body)-1].Extent().End
		}
		separated := p.blank >= 0 && p.blank <= indent
		if separated || !p.sees(arrow) || p.indent <= outerIndent {
			return list
		}
	}
}

// enclosed reads a part of an if or a once. Indentation means nothing there: it goes on to its closing command.
func (p *parser) enclosed(kind string) []Statement {
	p.open = append(p.open, kind)
	body := p.block(-1)
	p.open = p.open[:len(p.open)-1]
	return body
}

// takeCommand moves past the << and the name of the command that comes next, if it has that name.
func (p *parser) takeCommand(name string) bool {
	if p.commandName() != name {
		return false
	}
	p.blank = -1
	return p.take("<<") && p.keyword(name)
}

// endBlock reads the command that ends a block, and returns the block's span.
func (p *parser) endBlock(kind string, start Point) Span {
	if p.takeCommand("end" + kind) {
		return p.endCommand(start)
	}
	p.report(flow.CodeSyntax, start, "this <<%s>> has no <<end%[1]s>>", kind)
	return Span{start, p.lastEnd(start)}
}

func (p *parser) ifBlock(start Point) *If {
	whole := &If{}
	add := func(at Point, condition *Expr) {
		span := p.endCommand(at)
		whole.Clauses = append(whole.Clauses, Clause{span, condition, p.enclosed("if")})
	}
	add(start, p.expression())
	for p.closes("if") && p.commandName() != "endif" {
		at := p.point()
		if whole.Clauses[len(whole.Clauses)-1].If == nil {
			p.report(flow.CodeSyntax, at, "<<else>> must be the last part before <<endif>>")
		}
		switch {
		case p.takeCommand("elseif"):
			add(at, p.expression())
		case p.takeCommand("else") && p.keyword("if"):
			p.fail(at, "write <<elseif>> as one word")
			add(at, p.expression())
		default: // the case above has taken the word else
			add(at, nil)
		}
	}
	whole.Span = p.endBlock("if", start)
	return whole
}

func (p *parser) onceBlock(start Point) *Once {
	once := &Once{If: p.optionalIf()}
	p.endCommand(start)
	once.Body = p.enclosed("once")
	if p.takeCommand("else") {
		p.endCommand(start)
		once.Else = p.enclosed("once")
	}
	once.Span = p.endBlock("once", start)
	return once
}

// optionalIf reads what may follow the word once.
func (p *parser) optionalIf() *Expr {
	if p.keyword("if") {
		return p.expression()
	}
	return nil
}

func (p *parser) enumBlock(start Point) *Enum {
	enum := &Enum{Name: p.requiredName("the enum's name")}
	p.endCommand(start)
	for p.toStatement() {
		member := Case{Span: Span{Start: p.point()}}
		if !p.takeCommand("case") {
			break
		}
		member.Name = p.requiredName("the case's name")
		p.skipSpace()
		if p.take("=") {
			member.Value = p.expression()
		}
		member.Span = p.endCommand(member.Start)
		enum.Cases = append(enum.Cases, member)
	}
	enum.Span = p.endBlock("enum", start)
	return enum
}

// lastEnd returns where a block that lacks its closing command ends: with the line before, or here if it began on this one.
func (p *parser) lastEnd(start Point) Point {
	if p.previous.Offset < start.Offset {
		return p.point()
	}
	return p.previous
}
