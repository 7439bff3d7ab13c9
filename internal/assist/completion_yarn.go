package assist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
	"github.com/stagecraft/stagecraft/internal/yarn/lower"
)

// A keyword is a word of Yarn's own.
type keyword struct{ name, doc string }

var yarnCommands = []keyword{
	{"set", "Give a variable a value."},
	{"if", "Run what follows if the condition holds."},
	{"elseif", "Run what follows if no earlier condition held, and this one does."},
	{"else", "Run what follows if nothing earlier in this if or once did."},
	{"endif", "End an if."},
	{"jump", "Go on in another node."},
	{"detour", "Run another node, and come back."},
	{"return", "Go back to where the detour came from."},
	{"stop", "End the conversation or, given a name, cancel that script."},
	{"once", "Run what follows only the first time."},
	{"endonce", "End a once."},
	{"declare", "Declare a variable, with its first value."},
	{"enum", "Declare a type whose values are the cases that follow."},
	{"case", "Add a case to an enum."},
	{"endenum", "End an enum."},
	{"call", "Call one of the game's functions or actions."},
}

var yarnHeaders = []keyword{
	{"title", "The node's name."},
	{"when", "Makes the node a member of a group, and tells when it may run."},
	{"subtitle", "Tells this member of a group from the others."},
	{"tracking", "Whether its visits are counted: always or never."},
	{"was", "Its former title, by which saves know it."},
}

func (c *completer) yarn() {
	number := c.file.Pos(c.offset).Line
	before := c.file.Text[c.file.Line(number).Start:c.offset]
	if len(c.file.Text) < largeFile {
		// The cursor's line is left out, since what is half typed there would declare a variable.
		line := c.file.Line(number)
		c.readAlone(script.ReadFile(c.file.Name, []byte(c.file.Text[:line.Start]+c.file.Text[line.End:])))
	}
	c.quote = `"`
	if !c.inYarnBody(number) {
		c.yarnHeader(strings.TrimLeft(before, " \t"))
		return
	}
	switch opener, inside := openInYarn(before); opener {
	case "{":
		c.yarnExpression(inside)
	case "<<":
		c.yarnCommand(strings.TrimLeft(inside, " \t"))
	}
}

// inYarnBody reports whether a line is between a node's --- and its ===.
func (c *completer) inYarnBody(number int) bool {
	for number--; number >= 1; number-- {
		line := strings.TrimSpace(c.file.Slice(c.file.Line(number)))
		if strings.HasPrefix(line, "---") || strings.HasPrefix(line, "===") {
			return line[0] == '-'
		}
	}
	return false
}

// openInYarn returns the innermost << or { that the first part of a line leaves open, and what follows it.
func openInYarn(line string) (opener, inside string) {
	command, fill, inQuotes := -1, -1, false
	for i := 0; i < len(line); i++ {
		switch rest := line[i:]; {
		case rest[0] == '\\':
			i++
		case rest[0] == '"' && fill >= 0:
			inQuotes = !inQuotes
		case inQuotes:
		case rest[0] == '{':
			fill = i + len("{")
		case rest[0] == '}':
			fill = -1
		case fill >= 0:
		case strings.HasPrefix(rest, "<<"):
			command = i + len("<<")
		case strings.HasPrefix(rest, ">>"):
			command = -1
		case strings.HasPrefix(rest, "//") && command < 0:
			return "", ""
		}
	}
	switch {
	case fill >= 0:
		return "{", line[fill:]
	case command >= 0:
		return "<<", line[command:]
	}
	return "", ""
}

func (c *completer) addKeywords(keywords []keyword) {
	for _, k := range keywords {
		c.add(Item{Label: k.name, Doc: k.doc, IsKey: true})
	}
}

func (c *completer) yarnHeader(before string) {
	c.typed = lastWord(before, "")
	switch key, value, hasValue := strings.Cut(before, ":"); {
	case !hasValue && before == c.typed:
		c.suffix = ": "
		c.addKeywords(yarnHeaders)
	case key == "tracking":
		c.addWords("always", "never")
	case key == "when":
		if strings.TrimSpace(value) == c.typed {
			c.addWords("always", "once")
		}
		c.yarnExpression(value)
	}
}

// commandWord matches one value of a command: a word, several in quotes, or an {expression}.
var commandWord = regexp.MustCompile(`(?:"[^"]*"?|\{[^}]*\}|\S)+`)

