package yarn

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// line reads the words of a line or an option, and the condition and tags after them.
func (p *parser) line() *Line {
	p.skipSpace()
	line := &Line{Span: Span{Start: p.point()}}
	line.Parts, line.End = p.parts(p.textLength), line.Start
	if len(line.Parts) == 0 {
		p.expected("the words of a line")
	} else {
		line.End = line.Parts[len(line.Parts)-1].End
	}
	for !p.failed && !p.atEnd() {
		switch {
		case p.sees("#"):
			line.Tags = append(line.Tags, p.tag())
		case p.sees("<<") && line.Condition == Condition{}:
			line.Condition = p.lineCondition()
		default:
			p.fail(p.point(), `only tags and a comment can follow a line's tags and condition; write \# for a # in its words`)
		}
		line.End = p.point()
	}
	if p.take("//") {
		line.Comment = strings.TrimSpace(strings.TrimLeft(p.rest(), "/"))
	}
	p.at = p.end
	return line
}

// textLength returns how many bytes at the start of rest are surely words of a line, or 0 where its words end.
func (p *parser) textLength(rest string) int {
	switch {
	case rest[0] == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "<<"):
		return 0
	case rest[0] != '\\':
		return 1
	}
	escaped, size := utf8.DecodeRuneInString(rest[1:])
	if size == 0 || unicode.In(escaped, unicode.Letter, unicode.Digit, unicode.Space) {
		p.fail(p.point(), `a backslash can only stand before a sign, such as \# or \{; write \\ for a backslash itself`)
	}
	return 1 + size
}

// parts reads literal text and {expressions} until length gives 0, and leaves out the white space at the end.
func (p *parser) parts(length func(rest string) int) (parts []Part) {
	for {
		start := p.point()
		for p.at < p.end && p.file.Text[p.at] != '{' {
			step := length(p.rest())
			if step == 0 {
				break
			}
			p.at += step
		}
		text, last := p.file.Text[start.Offset:p.at], !p.sees("{") || p.failed
		if last {
			text = strings.TrimRightFunc(text, unicode.IsSpace)
		}
		if text != "" {
			parts = append(parts, Part{Span: Span{start, p.pointAt(int(start.Offset) + len(text))}, Text: text})
		}
		if last {
			return parts
		}
		parts = append(parts, p.fill())
	}
}

// fill reads {expression}.
func (p *parser) fill() Part {
	start := p.point()
	p.take("{")
	x := p.expression()
	p.skipSpace()
	if !p.take("}") {
		p.expected("}")
	}
	return Part{Span: p.since(start), Expr: x}
}

// tag reads #tag.
func (p *parser) tag() Word {
	start := p.point()
	p.take("#")
	p.skipSpace()
	rest := p.rest()
	for length, r := range rest {
		if r == '#' || unicode.IsSpace(r) || strings.HasPrefix(rest[length:], "//") || strings.HasPrefix(rest[length:], "<<") {
			rest = rest[:length]
			break
		}
	}
	if rest == "" {
		p.fail(start, `a tag needs a name after its #; write \# for the sign itself`)
	}
	p.at += len(rest)
	return Word{p.since(start), rest}
}

func (p *parser) lineCondition() Condition {
	condition := Condition{Span: Span{Start: p.point()}}
	switch {
	case p.takeCommand("if"):
		condition.If = p.expression()
	case p.takeCommand("once"):
		condition.Once, condition.If = true, p.optionalIf()
	default:
		p.fail(condition.Start, `only <<if>> and <<once>> can follow a line's words; put a command on a line of its own, or write \<\< for the signs`)
	}
	p.skipSpace()
	if !p.take(">>") {
		p.expected(">>")
	}
	condition.End = p.point()
	return condition
}

// Tag returns what follows a prefix, such as "line:", in the first of the line's tags that has it.
func (l *Line) Tag(prefix string) (value Word, found bool) {
	for _, tag := range l.Tags {
		if text, has := strings.CutPrefix(tag.Text, prefix); has {
			return Word{tag.Span, text}, true
		}
	}
	return Word{}, false
}
