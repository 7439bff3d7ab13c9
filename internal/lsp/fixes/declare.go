package fixes

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// declare offers to declare the name that a finding misses.
func (f *fixer) declare() {
	name := script.QuotedName(f.Message)
	if name == "" || f.Code != flow.CodeUnknownName && f.Code != flow.CodeNeverSent {
		return
	}
	if use := f.use(); use != nil && use.Text == name && len(f.project.Index.Of(use.Name, symbol.Define)) == 0 && f.declareUse(use.Name) {
		return
	}
	// The compiler tells the index only of the names that it has resolved, so the message must say what the others are.
	switch what, _, _ := strings.Cut(strings.TrimPrefix(f.Message, "there is no "), ` "`); what {
	case "variable", "variable or entity":
		f.declareIn("variables", "variable", name, f.firstValue(name))
		if what != "variable" {
			f.declareIn("entities", "entity", name, edit.Map())
		}
	case "entity":
		f.declareIn("entities", "entity", name, edit.Map())
	case "function":
		f.declareIn("functions", "function", name, edit.Map(edit.Entry("params", edit.List()), edit.Entry("returns", edit.String("bool"))))
	case "command or action":
		f.declareIn("actions", "action", name, edit.Map())
	}
}

// declareUse offers the declarations that suit a name's kind, and reports whether there are any for that kind.
func (f *fixer) declareUse(name symbol.Name) bool {
	sections := map[symbol.Kind]string{symbol.Prefab: "prefabs", symbol.Level: "levels", symbol.Entity: "entities", symbol.TrackKind: "tracks"}
	at := source.At(f.file.Documents, f.Span.Start)
	switch name.Kind {
	case symbol.Prefab, symbol.Level, symbol.Entity, symbol.TrackKind:
		f.declareIn(sections[name.Kind], name.Kind.String(), name.Text, edit.Map())
	case symbol.Event:
		f.declareIn("events", "event", name.Text, f.fieldsGiven("data"))
	case symbol.Action:
		declaration := edit.Map()
		if given := f.valueAtFinding(); given != nil && len(given.Children) > 0 {
			declaration = edit.Map(edit.Entry("fields", fieldTypes(given)))
		}
		f.declareIn("actions", "action", name.Text, declaration)
	case symbol.Script:
		f.declareScript(name.Text)
	case symbol.State:
		f.declareInside(symbol.Name{Kind: symbol.Script, Text: name.Owner}, name, edit.Map(), "states")
	case symbol.ActionField:
		f.declareInside(symbol.Name{Kind: symbol.Action, Text: name.Owner}, name, typeOfLiteral(f.valueAtFinding()), "fields")
	case symbol.EventField:
		f.declareInside(symbol.Name{Kind: symbol.Event, Text: name.Owner}, name, typeOfLiteral(f.valueAtFinding()))
	case symbol.Variable:
		if name.Owner == "" || at == nil {
			return false
		}
		f.declareInside(symbol.Name{Kind: symbol.Script, Text: name.Owner}, name, typeOfLiteral(f.valueAtFinding()), "inputs")
	default:
		return false
	}
	return true
}

func (f *fixer) declareScript(name string) {
	line := f.file.Slice(f.file.Line(f.Pos.Line))
	switch {
	case strings.Contains(f.Message, "no sequence") || strings.Contains(line, "play"):
		f.declareIn("sequences", "sequence", name, edit.Map(edit.Entry("length", edit.Seconds(1))))
	case strings.Contains(f.Message, "no machine"):
		states := edit.Map(edit.Entry("Idle", edit.Map()))
		f.declareIn("machines", "machine", name, edit.Map(edit.Entry("start", edit.String("Idle")), edit.Entry("states", states)))
	case strings.Contains(f.Message, "no graph"):
		f.declareIn("graphs", "graph", name, edit.Map())
	case script.IsYarn(f.file.Name):
		if result, err := f.project.Editable().AddYarnNode(f.file.Name, name); err == nil {
			f.fixes = append(f.fixes, Fix{Title: "Add the node " + name, Edits: result.Edits})
		}
	default:
		f.declareIn("trees", "tree", name, edit.List(edit.Map(edit.Entry("log", edit.Text(name)))))
	}
}