// yarnCommand completes a command, given its text up to the cursor.
func (c *completer) yarnCommand(before string) {
	words := commandWord.FindAllString(before+marker, -1)
	name, arguments := words[0], words[1:]
	c.typed = strings.TrimPrefix(strings.TrimSuffix(words[len(words)-1], marker), `"`)
	action := symbol.Name{Kind: symbol.Action, Text: name}
	switch {
	case len(arguments) == 0:
		c.addKeywords(yarnCommands)
		for _, verb := range lower.Verbs() {
			c.add(Item{Label: verb, Doc: verbNamed(verb).Doc, IsKey: true, IsVerb: true})
		}
		c.addActions()
	case name == "declare" && len(arguments) > 1 && words[len(words)-2] == "as":
		c.addWords("Number", "String", "Bool")
		c.addNames(symbol.Enum, "")
	case name == "set" && len(arguments) == 1 && c.typed == lastWord(c.typed, "$"):
		c.addYarnVariables()
	case name == "declare" && len(arguments) == 1:
	case name == "once" && len(arguments) == 1:
		c.addWords("if")
	case slices.Contains([]string{"if", "elseif", "once", "set", "declare", "call"}, name):
		if name == "call" && len(arguments) == 1 && c.typed == lastWord(c.typed, "") {
			c.addActions()
		}
		c.yarnExpression(before[len(name):])
	case (name == "jump" || name == "detour") && len(arguments) == 1:
		c.addReferences(symbol.Script, "", name)
	case len(c.indexWith(action).Of(action, symbol.Define)) > 0:
		c.yarnArgument(action, len(arguments)-1)
	case name == "emit" && len(arguments) > 1:
		c.yarnArgument(symbol.Name{Kind: symbol.Event, Text: arguments[0]}, len(arguments)-2)
	case slices.Contains(lower.Verbs(), name) && len(arguments) == 1 && len(verbNamed(name).Refers) > 0:
		c.addReferences(verbNamed(name).Refers[0].Kind, "", name)
	}
}

func verbNamed(name string) *verbs.Entry {
	for _, entry := range verbs.Steps() {
		if entry.Name == name {
			return entry
		}
	}
	return &verbs.Entry{}
}

// yarnArgument offers the values of one field of an action or an event, which a command gives in order.
func (c *completer) yarnArgument(owner symbol.Name, position int) {
	linked := c.indexWith(owner).Linked
	if linked == nil || position >= len(fieldsOf(linked.Program, owner)) {
		return
	}
	typ := fieldsOf(linked.Program, owner)[position].Type
	c.addValuesOf(typ)
	if typ == flow.TypeEntity {
		c.addWords("self")
		c.addNames(symbol.Entity, "")
	}
}

// yarnExpression completes an expression of Yarn's, given its text up to the cursor.
func (c *completer) yarnExpression(before string) {
	u := scanExpression(before)
	c.typed = u.typed
	receiver, isMember := strings.CutSuffix(u.lead, ".")
	switch {
	case u.inQuotes:
		c.quotedValues(u)
	case strings.HasSuffix(u.lead, "$"):
		c.typed = "$" + u.typed
		c.addYarnVariables()
	case startsWithDigit(lastWord(before, ".")):
	case isMember && lastWord(receiver, "") != "":
		c.addNames(symbol.EnumMember, lastWord(receiver, ""))
	case isMember:
		u.lead = receiver
		c.addValuesOf(c.wantedType(u))
		if len(c.items) == 0 {
			for _, enum := range c.names(symbol.Enum, "") {
				c.addNames(symbol.EnumMember, enum)
			}
		}
	default:
		if wanted := c.wantedType(u); wanted.IsEnum() {
			c.prefix = wanted.String() + "."
		} else {
			c.prefix, c.suffix = c.quote, c.quote
		}
		c.quotedValues(u)
		c.prefix, c.suffix = "", ""
		c.addYarnVariables()
		c.addNames(symbol.Enum, "")
		c.addFunctions()
		c.addWords("true", "false", "and", "or", "not", "xor")
	}
}

func (c *completer) addYarnVariables() {
	line := c.file.Pos(c.offset).Line
	for _, text := range c.names(symbol.Variable, "") {
		name := symbol.Name{Kind: symbol.Variable, Text: text}
		uses := c.project.Of(name)
		isHalfTyped := len(uses) > 0 && len(c.local.Of(name)) == 0 && uses[0].Pos.File == c.file.Name && uses[0].Pos.Line == line &&
			uses[len(uses)-1].Pos.File == c.file.Name && uses[len(uses)-1].Pos.Line == line
		if !isHalfTyped {
			c.add(Item{Label: "$" + text, Name: name})
		}
	}
}
