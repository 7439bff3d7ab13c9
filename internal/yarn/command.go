package yarn

import "strings"

// command reads what starts with <<. One that starts with a keyword is that statement, or a mistake.
func (p *parser) command() Statement {
	start, name := p.point(), p.commandName()
	p.take("<<")
	p.skipSpace()
	text := p.at
	p.at += len(name)
	switch name {
	case "if":
		return p.ifBlock(start)
	case "once":
		return p.onceBlock(start)
	case "enum":
		return p.enumBlock(start)
	case "set":
		return p.set(start)
	case "declare":
		return p.declare(start)
	case "jump", "detour":
		return p.jump(start, name == "detour")
	case "call":
		return p.call(start)
	case "else", "elseif", "endif":
		p.fail(start, "this <<%s>> has no <<if>> before it", name)
		return nil
	case "endonce":
		p.fail(start, "this <<endonce>> has no <<once>> before it")
		return nil
	case "case", "endenum":
		p.fail(start, "this <<%s>> has no <<enum>> before it", name)
		return nil
	case "return", "stop":
		p.skipSpace()
		if name == "return" || p.sees(">>") { // <<stop Music>> is left for the verb or the game
			return &Return{p.endCommand(start), name == "stop"}
		}
	}
	p.at = text
	return p.otherCommand(start)
}

// endCommand reads the >> of a command and the tags after it, and returns the span from start to that >>.
func (p *parser) endCommand(start Point) Span {
	span, _ := p.endCommandWithTags(start)
	return span
}

func (p *parser) endCommandWithTags(start Point) (span Span, tags []Word) {
	p.skipSpace()
	if !p.take(">>") {
		p.expected(">>")
	}
	span = p.since(start)
	for !p.failed && !p.atEnd() && p.sees("#") {
		tags = append(tags, p.tag())
	}
	return span, tags
}

func (p *parser) requiredName(what string) Word {
	p.skipSpace()
	name := p.name()
	if name.Text == "" {
		p.expected(what)
	}
	return name
}

// variable reads $name.
func (p *parser) variable() Word {
	p.skipSpace()
	start := p.point()
	if !p.take("$") {
		p.expected("a variable, such as $gold")
		return Word{Span: Span{start, start}}
	}
	name := p.name()
	if name.Text == "" {
		p.expected("a variable's name after the $")
	}
	name.Start = start
	return name
}

func (p *parser) set(start Point) Statement {
	set := &Set{Variable: p.variable()}
	p.skipSpace()
	if rest := p.rest(); len(rest) > 1 && rest[1] == '=' && strings.Contains("+-*/%", rest[:1]) {
		set.Operator = rest[:1]
		p.at++
	}
	set.Value = p.assignedValue()
	set.Span = p.endCommand(start)
	if set.Variable.Text == "" {
		return nil
	}
	return set
}

func (p *parser) assignedValue() *Expr {
	if !p.keyword("to") && !p.take("=") {
		p.expected("= and a value")
	}
	return p.expression()
}

func (p *parser) declare(start Point) Statement {
	declare := &Declare{Variable: p.variable()}
	declare.Value = p.assignedValue()
	if p.keyword("as") {
		declare.Type = p.requiredName("a type, such as Number")
	}
	declare.Span = p.endCommand(start)
	if p.take("///") {
		p.doc, p.at = append(p.doc, strings.TrimSpace(p.rest())), p.end
	}
	declare.Doc = strings.Join(p.doc, " ")
	if declare.Variable.Text == "" {
		return nil
	}
	return declare
}

func (p *parser) jump(start Point, detour bool) Statement {
	jump := &Jump{Detour: detour}
	p.skipSpace()
	if p.sees("{") {
		jump.Computed = p.fill().Expr
	} else {
		at := p.point()
		title := p.takeWhile(isTitleCharacter)
		jump.Title = Word{p.since(at), title}
		if title == "" {
			p.expected("a node's title, or an {expression} that gives one")
		}
	}
	jump.Span = p.endCommand(start)
	if p.failed {
		return nil
	}
	return jump
}

func (p *parser) call(start Point) Statement {
	function := p.expression()
	if function.Kind != FunctionCall {
		p.fail(function.Start, "<<call>> takes a function with its arguments, such as <<call ring(2)>>")
		return nil
	}
	return &Call{p.endCommand(start), function}
}

// closesQuote reports whether the text after a quote has another within the same command. One that lies beyond a >> may
// instead belong to the words, the comment or the command that follows.
func closesQuote(text string) bool {
	inside, after, found := strings.Cut(text, `"`)
	_, beyond, passesEnd := strings.Cut(inside, ">>")
	if !passesEnd {
		return found
	}
	return strings.Contains(after, ">>") && !strings.Contains(beyond, "//") && !strings.Contains(beyond, "<<")
}

func (p *parser) otherCommand(start Point) Statement {
	quoted := false // within quotes that are closed before the command is, a >> is only text
	command := &Command{Parts: p.parts(func(rest string) int {
		switch {
		case quoted && (strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`)):
			return len(`\"`)
		case rest[0] == '"':
			quoted = !quoted && closesQuote(rest[1:])
		case !quoted && strings.HasPrefix(rest, ">>"):
			return 0
		}
		return 1
	})}
	if len(command.Parts) == 0 {
		p.expected("a command")
	}
	command.Span, command.Tags = p.endCommandWithTags(start)
	if p.failed {
		return nil
	}
	return command
}
