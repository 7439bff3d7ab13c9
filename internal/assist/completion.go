package assist

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// maxItems is the most that one completion offers. The editor asks again as the word grows.
const maxItems = 300

// Item is one thing that may be written at the cursor.
type Item struct {
	Label, Detail, Doc string
	// Text replaces the Span, which ends at the cursor.
	Text string
	Span source.Span
	// Name is what it stands for. Its Kind is zero for a word of the format.
	Name          symbol.Name
	IsKey, IsVerb bool
}

// Complete returns what may be written at an offset, the likeliest first, and whether there is more. The index is of the
// file's project, and may be of an earlier text.
func Complete(project *index.Index, file *source.File, offset int) (items []Item, more bool) {
	c := &completer{project: project, local: &index.Index{}, file: file, offset: offset, offered: map[string]bool{}}
	switch {
	case script.IsYarn(file.Name):
		c.yarn()
	case !locale.IsCatalog(file.Name):
		c.yaml()
	}
	if len(c.items) > maxItems {
		more = true
		c.items = slices.DeleteFunc(c.items, func(item Item) bool { return !Matches(item.Text, file.Slice(item.Span)) })
		slices.SortStableFunc(c.items, func(a, b Item) int { return c.rank(a) - c.rank(b) })
		c.items = c.items[:min(len(c.items), maxItems)]
	}
	for i := range c.items {
		if item := &c.items[i]; item.Name.Kind != 0 {
			ix := c.indexWith(item.Name)
			item.Detail, item.Doc = Signature(ix, item.Name), documentation(ix, item.Name)
		}
	}
	return c.items, more
}

// Matches reports whether the letters of a query come in a name in that order, in either case.
func Matches(name, query string) bool {
	name = strings.ToLower(name)
	for _, letter := range strings.ToLower(query) {
		_, rest, found := strings.Cut(name, string(letter))
		if !found {
			return false
		}
		name = rest
	}
	return true
}

// A completer gathers the items for one cursor.
type completer struct {
	project *index.Index // of all files, as they were a moment ago
	local   *index.Index // of this file alone, as it is
	file    *source.File
	offset  int

	script string // the one that the cursor is in, or ""
	quote  string // with which a text in an expression is written here
	typed  string // what the next items replace
	suffix string // what follows the name of each of the next items
	prefix string // what goes before it

	items   []Item
	offered map[string]bool
}

// rank puts the items that start with what is typed before those that only have its letters.
func (c *completer) rank(item Item) int {
	if strings.HasPrefix(item.Text, c.file.Slice(item.Span)) {
		return 0
	}
	return 1
}

// readAlone indexes a file without the rest of its project.
func (c *completer) readAlone(file *script.File) {
	specs, problems := script.Assemble(noFiles, []*script.File{file})
	c.local, _ = index.Build(specs, problems, compile.Game{Absent: true})
}

// add offers an item in the place of what is typed.
func (c *completer) add(item Item) {
	item.Text = c.prefix + item.Label + c.suffix
	if c.offered[item.Label] || strings.Contains(item.Label, marker) || !strings.HasSuffix(c.file.Text[:c.offset], c.typed) {
		return
	}
	c.offered[item.Label] = true
	item.Span = source.Span{Start: c.offset - len(c.typed), End: c.offset}
	c.items = append(c.items, item)
}

func (c *completer) addWords(words ...string) {
	for _, word := range words {
		c.add(Item{Label: word})
	}
}

func (c *completer) addName(kind symbol.Kind, owner, text string) {
	c.add(Item{Label: text, Name: symbol.Name{Kind: kind, Owner: owner, Text: text}})
}

func (c *completer) addNames(kind symbol.Kind, owner string) {
	for _, text := range c.names(kind, owner) {
		c.addName(kind, owner, text)
	}
}