// declareIn offers a declaration in a section of the finding's file or, failing that, of a file that has the section.
func (f *fixer) declareIn(section, what, name string, value edit.Value) {
	hasSection := func(file *script.File) bool {
		return slices.ContainsFunc(file.Documents, func(document source.Node) bool { return valueOf(&document, section) != nil })
	}
	isYAML := func(file *script.File) bool {
		return len(file.Documents) > 0 && f.project.Index.Linked.Project.File(file.Name) != nil
	}
	if f.project.Index.Linked == nil {
		return
	}
	candidates := append([]*script.File{f.file}, f.project.Files...)
	at := slices.IndexFunc(candidates, func(file *script.File) bool { return isYAML(file) && hasSection(file) })
	if at < 0 {
		at = slices.IndexFunc(candidates, isYAML)
	}
	if at >= 0 {
		f.rewrite(f.title(what, name, candidates[at].Name), candidates[at].File, func(d *edit.Document) error { return d.Declare(section, name, value) })
	}
}

// declareInside offers a declaration within that of its owner, under the given keys.
func (f *fixer) declareInside(owner, name symbol.Name, value edit.Value, keys ...string) {
	for _, definition := range f.project.Index.Of(owner, symbol.Define) {
		file := f.project.File(definition.Pos.File)
		if file == nil || len(file.Documents) == 0 {
			continue
		}
		f.rewrite(f.title(name.Kind.String(), name.Text+" of "+owner.Text, file.Name), file.File, func(d *edit.Document) error {
			at, _ := d.PathAt(definition.Pos) // Insert refuses what is no mapping
			return d.Insert(at.Key(keys...).Key(name.Text), value)
		})
	}
}

func (f *fixer) title(what, name, file string) string {
	if file == f.file.Name {
		return fmt.Sprintf("Declare the %s %s", what, name)
	}
	return fmt.Sprintf("Declare the %s %s in %s", what, name, path.Base(file))
}

// valueAtFinding returns the value whose key the finding is at, or nil.
func (f *fixer) valueAtFinding() *source.Node {
	nodes := source.Path(f.file.Documents, f.Span.Start)
	if len(nodes) == 0 || nodes[len(nodes)-1].Key == nil || !nodes[len(nodes)-1].Key.Contains(f.Span.Start) {
		return nil
	}
	return nodes[len(nodes)-1]
}

// fieldsGiven returns types for the fields that are given under a key beside the finding's.
func (f *fixer) fieldsGiven(key string) edit.Value {
	nodes := source.Path(f.file.Documents, f.Span.Start)
	if len(nodes) < 2 || valueOf(nodes[len(nodes)-2], key) == nil {
		return edit.Map()
	}
	return fieldTypes(valueOf(nodes[len(nodes)-2], key))
}

func valueOf(mapping *source.Node, key string) *source.Node {
	for i, child := range mapping.Children {
		if child.Key != nil && child.Key.Text == key {
			return &mapping.Children[i]
		}
	}
	return nil
}

func fieldTypes(given *source.Node) edit.Value {
	var fields []edit.Value
	for i, child := range given.Children {
		if child.Key != nil {
			fields = append(fields, edit.Entry(child.Key.Text, typeOfLiteral(&given.Children[i])))
		}
	}
	return edit.Map(fields...)
}

func typeOfLiteral(n *source.Node) edit.Value { return edit.String(guessType(n).String()) }

// guessType returns the type that a value appears to have, which is text if nothing else.
func guessType(n *source.Node) flow.Type {
	switch {
	case n == nil || n.Quoted():
		return flow.TypeText
	case n.Kind == source.List:
		return flow.TypeVec
	}
	return script.TypeOfLiteral(n.Text)
}

// firstValue returns a first value for a new variable, of the type that its use suggests.
func (f *fixer) firstValue(name string) edit.Value {
	line, word := f.file.Slice(f.file.Line(f.Pos.Line)), `\b`+regexp.QuoteMeta(name)+`\b`
	isUsedAs := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(line) }
	given := f.valueAtFinding()
	switch {
	case isUsedAs(word + ` *[=!]= *['"]`):
		return edit.String("")
	case isUsedAs(word + ` *(?:[-+*/%<>]=?|[=!]=) *\d+\.\d`):
		return edit.Expr("0.0")
	case isUsedAs(word+` *(?:[-+*/%<>]|[=!]= *[-\d])`) || isUsedAs(`\S *(?:[+*/%<>]=?) *`+word):
		return edit.Number(0)
	case given == nil && isUsedAs(`\$\{ *`+word):
		return edit.String("")
	case given == nil || strings.HasPrefix(given.Text, "not "):
		return edit.Bool(false)
	}
	zeros := map[flow.Type]edit.Value{
		flow.TypeBool: edit.Bool(false), flow.TypeInt: edit.Number(0), flow.TypeFloat: edit.Expr("0.0"),
		flow.TypeDuration: edit.Seconds(0), flow.TypeVec: edit.Vec(flow.Vec{}), flow.TypeText: edit.String(""),
	}
	return zeros[guessType(given)]
}
