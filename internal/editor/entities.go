package editor

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Origin says in a sentence where the entity of a template comes from, and whether the editor can place it.
func (s *Session) Origin(t *core.Template, name string) (sentence string, placeable bool) {
	pos := t.Spec.Source.Head()
	inScript := slices.ContainsFunc(s.Project.Files, func(file *script.File) bool { return file.Name == pos.File })
	switch {
	case !t.Declared:
		return fmt.Sprintf("%s was spawned from the prefab %s, so no declaration says where it stands.", name, t.Spec.Name), false
	case pos.File == "":
		return name + " is declared in the game's Go code. Change it there.", false
	case !inScript:
		return fmt.Sprintf("%s comes from a map. Open %s in the map's editor to change it.", name, s.ShortName(pos.File)), false
	case t.Spec.External && t.Spec.At == nil:
		return MadeByGame(name), false
	}
	return fmt.Sprintf("%s is declared in %s:%d.", name, s.ShortName(pos.File), pos.Line), true
}

// MadeByGame is the Origin of an entity that no file places.
func MadeByGame(name string) string {
	return name + " is made by the game's code, which says where it stands."
}

// DeclarationOf returns where a script file declares the entity of a template.
func (s *Session) DeclarationOf(t *core.Template) Declaration {
	pos := t.Spec.Source.Head()
	at, _ := edit.Open(s.File(pos.File)).PathAt(pos)
	return Declaration{Name: t.Spec.Name, File: pos.File, Path: at}
}

// MakeInteractable lets the player use the entity of a template, with a prompt.
func (s *Session) MakeInteractable(t *core.Template, prompt string) (edit.Result, error) {
	entity := s.DeclarationOf(t)
	return s.UnlessMistaken(s.Prepare(entity.File, func(d *edit.Document) error {
		return d.Set(entity.Path.Key("interactable", "prompt"), edit.String(prompt))
	}))
}

// NewEntity is an entity to add to the world.
type NewEntity struct {
	At      flow.Vec
	Prefab  string
	Outline flow.Shape  // the zero Shape for none
	Volume  bool        // the outline is that of a volume, and not of a shape
	Level   *flow.Level // nil for the top of the project
}

func (e NewEntity) value() edit.Value {
	var fields []edit.Value
	if e.Prefab != "" {
		fields = append(fields, edit.Entry("prefab", edit.String(e.Prefab)))
	}
	fields = append(fields, edit.Entry("at", edit.Vec(e.At)))
	switch kind, value := outlineField(e.Outline); {
	case kind == "":
	case e.Volume:
		fields = append(fields, edit.Entry("volume", edit.Map(edit.Entry(kind, value))))
	default:
		fields = append(fields, edit.Entry("shape", edit.Map(edit.Entry(kind, value))))
	}
	return edit.Map(fields...)
}

// AddEntity declares an entity.
func (s *Session) AddEntity(name string, entity NewEntity) (edit.Result, error) {
	// This checks the name for a level too, where it would otherwise hide an entity of the top.
	result, err := s.declare(Entities, name, entity.value())
	if err != nil || entity.Level == nil {
		return result, err
	}
	pos := entity.Level.Source.Head()
	return s.UnlessMistaken(s.Prepare(pos.File, func(d *edit.Document) error {
		level, _ := d.PathAt(pos)
		if isWritten(d, level.Key("entities")) {
			return d.Insert(level.Key("entities", name), entity.value())
		}
		// Parsed text keeps its lines, where a level's short form would otherwise grow into one long line.
		entities, err := edit.Parse(edit.Map(edit.Entry(name, entity.value())).YAML())
		if err != nil {
			return err
		}
		return d.SetField(level, reflect.TypeFor[flow.Level](), "entities", entities)
	}))
}

// AddTrigger declares a trigger that plays a sequence when the player enters an entity's volume, or else uses the entity.
func (s *Session) AddTrigger(entity *flow.Entity, sequence string) (id string, result edit.Result, err error) {
	if entity.Volume != nil {
		return s.addTrigger("area_enter", "volume", entity.Name, sequence)
	}
	return s.addTrigger("interact", "interactable", entity.Name, sequence)
}

// AddEventTrigger declares a trigger that plays a sequence when an event comes.
func (s *Session) AddEventTrigger(event, sequence string) (id string, result edit.Result, err error) {
	return s.addTrigger("gameplay_event", "event", event, sequence)
}

func (s *Session) addTrigger(kind, field, subject, sequence string) (id string, result edit.Result, err error) {
	declared := s.Declarations(Triggers)
	id = freeName(sequence, func(id string) bool {
		return slices.ContainsFunc(declared, func(d Declaration) bool { return d.Name == id })
	})
	result, err = s.declare(Triggers, id, edit.Map(
		edit.Entry("kind", edit.String(kind)), edit.Entry(field, edit.String(subject)), edit.Entry("sequence", edit.String(sequence)),
	))
	return id, result, err
}

func isWritten(d *edit.Document, at edit.Path) bool {
	_, err := d.Node(at)
	return err == nil
}
