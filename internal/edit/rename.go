package edit

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Rename gives something another name wherever script files use it, and adds `was` where saves need it. The tags and
// the events of a group follow its name, as Key.Red does Key. So do translations, and a script's input and the entity
// variable that fills it follow each other.
//
// It refuses a name that is taken, or that cannot be spelled where the old one is used. To be sure of that it compiles
// the result, in which every name must still mean what it did. Its notes tell what it cannot change: maps, the game's
// code, and names that are worked out at run time.
func (p *Project) Rename(name symbol.Name, to string) (Result, error) {
	r := &renaming{Project: p, from: name, to: norm.NFC.String(to)}
	if err := p.CanRename(name); err != nil || r.to == name.Text {
		return Result{}, err
	}
	r.findLinked()
	for i := range p.Index.Uses {
		if use := &p.Index.Uses[i]; r.renamed(use.Name).Text != use.Text {
			r.uses = append(r.uses, use)
		}
	}
	for _, step := range []func() error{r.checkNewName, r.respellAll, r.addEachWas, r.verify, r.updateCatalogs} {
		if err := step(); err != nil {
			return Result{}, fmt.Errorf("the %s %s cannot be called %q: %w", name.Kind, name.Text, to, err)
		}
	}
	r.noteWhatIsLeft()
	return r.result, nil
}

// CanRename returns the reason why a name cannot be changed to any other, or nil.
func (p *Project) CanRename(name symbol.Name) error {
	uses := p.Index.Of(name)
	switch {
	case len(uses) == 0:
		return fmt.Errorf("there is no %s %q", name.Kind, name.Text)
	case uses[0].Computed():
		return fmt.Errorf("%v: this name is worked out while the game runs", uses[0].Pos)
	case p.isBuiltIn(name):
		return fmt.Errorf("the %s %s is built in", name.Kind, name.Text)
	case name == symbol.Name{Kind: symbol.Tag, Text: new(cinematics.Trigger).ActorTag()}:
		return fmt.Errorf("triggers and the view know the player by the tag %s", name.Text)
	case !slices.ContainsFunc(uses, p.inScriptFile):
		return fmt.Errorf("%v: only a map has the %s %s; rename it in the map's editor", uses[0].Pos, name.Kind, name.Text)
	case len(p.Index.Of(name, symbol.Define)) == 0 && !needsNoDeclaration(name.Kind):
		return fmt.Errorf("no script file declares the %s %s", name.Kind, name.Text)
	}
	return nil
}

func needsNoDeclaration(kind symbol.Kind) bool {
	return kind == symbol.Event || kind == symbol.EventField || kind == symbol.Tag
}

func (p *Project) inScriptFile(use *index.Use) bool { return p.specs.File(use.Pos.File) != nil }

func (p *Project) isBuiltIn(name symbol.Name) bool {
	isEvent := func(text string) bool {
		return slices.ContainsFunc(p.Index.Linked.Program.Events.Names[:core.Builtins], func(builtin string) bool { return inGroup(builtin, text) })
	}
	switch name.Kind {
	case symbol.Event:
		return isEvent(name.Text)
	case symbol.EventField:
		return isEvent(name.Owner)
	case symbol.Action:
		return name.Text == flow.OtherCommands
	}
	return false
}

// inGroup reports whether a dotted name is a group's own, or that of one of its members.
func inGroup(name, group string) bool { return name == group || strings.HasPrefix(name, group+".") }

// A renaming is one rename while it is worked out.
type renaming struct {
	*Project
	from   symbol.Name
	to     string
	names  []symbol.Name // from, and those that must be spelled like it
	uses   []*index.Use  // those whose text changes
	result Result
	after  *Project // once it is verified
}

// ownerKinds tells what each kind of name belongs to.
var ownerKinds = map[symbol.Kind]symbol.Kind{
	symbol.Variable: symbol.Script, symbol.State: symbol.Script, symbol.Node: symbol.Script, symbol.Marker: symbol.Script,
	symbol.EventField: symbol.Event, symbol.EnumMember: symbol.Enum, symbol.ActionField: symbol.Action,
}

