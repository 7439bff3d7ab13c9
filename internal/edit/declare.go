package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// Declare adds a script or another declaration at the end of a section, such as "trees" or "variables", which it makes
// if the file has none. A trigger's name becomes its id.
func (d *Document) Declare(section, name string, v Value) error {
	at := d.section(section)
	if section != "triggers" {
		return d.Insert(at.Key(name), v)
	}
	fields := slices.DeleteFunc(slices.Clone(v.parts()), func(field Value) bool { return field.key == "id" })
	return d.Insert(at.End(), Map(append([]Value{Entry("id", String(name))}, fields...)...))
}

// section returns the path of a top-level key, in the last of the file's documents that has it, or else in the first.
func (d *Document) section(key string) Path {
	at := At(key)
	for i := range d.now.Documents {
		if indexOfKey(&d.now.Documents[i], key) >= 0 {
			at = Top(i).Key(key)
		}
	}
	return at
}

// Declare is Document.Declare in one of the project's files, or in a new one. It refuses a name that is taken anywhere,
// or that cannot be one. The declaration itself may be unfinished.
func (p *Project) Declare(file, section, name string, v Value) (Result, error) {
	d := Open(p.text(file))
	if err := d.Declare(section, name, v); err != nil {
		return Result{}, err
	}
	return p.unlessBadName(Result{Edits: []Edit{d.Edit()}, Notes: d.Notes()})
}

// AddYarnNode adds a node without lines at the end of a Yarn file, which may be a new one.
func (p *Project) AddYarnNode(file, title string) (Result, error) {
	text := "title: " + title + "\n---\n===\n"
	if parsed := yarn.Parse(file, []byte(text)); len(parsed.Problems) > 0 || len(parsed.Nodes) != 1 || parsed.Nodes[0].Title.Text != title {
		return Result{}, fmt.Errorf("%q cannot be a title: use letters, digits and _, and start with no digit", title)
	}
	old := p.text(file)
	if strings.Contains(strings.ReplaceAll(old.Text, "\r", ""), "===\n\n") && !isSpaces(old.Slice(old.Line(old.LineCount()-1))) {
		text = "\n" + text // its nodes are set apart
	}
	if old.Line(old.LineCount()).Start < len(old.Text) {
		text = "\n" + text
	}
	e, err := New(old, Insert(len(old.Text), strings.ReplaceAll(text, "\n", lineEnding(old))))
	if err != nil {
		return Result{}, err
	}
	return p.unlessBadName(Result{Edits: []Edit{e}})
}

func (p *Project) unlessBadName(r Result) (Result, error) {
	if !script.IsScript(r.Edits[0].File.Name) {
		return Result{}, fmt.Errorf("a project would not read a file called %s", r.Edits[0].File.Name)
	}
	for _, problem := range p.NewErrors(p.After(r)) {
		if problem.Code == flow.CodeDuplicateName || problem.Code == flow.CodeBadName {
			return Result{}, fmt.Errorf("%v: %s", problem.Pos, problem.Message)
		}
	}
	return r, nil
}

// Delete deletes what declares a name: a script, a Yarn node, a state, a graph's node with its wires, a variable and so
// on. Its notes tell where the name is still used.
func (p *Project) Delete(name symbol.Name) (result Result, err error) {
	definitions := p.Index.Of(name, symbol.Define)
	if len(definitions) == 0 || !p.inScriptFile(definitions[0]) {
		return Result{}, fmt.Errorf("no script file declares the %s %s", name.Kind, name.Text)
	}
	deleted := map[string][]source.Span{}
	for _, file := range p.Files {
		var e Edit
		if syntax := p.yarnFile(file.Name); syntax != nil {
			e, err = deleteInYarn(syntax, name)
		} else if slices.ContainsFunc(definitions, func(use *index.Use) bool { return use.Pos.File == file.Name }) {
			d := Open(file.File)
			err = d.deleteDefinitions(definitions)
			e, result.Notes = d.Edit(), append(result.Notes, d.Notes()...)
		}
		if err != nil {
			return Result{}, err
		}
		if len(e.Changes) > 0 {
			result.add(e)
		}
		for _, c := range e.Changes {
			deleted[file.Name] = append(deleted[file.Name], c.Span)
		}
	}
	if len(result.Edits) == 0 {
		return Result{}, fmt.Errorf("%v: the %s %s has no declaration of its own to delete", definitions[0].Pos, name.Kind, name.Text)
	}
	for _, use := range p.Index.Of(name) {
		isGone := slices.ContainsFunc(deleted[use.Pos.File], func(s source.Span) bool { return s.Start <= use.Span.End && use.Span.Start < s.End })
		if !isGone && use.Access != symbol.Define {
			result.Notes = append(result.Notes, Note{use.Pos, fmt.Sprintf("the %s %s is still %s here", name.Kind, name.Text, use.Access)})
		}
	}
	return result, nil
}

// deleteDefinitions deletes those of some definitions that are in this file, from the last one up so that paths hold.
func (d *Document) deleteDefinitions(definitions []*index.Use) error {
	original, last := d.now, -1
	for _, use := range slices.Backward(definitions) {
		p := original.placeAt(use.Span.Start)
		if use.Pos.File != original.Name || p == nil || use.Span.Start == last {
			continue
		}
		last = use.Span.Start
		var err error
		switch at := p.path(); {
		case use.Kind == symbol.Node:
			err = d.DeleteNode(at.Parent().Parent(), use.Text)
		case use.Kind == symbol.Trigger && !p.parent.isItem():
			err = d.Delete(at.Parent().Item(0))
		case use.Kind == symbol.Trigger:
			err = d.Delete(at.Parent())
		case use.Kind == symbol.EnumMember && !p.isItem():
			err = d.Delete(at.Item(0))
		default:
			err = d.Delete(at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// deleteInYarn deletes the nodes with a title, or the statements that declare a name, with the comments right above.
func deleteInYarn(file *yarn.File, name symbol.Name) (Edit, error) {
	goes := make([]bool, file.LineCount()+2) // by line
	text := func(number int) string { return strings.TrimSpace(file.Slice(file.Line(number))) }
	mark := func(kind symbol.Kind, owner string, word yarn.Word, extent yarn.Span) {
		if name != (symbol.Name{Kind: kind, Owner: owner, Text: word.Text}) {
			return
		}
		first, last := int(extent.Start.Line), int(extent.End.Line)
		for first > 1 && strings.HasPrefix(text(first-1), "//") {
			first--
		}
		for kind == symbol.Script && last+1 < file.LineCount() && text(last+1) == "" {
			last++
		}
		for kind == symbol.Script && last+1 >= file.LineCount() && first > 1 && text(first-1) == "" {
			first--
		}
		for number := first; number <= last; number++ {
			goes[number] = true
		}
	}
	for _, node := range file.Nodes {
		mark(symbol.Script, "", node.Title, node.Span)
		yarn.Walk(node.Body, func(statement yarn.Statement) {
			switch s := statement.(type) {
			case *yarn.Declare:
				mark(symbol.Variable, "", s.Variable, s.Span)
			case *yarn.Enum:
				mark(symbol.Enum, "", s.Name, s.Span)
				for _, c := range s.Cases {
					mark(symbol.EnumMember, s.Name.Text, c.Name, c.Span)
				}
			}
		})
	}
	var changes []Change
	for first := 1; first < len(goes); first++ {
		if goes[first] && !goes[first-1] {
			changes = append(changes, deleteLines(file.File, first, first+slices.Index(goes[first:], false)-1))
		}
	}
	return New(file.File, changes...)
}
