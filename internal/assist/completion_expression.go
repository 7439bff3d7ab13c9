package assist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/yarn/lower"
)

// An unfinished is what the first part of an expression leaves open, in YAML or in Yarn.
type unfinished struct {
	inQuotes bool
	typed    string // the word or the quoted text that it ends in
	lead     string // all before that, and before its quote
	call     call   // the innermost that is open
}

type call struct {
	function  string
	arguments []string // those that are complete
	start     int      // of the next one
}

func scanExpression(text string) unfinished {
	calls := []call{{}}
	quote, quoteStart := byte(0), 0
	for i := 0; i < len(text); i++ {
		inner := &calls[len(calls)-1]
		switch char := text[i]; {
		case quote != 0 && char == '\\':
			i++
		case quote != 0:
			if char == quote {
				quote = 0
			}
		case char == '\'' || char == '"':
			quote, quoteStart = char, i
		case char == '(' || char == '[':
			calls = append(calls, call{function: lastWord(text[:i], ""), start: i + 1})
		case (char == ')' || char == ']') && len(calls) > 1:
			calls = calls[:len(calls)-1]
		case char == ',':
			inner.arguments, inner.start = append(inner.arguments, strings.TrimSpace(text[inner.start:i])), i+1
		}
	}
	u := unfinished{inQuotes: quote != 0, call: calls[len(calls)-1]}
	if u.inQuotes {
		u.lead, u.typed = text[:quoteStart], text[quoteStart+1:]
	} else {
		u.typed = lastWord(text, "")
		u.lead = strings.TrimSuffix(text, u.typed)
	}
	return u
}

// expression completes an expression of YAML's, given its text up to the cursor.
func (c *completer) expression(before string) {
	u := scanExpression(before)
	c.typed = u.typed
	receiver, isMember := strings.CutSuffix(u.lead, ".")
	switch {
	case u.inQuotes:
		c.quotedValues(u)
	case startsWithDigit(lastWord(before, ".")):
	case isMember:
		c.members(lastWord(receiver, "."))
	default:
		c.prefix, c.suffix = c.quote, c.quote
		c.quotedValues(u)
		c.prefix, c.suffix = "", ""
		c.addVariables()
		c.addScriptNames()
		c.addNames(symbol.Entity, "")
		c.addFunctions()
		c.addWords("true", "false", "and", "or", "not", "in")
	}
}

func startsWithDigit(word string) bool { return word != "" && unicode.IsDigit(rune(word[0])) }

func (c *completer) addVariables() {
	if c.script != "" {
		c.addNames(symbol.Variable, c.script)
	}
	c.addNames(symbol.Variable, "")
}

// addScriptNames offers what the script at the cursor has besides variables: self, event, nodes and markers.
func (c *completer) addScriptNames() {
	c.addWords("self")
	if len(c.heardEvents()) > 0 {
		c.addWords("event")
	}
	c.addNames(symbol.Node, c.script)
	if c.local.Linked == nil {
		return
	}
	for _, sequence := range c.local.Linked.Specs.Sequences {
		for _, time := range sequence.Markers {
			if sequence.Name == c.script {
				c.add(Item{Label: time.Name, Detail: "marker at " + string(time.At)})
			}
		}
	}
}

func (c *completer) addFunctions() {
	c.addNames(symbol.Function, "")
	for _, builtin := range expr.Builtins() {
		c.addName(symbol.Function, "", builtin.Name)
	}
}

func (c *completer) addEntityMembers() {
	c.addNames(symbol.EntityVariable, "")
	c.addNames(symbol.Property, "")
}

// quotedValues offers the texts that may come next: the names that a function takes, or the members of an enum.
func (c *completer) quotedValues(u unfinished) {
	if wanted := c.wantedType(u); wanted.Item().IsEnum() {
		c.addValuesOf(wanted)
		return
	}
	var earlier []string
	for _, argument := range u.call.arguments {
		if unquoted := strings.Trim(argument, `'"`); unquoted != argument {
			earlier = append(earlier, unquoted)
		}
	}
	builtin := builtinNamed(u.call.function)
	if builtin == nil || len(earlier) >= len(builtin.Quoted) {
		return
	}
	owner := ""
	if len(earlier) > 0 {
		owner = earlier[len(earlier)-1]
	}
	c.addReferences(builtin.Quoted[len(earlier)], owner, builtin.Name)
}