// renamed returns what any name is after the rename.
func (r *renaming) renamed(name symbol.Name) symbol.Name {
	switch {
	case slices.Contains(r.names, symbol.Name{Kind: name.Kind, Owner: name.Owner, Text: r.from.Text}):
		name.Text = r.renamedText(name.Text)
	case ownerKinds[name.Kind] == r.from.Kind:
		name.Owner = r.renamedText(name.Owner)
	case r.from.Kind == symbol.Scenario && name.Owner == r.Index.Linked.Scenario(r.from.Text).Name:
		name.Owner = strings.TrimSuffix(name.Owner, r.from.Text) + r.to
	}
	return name
}

func (r *renaming) renamedText(text string) string {
	if text == r.from.Text || inGroup(text, r.from.Text) && r.follows(text) {
		return r.to + text[len(r.from.Text):]
	}
	return text
}

// follows reports whether a name that starts with the old one and a dot is renamed with it. Among scripts, only a Yarn
// node with a subtitle is.
func (r *renaming) follows(text string) bool {
	if r.from.Kind != symbol.Script {
		return r.from.Kind == symbol.Tag || r.from.Kind == symbol.Event
	}
	for _, file := range r.specs.Yarn {
		for _, node := range file.Syntax().Nodes {
			if node.Title.Text == r.from.Text && text == node.Title.Text+"."+node.Header("subtitle").Text {
				return true
			}
		}
	}
	return false
}

// checkNewName refuses a name that could not be one at all, or that something else has.
func (r *renaming) checkNewName() error {
	if r.to == "" || r.to != strings.TrimSpace(r.to) || strings.Contains(r.to, "${") || strings.ContainsFunc(r.to, needsEscape) {
		return fmt.Errorf("a name is one line without ${, and has no space at either end")
	}
	wanted := symbol.Name{Kind: r.from.Kind, Owner: r.from.Owner, Text: r.to}
	if r.isBuiltIn(wanted) {
		return fmt.Errorf("that %s is built in", wanted.Kind)
	}
	checked := map[symbol.Name]bool{}
	for _, use := range r.uses {
		name := r.renamed(use.Name)
		if checked[name] {
			continue
		}
		checked[name] = true
		// A use that nothing defines is a mistake, which the rename mends.
		others := r.Index.Of(name, symbol.Define)
		if needsNoDeclaration(name.Kind) && len(others) == 0 {
			others = r.Index.Of(name)
		}
		if len(others) > 0 && r.renamed(name) == name {
			return fmt.Errorf("there is already the %s %s, at %v", name.Kind, name.Text, others[0].Pos)
		}
	}
	for _, former := range r.Index.Linked.Renames() {
		if r.isAmongSiblings(former.Kind, former.Owner) && former.From == r.to && former.To != r.from.Text {
			return fmt.Errorf("saves know the %s %s by that name, at %v", former.Kind, former.To, former.Pos)
		}
	}
	return nil
}

// isAmongSiblings reports whether a `was` of some kind and owner is in the same set of names as what is renamed.
func (r *renaming) isAmongSiblings(kind symbol.Kind, owner string) bool {
	return kind == r.from.Kind && (owner == r.from.Owner || kind == symbol.Entity)
}

// respellAll writes the new name in each script file.
func (r *renaming) respellAll() error {
	byFile := map[string][]*index.Use{}
	for _, use := range r.uses {
		byFile[use.Pos.File] = append(byFile[use.Pos.File], use)
	}
	for _, file := range r.Files {
		var changes []Change
		if syntax := r.yarnFile(file.Name); syntax != nil {
			changes = r.respellYarn(syntax, byFile[file.Name])
		} else if r.specs.File(file.Name) != nil {
			changes = r.respellYAML(file, byFile[file.Name])
		}
		e, err := New(file.File, changes...)
		if err != nil {
			return err
		}
		r.result.add(e)
	}
	return nil
}

func (r *renaming) note(pos flow.Pos, format string, args ...any) {
	note := Note{pos, fmt.Sprintf(format, args...)}
	if !slices.Contains(r.result.Notes, note) {
		r.result.Notes = append(r.result.Notes, note)
	}
}
