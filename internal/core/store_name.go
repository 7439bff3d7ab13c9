package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Name is an entity's name that a script mentions, or that the project declares.
type Name struct {
	Text     string
	Topic    Topic
	Template *Template // set if the project declares it

	byLevel map[int32]*Template // its declarations, if several levels have one
	owner   flow.EntityID       // cached, and good while stamp is the State's nameStamp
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

// Named returns the entity that a name finds, or 0.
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

// placedAs returns the entity that was made from a declared template, or 0 if there is none now.
func (st *store) placedAs(t *Template) flow.EntityID { return *dense.At(&st.placed, t.Index) }

// stampNames notes that a name may find another entity, so that cached lookups are made again.
func (st *store) stampNames() {
	st.nameStamps++
	st.nameStamp = st.nameStamps
}

// indexNames rebuilds the caches of names and of declared entities from the State.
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

// A list of entities is declared as a list of their names.
var listOfEntities, listOfNames = flow.ListOf(flow.TypeEntity), flow.ListOf(flow.TypeText)

// NamesEntities reports whether a declared value of the type gives an entity, or a list of them, by name.
func NamesEntities(typ flow.Type, declared flow.Value) bool {
	return typ == flow.TypeEntity && declared.Type() == flow.TypeText || typ == listOfEntities && declared.Type() == listOfNames
}

// relinked returns a list of entities in which each empty place is filled by what its declared name means by now.
// A list whose length a script has changed stays as it is.
func (st *store) relinked(level int32, list, names flow.Value) flow.Value {
	if list.Len() == 0 || list.Len() != names.Len() {
		return list
	}
	items := slices.Collect(list.Items())
	for i, item := range items {
		if item.Entity() == 0 {
			items[i] = flow.Ref(st.NamedIn(level, names.Index(i).Text()))
		}
	}
	return flow.List(flow.TypeEntity, items...)
}

// Resolve turns a declared value into one of the type: a name becomes what it means in the level, or unset.
// In a list, a name that finds nothing keeps its place, as no entity.
func (st *store) Resolve(level int32, typ flow.Type, declared flow.Value) flow.Value {
	if !NamesEntities(typ, declared) {
		return declared
	}
	if typ.IsList() {
		return MapItems(declared, flow.TypeEntity, func(name flow.Value) flow.Value { return flow.Ref(st.NamedIn(level, name.Text())) })
	}
	if id := st.NamedIn(level, declared.Text()); id != 0 {
		return flow.Ref(id)
	}
	return flow.Value{}
}