// names returns the names of a kind that a script may use.
func (c *completer) names(kind symbol.Kind, owner string) (names []string) {
	line := c.file.Pos(c.offset).Line
	for _, ix := range []*index.Index{c.local, c.project} {
		for _, text := range ix.Names(kind, owner) {
			if exists(ix, symbol.Name{Kind: kind, Owner: owner, Text: text}, c.file.Name, line) {
				names = append(names, text)
			}
		}
		if ix.Linked != nil {
			names = append(names, builtInNames(ix.Linked.Program, kind, owner)...)
		}
	}
	return names
}

// exists reports whether a name is declared. For an event or a tag it is enough that another line than the cursor's uses it.
func exists(ix *index.Index, name symbol.Name, file string, line int) bool {
	if name.Kind != symbol.Event && name.Kind != symbol.Tag {
		return len(ix.Of(name, symbol.Define)) > 0
	}
	return slices.ContainsFunc(ix.Of(name), func(use *index.Use) bool { return use.Pos.File != file || use.Pos.Line != line })
}

// builtInNames returns the names that no file declares.
func builtInNames(program *core.Program, kind symbol.Kind, owner string) (names []string) {
	switch kind {
	case symbol.Event:
		return program.Events.Names[:core.Builtins]
	case symbol.EntityVariable: // some are declared by being inputs of an entity's script
		return program.EntityVars.Names
	case symbol.EventField:
		for _, field := range fieldsOf(program, symbol.Name{Kind: symbol.Event, Text: owner}) {
			names = append(names, field.Name)
		}
	}
	return names
}

// indexWith returns the index that knows most about a name.
func (c *completer) indexWith(name symbol.Name) *index.Index {
	if len(c.project.Of(name, symbol.Define)) == 0 && len(c.local.Of(name, symbol.Define)) > 0 || c.project.Linked == nil {
		return c.local
	}
	return c.project
}

func (c *completer) typeOf(name symbol.Name) flow.Type { return TypeOf(c.indexWith(name), name) }

// scriptNamed returns a compiled script, or nil.
func (c *completer) scriptNamed(text string) *core.Script {
	ix := c.indexWith(symbol.Name{Kind: symbol.Script, Text: text})
	if ix.Linked == nil {
		return nil
	}
	return ix.Linked.Program.Scripts.Find(text)
}

// scriptKinds tells which scripts the keys and the commands take that do not take all.
var scriptKinds = map[string][]flow.Kind{
	"run": {flow.KindTree, flow.KindMachine}, "play": {flow.KindSequence}, "sequence": {flow.KindSequence},
	"machine": {flow.KindMachine}, "graph": {flow.KindGraph}, "jump": {flow.KindTree}, "detour": {flow.KindTree},
	"in_state": {flow.KindMachine}, "quest": {flow.KindMachine},
}

// addReferences offers the names of a kind that fit the key, the command or the function that they are given to.
func (c *completer) addReferences(kind symbol.Kind, owner, givenTo string) {
	for _, text := range c.names(kind, owner) {
		fits := true
		if kind == symbol.Script && scriptKinds[givenTo] != nil {
			s := c.scriptNamed(text)
			fits = s != nil && slices.Contains(scriptKinds[givenTo], s.Kind)
		} else if kind == symbol.Variable && owner != "" {
			s := c.scriptNamed(owner)
			fits = s != nil && s.Input(text) != nil
		}
		if fits {
			c.addName(kind, owner, text)
		}
	}
}

// addValuesOf offers the literals of a type, if they can be listed.
func (c *completer) addValuesOf(typ flow.Type) {
	switch item := typ.Item(); {
	case item.IsEnum():
		for _, member := range item.Members() {
			c.addName(symbol.EnumMember, item.String(), member)
		}
		c.addNames(symbol.EnumMember, item.String()) // the type lacks them if this file alone knows it
	case item == flow.TypeBool:
		c.addWords("true", "false")
	}
}

// lastWord returns the end of a text that is made of word characters and the given signs.
func lastWord(text, signs string) string {
	start := len(text)
	for start > 0 {
		last, size := utf8.DecodeLastRuneInString(text[:start])
		if !script.IsWordPart(last) && !strings.ContainsRune(signs, last) {
			break
		}
		start -= size
	}
	return text[start:]
}
