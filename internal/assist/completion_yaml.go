package assist

import (
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// marker stands at the cursor while a text is read. It is a word, so it may be part of any key, name or expression.
const marker = "zqcursorqz"

var noFiles = fstest.MapFS{}

var (
	// startOfEntry and endOfEntry match what is before and after the cursor on a line that has one word and no colon.
	startOfEntry = regexp.MustCompile(`^[ \t]*(- +)*[\pL\pN_.]*$`)
	endOfEntry   = regexp.MustCompile(`^[\pL\pN_.]*[ \t]*(#.*)?$`)
)

// A spot is the key or the value that the marker is in.
type spot struct {
	file   *script.File
	node   *source.Node
	path   []*source.Node // to that value, or to that key's value
	before string         // the node's text up to the cursor
}

func (c *completer) yaml() {
	before, after := excerpt(c.file, c.offset)
	line := c.file.Line(c.file.Pos(c.offset).Line)
	lineBefore, lineAfter := c.file.Text[line.Start:c.offset], c.file.Text[c.offset:max(c.offset, line.End)]

	at := c.mark(before, after)
	if at != nil && !at.isKey() {
		c.values(at)
	}
	if at != nil && at.isKey() && strings.HasPrefix(strings.TrimLeft(at.file.Text[at.node.End:], " "), ":") {
		c.keys(at)
		return
	}

	// A word without a colon may yet become a key.
	if at != nil && at.isKey() || startOfEntry.MatchString(lineBefore) && endOfEntry.MatchString(lineAfter) {
		afterWord := strings.TrimLeftFunc(after, func(c rune) bool { return script.IsWordPart(c) || c == '.' })
		colon := ": "
		if at != nil && at.isKey() && at.path[len(at.path)-2].Style == source.Flow {
			colon = ": 0" // the reader takes a key without a value there for the rest of a text with a comma
		}
		at = c.mark(before, strings.TrimSuffix(after, afterWord)+colon+afterWord)
		if at != nil && at.isKey() {
			c.suffix = ": "
			c.keys(at)
		}
	}
}

// mark reads a text with the marker at the cursor, and returns where that is. In a comment it is nowhere.
func (c *completer) mark(before, after string) *spot {
	file := script.ReadFile(c.file.Name, []byte(before+marker+after))
	n := source.At(file.Documents, len(before)+1)
	if n == nil || n.Kind != source.Scalar || !strings.Contains(n.Text, marker) {
		return nil
	}
	at := &spot{file: file, node: n, path: source.Path(file.Documents, len(before)+1)}
	at.before, _, _ = strings.Cut(n.Text, marker)
	c.readAlone(file)
	if len(at.path) > 2 && at.path[1].Key != nil && at.path[2].Key != nil {
		c.script = at.path[2].Key.Text
		if at.path[1].Key.Text == "scenarios" && c.local.Linked != nil && c.local.Linked.Scenario(c.script) != nil {
			c.script = c.local.Linked.Scenario(c.script).Name
		}
	}
	c.quote = "'"
	if n.Style == source.SingleQuoted {
		c.quote = `"`
	}
	return at
}

func (at *spot) isKey() bool { return at.path[len(at.path)-1].Key == at.node }

// markedUse returns the use of a name that the marked key or value has become, or nil.
func (c *completer) markedUse() *index.Use {
	for i := range c.local.Uses {
		use := &c.local.Uses[i]
		if strings.Contains(use.Text, marker) && use.Access != symbol.Define && !use.Computed() &&
			len(c.local.Of(use.Name, symbol.Define)) == 0 {
			return use
		}
	}
	return nil
}

func (c *completer) keys(at *spot) {
	// The half-typed key is left out, so that it is not taken for the mapping's verb.
	path := slices.Clone(at.path[:len(at.path)-1])
	mapping := *path[len(path)-1]
	mapping.Children = slices.DeleteFunc(slices.Clone(mapping.Children), func(n source.Node) bool { return n.Key == at.node })
	path[len(path)-1] = &mapping
	for _, entry := range mapping.Children {
		c.offered[entry.Key.Text] = true
	}

	slot := script.SlotAt(path)
	c.typed = at.before
	for _, key := range slot.Keys {
		c.add(Item{Label: key.Name, Detail: takes(key), Doc: key.Doc, IsKey: true, IsVerb: key.IsVerb})
	}
	switch use := c.markedUse(); {
	case slot.Noun == "step":
		c.addActions()
	case slot.Noun == "track":
		c.addNames(symbol.TrackKind, "")
	case slot.Assigns && writesVariables(slot.Verb):
		c.targets(at.before)
	case use != nil && use.Kind != symbol.Action && use.Kind != symbol.TrackKind:
		c.addReferences(use.Kind, use.Owner, "")
	default:
		for _, field := range c.trackFields(slot, path) {
			c.add(Item{Label: field.Name, Detail: field.Type.String(), IsKey: true})
		}
	}
}

func (c *completer) addActions() {
	c.offered[flow.OtherCommands] = true
	c.addNames(symbol.Action, "")
}

// writesVariables reports whether a verb's value names variables to write, as that of set does.
func writesVariables(verb *verbs.Entry) bool {
	return verb != nil && slices.ContainsFunc(verb.Refers, func(ref verbs.Reference) bool { return ref.Kind == symbol.Variable && ref.Owner == "" })
}

// trackFields returns the fields of the game's kind of track that a path leads into.
func (c *completer) trackFields(slot script.Slot, path []*source.Node) []flow.Field {
	if slot.Verb != verbs.For(cinematics.CustomTrack{}) {
		return nil
	}
	for _, n := range slices.Backward(path) {
		if n.Key == nil {
			continue
		}
		name := symbol.Name{Kind: symbol.TrackKind, Text: n.Key.Text}
		if kind := trackKind(c.indexWith(name), name.Text); kind != nil {
			return kind.Fields
		}
	}
	return nil
}

func (c *completer) values(at *spot) {
	slot := script.SlotAt(at.path)
	pieces := expr.Split(at.before)
	use := c.markedUse()
	c.typed = at.before
	switch last := pieces[len(pieces)-1]; {
	case last.Unclosed && slot.Holds != script.HoldsOther:
		c.expression(last.Fill)
	case slot.Holds == script.HoldsWire:
		c.wire(at.before)
	case slot.Holds == script.HoldsType:
		c.types(at.before)
	case slot.Holds == script.HoldsName && writesVariables(slot.Verb) && slot.Key.IsVerb:
		c.targets(at.before)
	case use != nil && use.Text == at.node.Text:
		c.references(use, slot)
	case slot.Key.Name == "ease":
		c.addWords(cinematics.Eases()...)
	case slot.Holds == script.HoldsExpression:
		c.field(at, slot)
	default:
		c.addWords(slot.Words...)
	}
}

// references offers the names that may stand where the marker has become a use.
func (c *completer) references(use *index.Use, slot script.Slot) {
	givenTo := slot.Key.Name
	if givenTo == "script" && slot.Verb != nil {
		givenTo = slot.Verb.Name
	}
	c.addReferences(use.Kind, use.Owner, givenTo)
	switch {
	case use.Kind == symbol.State:
		c.addWords("end", "fail")
	case use.Kind == symbol.Script && givenTo == "start":
		c.addNames(symbol.Level, "")
	}
}

// field completes a value that is read by the type of what it fills: a text stands as it is, and the rest are expressions.
func (c *completer) field(at *spot, slot script.Slot) {
	wanted := c.assignedType(at, slot)
	if wanted.IsEnum() || wanted.IsList() && at.node.Key == nil || at.before == lastWord(at.before, "") && !wanted.IsList() {
		c.addValuesOf(wanted)
	}
	if wanted.Plain() == flow.TypeText {
		return
	}
	if slot.Key.Name == "roles" {
		c.addWords("instigator", "required")
	}
	c.expression(at.before)
}

// assignedType returns the type of the variable, the input or the field that the marked value is given to, if it is known.
func (c *completer) assignedType(at *spot, slot script.Slot) flow.Type {
	last := len(at.path) - 1
	for last > 0 && at.path[last].Key == nil {
		last--
	}
	if last == 0 {
		return flow.TypeNone
	}
	key := at.path[last].Key
	for _, field := range c.trackFields(slot, at.path[:last]) {
		if field.Name == key.Text {
			return field.Type
		}
	}
	if !script.SlotAt(at.path[:last]).Assigns {
		return flow.TypeNone
	}
	if use := c.local.At(at.file.Name, key.End-1); use != nil && !writesVariables(slot.Verb) {
		return c.typeOf(use.Name)
	}
	return c.typeOfOperand(key.Text)
}

// targets offers what a script can write: variables, and those of entities.
func (c *completer) targets(before string) {
	c.typed = lastWord(before, "")
	if strings.Contains(before, ".") {
		c.addEntityMembers()
		if s := c.scriptNamed(c.script); s != nil && s.Kind == flow.KindSequence && c.suffix == "" {
			c.addWords("position", "rotation")
		}
		return
	}
	c.addVariables()
	c.suffix = "."
	c.addWords("self")
	c.addNames(symbol.Entity, "")
}

func (c *completer) types(before string) {
	c.typed = lastWord(before, "")
	for typ := flow.TypeBool; typ <= flow.TypeDuration; typ++ {
		c.addWords(typ.String())
	}
	c.addNames(symbol.Enum, "")
	if before == c.typed {
		c.suffix = " "
		c.addWords("list of")
	}
}

// wire completes the last end of a wire: a node, or after a dot one of its pins.
func (c *completer) wire(before string) {
	ends := strings.Split(before, "->")
	node, pin, hasPin := strings.Cut(strings.TrimLeft(ends[len(ends)-1], " "), ".")
	if !hasPin {
		c.typed = node
		c.addNames(symbol.Node, c.script)
		return
	}
	c.typed = pin
	for _, ix := range []*index.Index{c.project, c.local} {
		pins := pinsOf(ix, c.script, node)
		if len(ends) == 1 {
			c.addWords(pins.Outputs...)
		} else {
			c.addWords(pins.Inputs...)
		}
	}
}
