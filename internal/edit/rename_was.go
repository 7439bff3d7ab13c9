package edit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// shortKeys has the kinds of name that take a `was`, each with the key that its short form stands for, if it has one.
// A graph's node that is a list of steps is a sequence.
var shortKeys = map[symbol.Kind]string{
	symbol.Script: "do", symbol.Node: "sequence", symbol.Variable: "value", symbol.EntityVariable: "value", symbol.Level: "file",
	symbol.State: "", symbol.Entity: "", symbol.Prefab: "", symbol.Trigger: "", symbol.EventField: "type",
}

// addEachWas does addWas for each of the names that are renamed together.
func (r *renaming) addEachWas() error {
	asked := r.from
	defer func() { r.from = asked }()
	for _, r.from = range r.names {
		if err := r.addWas(); err != nil {
			return err
		}
	}
	return nil
}

// addWas gives each declaration of the old name that name as a `was`, or tells why saves will not follow.
func (r *renaming) addWas() error {
	definitions := r.Index.Of(r.from, symbol.Define)
	_, hasOwnWas := shortKeys[r.from.Kind]
	_, isInSection := renamedKeys[r.from.Kind]
	if isInSection {
		definitions = r.Index.Of(r.from, symbol.Rename)
	} else if !hasOwnWas {
		return nil
	}
	// Saves know a map's object by its id, but a variable that only maps declare has nowhere to put a `was`.
	if r.from.Kind == symbol.EntityVariable && len(definitions) > 0 && !slices.ContainsFunc(definitions, r.inScriptFile) {
		r.noteNoWas(definitions[0].Pos)
	}
	for _, former := range r.Index.Linked.Renames() {
		if r.isAmongSiblings(former.Kind, former.Owner) && former.From == r.from.Text && former.To != r.from.Text {
			r.note(former.Pos, "saves know the %s %s as %s, so %s cannot have that as a `was` too", former.Kind, former.To, former.From, r.to)
			return nil
		}
	}
	if isInSection && len(definitions) == 0 {
		return r.addRenamedEntry()
	}
	for _, file := range r.Files {
		here := slices.DeleteFunc(slices.Clone(definitions), func(use *index.Use) bool { return use.Pos.File != file.Name })
		var err error
		switch isYarn := r.yarnFile(file.Name) != nil; {
		case len(here) == 0 || r.specs.File(file.Name) == nil:
		case !isYarn:
			err = r.addWasInYAML(r.result.editOf(file), here)
		case r.from.Kind == symbol.Script:
			err = r.addWasHeader(r.result.editOf(file))
		default:
			err = r.declareInYAML(here[0].Pos)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *renaming) noteNoWas(pos flow.Pos) {
	r.note(pos, "this %s takes no `was`, so a save from before the rename that holds %s keeps that name", r.from.Kind, r.from.Text)
}

// addWasInYAML continues the edit that has respelled a file.
func (r *renaming) addWasInYAML(respelled Edit, definitions []*index.Use) error {
	d := Open(respelled.Result())
	err := d.Together(func() error {
		done := map[*source.Node]bool{}
		for _, use := range definitions {
			p := r.declarationAt(d.now, respelled.Offset(use.Span.Start))
			switch {
			case use.InScenario:
			case p == nil && use.Kind == symbol.Variable && use.Place.Spec != nil: // saves know a result by its step
			case p == nil:
				r.noteNoWas(use.Pos)
			case !done[p.node]:
				done[p.node] = true
				if err := r.addWasTo(d, p); err != nil {
					return err
				}
			}
		}
		return nil
	})
	r.result.add(d.Edit())
	return err
}

// declarationAt returns the declaration whose name is at an offset. It is nil for one that takes no `was`: a step's
// result, or the name that a spawn gives.
func (r *renaming) declarationAt(l *layout, offset int) *place {
	p := l.placeAt(offset)
	switch {
	case p == nil || p.node.Key == nil:
		return nil
	case r.from.Kind == symbol.Trigger:
		return p.parent
	case !p.node.Key.Contains(offset):
		return nil
	}
	return p
}

func (r *renaming) addWasTo(d *Document, p *place) error {
	at, n := p.path(), resolved(p.node)
	var former []string
	list := inherited(n, "was")
	if i := indexOfKey(n, "was"); i >= 0 {
		list = &n.Children[i]
	}
	if list != nil {
		for _, item := range itemsOf(resolved(list)) {
			former = append(former, resolved(item).Text)
		}
	}
	undone := slices.Index(former, r.to)
	isShared := p.node != n || n.Anchor != "" && len(d.now.aliasNotes(&place{node: n})) > 0
	isOwn := !isShared && indexOfKey(n, "was") >= 0 && list.Kind != source.Alias
	switch {
	case isOwn && slices.Contains(former, r.from.Text) && undone >= 0:
		return d.Delete(at.Key("was").Item(undone))
	case slices.Contains(former, r.from.Text):
		return nil
	case isOwn && undone >= 0:
		return d.Set(at.Key("was").Item(undone), String(r.from.Text))
	case isOwn:
		return d.Insert(at.Key("was").End(), String(r.from.Text))
	}
	var names []Value
	for _, name := range r.withOldName(former) {
		names = append(names, String(name))
	}
	was := Entry("was", List(names...))
	if len(names) == 1 {
		was = Entry("was", names[0])
	}
	switch {
	case n.Kind == source.Mapping && isShared: // the others that share the mapping must not share its former name
		return d.Lengthen(at, []string{mergeKey}, was)
	case n.Kind == source.List || !isEmpty(n) && n.Kind != source.Mapping:
		return d.Lengthen(at, []string{r.shortKey(p)}, was)
	case list == nil && n.Style == source.Block && r.from.Kind == symbol.Trigger:
		return d.Insert(at.KeyAt("was", indexOfKey(n, "id")+1), was)
	case list == nil && n.Style == source.Block:
		return d.Insert(at.KeyAt("was", 0), was)
	}
	return d.Set(at.Key("was"), was)
}

// shortKey returns the key that the short form of a declaration stands for.
func (r *renaming) shortKey(declaration *place) string {
	if r.from.Kind == symbol.Variable {
		switch keyOf(declaration.parent.node) {
		case "inputs":
			return "type"
		case "roles":
			return "entity"
		}
	}
	return shortKeys[r.from.Kind]
}

// withOldName returns the former names after the rename. The new name is no longer one of them.
func (r *renaming) withOldName(former []string) []string {
	return append(slices.DeleteFunc(slices.Clone(former), func(name string) bool { return name == r.to || name == r.from.Text }), r.from.Text)
}

// addWasHeader continues the edit that has respelled a Yarn file. Each node of a group gets the header, since one with a
// subtitle has visits of its own.
func (r *renaming) addWasHeader(respelled Edit) error {
	file := yarn.Parse(respelled.File.Name, respelled.Bytes())
	var changes []Change
	for _, node := range file.Nodes {
		was := node.Header("was")
		former := strings.FieldsFunc(was.Text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
		switch {
		case node.Title.Text != r.to:
		case was.Start.Line != 0:
			changes = append(changes, Replace(int(was.Start.Offset), int(was.End.Offset), strings.Join(r.withOldName(former), ", ")))
		default:
			title := file.Line(int(node.Title.Start.Line))
			changes = append(changes, Insert(title.End, lineEnding(file.File)+leadingSpace(file.Slice(title))+"was: "+r.from.Text))
		}
	}
	e, err := New(file.File, narrowed(file.Text, changes)...)
	r.result.add(e)
	return err
}

// declareInYAML declares a variable that only Yarn has in a YAML file too, since Yarn has no way to write its `was`.
func (r *renaming) declareInYAML(pos flow.Pos) error {
	variables := r.Index.Linked.Specs.Variables
	at := slices.IndexFunc(variables, func(v flow.Variable) bool { return v.Name == r.from.Text })
	if at < 0 {
		return nil // a smart variable is in no save
	}
	file, variable := r.fileWithVariables(), variables[at]
	if file == nil || variable.Type.IsEnum() && r.isDeclaredInYarn(symbol.Name{Kind: symbol.Enum, Text: variable.Type.String()}) {
		r.note(pos, "for saves to keep this variable, declare it in YAML with `was: %s`", r.from.Text)
		return nil
	}
	var entries []Value
	switch value := variable.Value; value.Type() {
	case flow.TypeText:
		entries = []Value{Entry("value", String(value.Text()))}
	case flow.TypeBool:
		entries = []Value{Entry("value", Bool(value.Bool()))}
	case flow.TypeFloat:
		entries = []Value{Entry("type", Expr("float")), Entry("value", Number(value.Float()))}
	}
	if variable.Type != flow.TypeNone {
		entries = append([]Value{Entry("type", Expr(variable.Type.String()))}, slices.DeleteFunc(entries, func(v Value) bool { return v.key == "type" })...)
	}
	d := Open(r.result.editOf(file).Result())
	err := d.Declare("variables", r.to, Map(append(entries, Entry("was", String(r.from.Text)))...))
	r.result.add(d.Edit())
	r.note(pos, "%s declares this variable too, with the `was` that saves need; its first value is the one that counts", file.Name)
	return err
}

func (r *renaming) isDeclaredInYarn(name symbol.Name) bool {
	return slices.ContainsFunc(r.Index.Of(name, symbol.Define), func(use *index.Use) bool { return r.yarnFile(use.Pos.File) != nil })
}

// fileWithVariables returns the first YAML file that declares variables, or else the first that the game does not write.
func (r *renaming) fileWithVariables() (found *script.File) {
	for _, file := range r.Files {
		if r.specs.File(file.Name) == nil || len(file.Documents) == 0 || len(file.Broken) > 0 || script.IsWrittenByGame(file.Text) {
			continue
		}
		if indexOfKey(&file.Documents[0], "variables") >= 0 {
			return file
		}
		if found == nil {
			found = file
		}
	}
	return found
}