// comparedOperand matches the end of an expression in which a value is about to be compared with a variable or given to it.
var comparedOperand = regexp.MustCompile(`([\pL\pN_.$]+)(?:\s*[=!]?=\s*|\s+(?:is|eq|neq|to)\s+|\s+(?:not\s+)?in\s*\[[^\]]*)$`)

// wantedType returns the type of the value that comes next, if that is known.
func (c *completer) wantedType(u unfinished) flow.Type {
	if match := comparedOperand.FindStringSubmatch(u.lead); match != nil {
		return c.typeOfOperand(match[1])
	}
	name, position := symbol.Name{Kind: symbol.Function, Text: u.call.function}, len(u.call.arguments)
	if linked := c.indexWith(name).Linked; linked != nil {
		if function := linked.Program.Functions.Find(name.Text); function != nil && position < len(function.Params) {
			return function.Params[position]
		}
	}
	if position == 1 && c.typeOfOperand(u.call.arguments[0]).IsList() { // as in append(bag, ...)
		return c.typeOfOperand(u.call.arguments[0]).Item()
	}
	return flow.TypeNone
}

// typeOfOperand returns the type of a variable as an expression spells it, such as gold, $gold, door.locked or event.damage.
func (c *completer) typeOfOperand(text string) flow.Type {
	var meanings []symbol.Name
	if dot := strings.LastIndexByte(text, '.'); dot >= 0 {
		for _, event := range c.eventsOf(text[:dot]) {
			meanings = append(meanings, symbol.Name{Kind: symbol.EventField, Owner: event, Text: text[dot+1:]})
		}
		meanings = append(meanings, symbol.Name{Kind: symbol.EntityVariable, Text: text[dot+1:]})
	} else if written, inYarn := strings.CutPrefix(text, "$"); inYarn {
		meanings = []symbol.Name{{Kind: symbol.Variable, Text: lower.GlobalName(written)}}
	} else {
		meanings = []symbol.Name{{Kind: symbol.Variable, Owner: c.script, Text: text}, {Kind: symbol.Variable, Text: text}}
	}
	for _, name := range meanings {
		if typ := c.typeOf(name); typ != flow.TypeNone {
			return typ
		}
	}
	return flow.TypeNone
}

// members offers what may follow the dot after a name, or after a call if there is no name.
func (c *completer) members(receiver string) {
	events := c.eventsOf(receiver)
	for _, event := range events {
		c.addNames(symbol.EventField, event)
	}
	values := slices.Concat(pinsOf(c.project, c.script, receiver).Values, pinsOf(c.local, c.script, receiver).Values)
	switch typ := c.typeOfOperand(receiver); {
	case len(values) > 0:
		c.addWords(values...)
	case len(events) > 0:
		c.addWords("target", "other")
	case typ == flow.TypeVec:
		c.addWords("x", "y")
	case receiver == "":
		c.addWords("x", "y")
		c.addEntityMembers()
	case typ == flow.TypeEntity || typ == flow.TypeNone:
		c.addEntityMembers()
	}
}

// heardEvents returns where the script at the cursor waits for events or handles them.
func (c *completer) heardEvents() (uses []*index.Use) {
	for i := range c.local.Uses {
		use := &c.local.Uses[i]
		if use.Kind == symbol.Event && use.Access == symbol.Hear && use.Script() == c.script {
			uses = append(uses, use)
		}
	}
	return uses
}

// eventsOf returns the events that a name may stand for: `event`, a node that hears one, or the `as` of a wait_for.
func (c *completer) eventsOf(receiver string) (events []string) {
	for _, use := range c.heardEvents() {
		place := use.Place
		isResult := place.Spec != nil && place.Spec.Common().As == receiver
		if receiver == "event" || receiver != "" && (isResult || place.Kind == "node" && place.Name == receiver) {
			events = append(events, use.Text)
		}
	}
	return events
}
