package editor

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Attachment is a script's name in a list that starts it: the game's `start`, a level's, or the `scripts` of an entity
// or a prefab.
type Attachment struct {
	// Owner is the name of the entity, prefab or level, or "" for the game.
	Owner string
	file  *source.File
	path  edit.Path
}

// Attachments returns the lists in script files that start a script, in the order written.
func (s *Session) Attachments(name string) (attachments []Attachment) {
	documents := map[string]*edit.Document{}
	for _, use := range s.Project.Index.Of(ScriptName(name), symbol.Start) {
		file := use.Pos.File
		if use.Script() != "" || use.InScenario || use.Span.End == use.Span.Start || script.IsYarn(file) {
			continue
		}
		if documents[file] == nil {
			documents[file] = edit.Open(s.File(file))
		}
		d := documents[file]
		at, _ := d.PathAt(use.Pos)
		list, _ := at.InList()
		if key := keyAt(d, list); key != "start" && key != "scripts" {
			continue
		}
		attachment := Attachment{keyAt(d, list.Parent()), s.File(file), at}
		if !slices.ContainsFunc(attachments, func(a Attachment) bool { return a.file.Name == file && a.path.String() == at.String() }) {
			attachments = append(attachments, attachment)
		}
	}
	return attachments
}

// keyAt returns the key under which a value stands, or "".
func keyAt(d *edit.Document, at edit.Path) string {
	if node, err := d.Node(at); err == nil && node.Key != nil {
		return node.Key.Text
	}
	return ""
}

// deleteItem deletes an item of a list, and the list too if it has no other.
func deleteItem(d *edit.Document, item edit.Path) error {
	list, _ := item.InList()
	if (StepList{Path: list}).End(d).Index == 1 {
		return d.Delete(list)
	}
	return d.Delete(item)
}

// Detach takes a script's name off some lists, which are in the order written.
func Detach(attachments ...Attachment) (result edit.Result, err error) {
	documents := map[*source.File]*edit.Document{}
	// From the last one up, so that the paths of the others hold.
	for _, a := range slices.Backward(attachments) {
		if documents[a.file] == nil {
			documents[a.file] = edit.Open(a.file)
		}
		if err := deleteItem(documents[a.file], a.path); err != nil {
			return edit.Result{}, err
		}
	}
	for _, d := range documents {
		result = result.Then(edit.Result{Edits: []edit.Edit{d.Edit()}, Notes: d.Notes()})
	}
	return result, nil
}

// Owners returns the entities and then the prefabs that script files declare, on which a script can be put.
func (s *Session) Owners() (owners []symbol.Name) {
	for _, kind := range []symbol.Kind{symbol.Entity, symbol.Prefab} {
		for _, text := range s.Project.Index.Names(kind, "") {
			name := symbol.Name{Kind: kind, Text: text}
			if _, err := s.definition(name); err == nil {
				owners = append(owners, name)
			}
		}
	}
	return owners
}

// Attach adds a script to the `scripts` of an entity or a prefab.
func (s *Session) Attach(name string, owner symbol.Name) (edit.Result, error) {
	defined, err := s.definition(owner)
	if err != nil {
		return edit.Result{}, err
	}
	return s.Prepare(defined.Pos.File, func(d *edit.Document) error {
		at, _ := d.PathAt(defined.Pos)
		return d.Insert(at.Key("scripts").End(), edit.String(name))
	})
}

// AttachToNew declares an entity that runs a script.
func (s *Session) AttachToNew(name, entity string) (edit.Result, error) {
	return s.Project.Declare(s.FileBeside(name), "entities", entity, edit.Map(edit.Entry("scripts", edit.List(edit.String(name)))))
}

// StartWithGame adds a script to the game's `start`.
func (s *Session) StartWithGame(name string) (edit.Result, error) {
	file, at := s.FileBeside(name), edit.At("start")
	if linked := s.Project.Index.Linked; linked != nil {
		for _, start := range linked.Project.Start {
			if pos := start.Source.Head(); pos.File != "" {
				file = pos.File
				at, _ = edit.Open(s.File(file)).PathAt(pos)
			}
		}
	}
	return s.Prepare(file, func(d *edit.Document) error { return d.Insert(at.End(), edit.String(name)) })
}

// FileBeside returns the file for a declaration that goes with a script: its own if that is YAML or JSON, or else the
// first that is, or else a new one.
func (s *Session) FileBeside(name string) string {
	if defined, err := s.definition(ScriptName(name)); err == nil && !script.IsYarn(defined.Pos.File) {
		return defined.Pos.File
	}
	return append(s.FilesFor(ScriptKinds[0]), s.FileCalled("game.yaml"))[0]
}
