package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Name is an entity's name that a script mentions, or that the project declares.
type Name struct {
	Text     string
	Topic    Topic
	Template *Template // set if the project declares it

	homes  map[int32]*Template // by level, if several declare it
	bearer flow.EntityID       // a cache, good for one stamp
	stamp  uint64
}

// Name returns the name with that text, which it adds if it is new.
func (p *Program) Name(text string) *Name {
	name := p.Names.Find(text)
	if name == nil {
		name = &Name{Text: text, Topic: p.NewTopic()}
		p.Names.Add(text, name)
	}
	return name
}

// Named returns the entity that bears a name, or 0.
func (e *Engine) Named(name string) flow.EntityID { return e.names[name] }

// EntityWithName returns the entity that a name, known at load, means to the current script.
func (e *Engine) EntityWithName(name *Name) flow.EntityID {
	if name.homes != nil {
		return e.NamedIn(e.RunOf(e.Current).Level, name.Text)
	}
	if name.stamp != e.nameStamp {
		name.bearer, name.stamp = e.names[name.Text], e.nameStamp
	}
	return name.bearer
}

// bear makes an entity the one that its name finds. An earlier bearer still tells that name.
func (e *Engine) bear(entity *Entity) {
	if earlier := e.Entity(e.names[entity.Name]); earlier != nil {
		earlier.Flags &^= EntityOwnsName
	}
	entity.Flags |= EntityOwnsName
	e.names[entity.Name] = entity.ID
	e.bearerChanged(entity.Name)
}

func (e *Engine) bearerChanged(text string) {
	e.stampNames()
	e.Changed(TopicNames, 0)
	if name := e.Program.Names.Find(text); name != nil {
		e.wakeList(topicList(name.Topic), TopicEntity)
	}
}

func (e *Engine) stampNames() {
	e.nameStamps++
	e.nameStamp = e.nameStamps
}

func (e *Engine) indexNames() {
	clear(e.names)
	clear(e.placed)
	for entity := range e.Entities.All() {
		if entity.Flags&EntityOwnsName != 0 {
			e.names[entity.Name] = entity.ID
		}
		if e.TemplateOf(entity).Declared {
			*dense.At(&e.placed, entity.Template) = max(e.placedAs(e.TemplateOf(entity)), entity.ID)
		}
	}
	e.stampNames()
	for _, name := range e.Program.Names.List {
		name.stamp = 0
	}
}
