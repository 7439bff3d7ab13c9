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

	byLevel map[int32]*Template // by level, if several declare it
	owner   flow.EntityID       // a cache, good for one stamp
	stamp   uint64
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
func (st *store) Named(name string) flow.EntityID { return st.names[name] }

// EntityWithName returns the entity that a name, known at load, means to the current script.
func (st *store) EntityWithName(name *Name) flow.EntityID {
	if name.byLevel != nil {
		return st.NamedIn(st.RunOf(st.Current).Level, name.Text)
	}
	if name.stamp != st.nameStamp {
		name.owner, name.stamp = st.names[name.Text], st.nameStamp
	}
	return name.owner
}

// NamedIn returns the entity that a name means in a level, or 0.
func (st *store) NamedIn(level int32, text string) flow.EntityID {
	owner := st.names[text]
	if name := st.Program.Names.Find(text); name != nil && name.byLevel[level] != nil {
		// One that a script or the game has given the name since goes before all that are declared.
		if owner == 0 || st.TemplateOf(st.Entity(owner)).Declared {
			return st.placedAs(name.byLevel[level])
		}
	}
	return owner
}

// sharedName returns an entity's name if several levels declare it.
func (st *store) sharedName(entity *Entity) *Name {
	if name := st.Program.Names.Find(entity.Name); name != nil && name.byLevel != nil {
		return name
	}
	return nil
}

func (st *store) placedAs(t *Template) flow.EntityID { return *dense.At(&st.placed, t.Index) }

func (st *store) stampNames() {
	st.nameStamps++
	st.nameStamp = st.nameStamps
}

func (st *store) indexNames() {
	clear(st.names)
	clear(st.placed)
	for entity := range st.Entities.All() {
		if entity.Flags&EntityOwnsName != 0 {
			st.names[entity.Name] = entity.ID
		}
		if st.TemplateOf(entity).Declared {
			*dense.At(&st.placed, entity.Template) = max(st.placedAs(st.TemplateOf(entity)), entity.ID)
		}
	}
	st.stampNames()
	for _, name := range st.Program.Names.List {
		name.stamp = 0
	}
}

// Resolve turns a declared value into one of the type: a name becomes what it means in the level, or unset.
func (st *store) Resolve(level int32, typ flow.Type, declared flow.Value) flow.Value {
	if typ != flow.TypeEntity || declared.Type() != flow.TypeText {
		return declared
	}
	if id := st.NamedIn(level, declared.Text()); id != 0 {
		return flow.Ref(id)
	}
	return flow.Value{}
}
