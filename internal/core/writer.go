package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// writer makes the changes that a script can wait for: to variables, tags, names, entities and their contacts. Each
// of its methods also tells the dispatcher what has changed, so a waiting condition never has to poll.
//
// It keeps nothing of its own. Writing to the store directly is right only for what no condition can read.
type writer struct {
	*store
	gateway    *gateway
	dispatcher *dispatcher

	lastSetApart int32 // see SetIndicesApart
}

// Store sets a variable that is not an entity's, and wakes the conditions that wait on it.
func (w *writer) Store(t *Thread, v *Variable, value flow.Value) {
	slot := w.Slot(t, v)
	if v.Topic != 0 && *slot != value {
		owner := flow.EntityID(0)
		if v.Home != InGlobals {
			owner = w.Runs.At(t.Run).Self
		}
		w.dispatcher.Changed(v.Topic, owner)
	}
	*slot = value
}

// SetEntityVar sets an entity's variable, and wakes the conditions that wait on it.
func (w *writer) SetEntityVar(entity *Entity, v *Variable, value flow.Value) {
	edge := w.Vars.Find(Index(entity.ID), v.Slot)
	if edge == 0 {
		edge = w.Vars.Add(Index(entity.ID), v.Slot, w.Slots.Alloc(1))
	}
	slot := &w.Slots.Values[w.Vars.At(edge).N]
	if v.Topic != 0 && *slot != value {
		w.dispatcher.Changed(v.Topic, entity.ID)
	}
	*slot = value
}

// NewEntity records an entity with its template's tags and variables. Its scripts start in the next tick.
// The caller tells the World, if that is to make it.
func (w *writer) NewEntity(template *Template, name string, level int32) *Entity {
	serial := template.Rank
	if serial == 0 || serial > w.Reserved || w.Tick > 0 || w.Named(name) != 0 {
		w.EntitySerial++
		serial = w.EntitySerial
	}
	entity := w.addEntity(serial, Entity{Name: name, Template: template.Index, Level: level})
	if len(template.Scripts) > 0 {
		entity.Flags |= EntityUnstarted
	}
	if template.Disabled() {
		entity.Flags |= EntityDisabled
	}
	for _, tag := range template.Tags {
		w.addTag(entity, tag)
	}
	for _, preset := range template.Vars {
		if value := w.Resolve(level, preset.Variable.Type, preset.Value); value.Type() != flow.TypeNone {
			w.SetEntityVar(entity, preset.Variable, value)
		}
	}
	w.setPlaced(entity, entity.ID)
	if name != "" {
		w.claimName(entity)
	}
	w.Spawned = append(w.Spawned, entity.ID)
	return entity
}

// linkReferences sets an entity's variables that name entities which were made after it.
func (w *writer) linkReferences(entity *Entity) {
	for _, preset := range w.TemplateOf(entity).Vars {
		if preset.Variable.Type == listOfEntities && preset.Value.IsSet() {
			w.SetEntityVar(entity, preset.Variable, w.relinked(entity.Level, w.EntityVar(entity, preset.Variable), preset.Value))
		}
		if preset.Variable.Type == flow.TypeEntity && w.Vars.Find(Index(entity.ID), preset.Variable.Slot) == 0 {
			if value := w.Resolve(entity.Level, flow.TypeEntity, preset.Value); value.Type() != flow.TypeNone {
				w.SetEntityVar(entity, preset.Variable, value)
			}
		}
	}
}

// Despawn makes an entity go at the start of the next tick.
func (w *writer) Despawn(entity *Entity) {
	if entity.Flags&EntityRemoving == 0 {
		entity.Flags |= EntityRemoving
		w.Removing = append(w.Removing, entity.ID)
		w.dispatcher.Changed(TopicEntity, entity.ID)
	}
}

// SetEnabled switches an entity's volume, interactable and solid shape on or off.
func (w *writer) SetEnabled(entity *Entity, on bool) {
	if (entity.Flags&EntityDisabled == 0) != on {
		entity.Flags ^= EntityDisabled
		w.dispatcher.Changed(TopicEntity, entity.ID)
		w.gateway.World.Refresh(entity.ID)
	}
}

// FreeEntity frees the record of an entity that has no runs, with its tags, variables, contacts and name. It raises no
// event.
func (w *writer) FreeEntity(entity *Entity) {
	index := Index(entity.ID)
	w.dropTags(entity)
	for edge, slot := range w.Vars.From(Left, index) {
		w.Slots.Free(w.Vars.At(edge).N, 1)
		w.Vars.Remove(edge)
		if topic := w.Program.EntityVars.List[slot].Topic; topic != 0 {
			w.dispatcher.Changed(topic, entity.ID)
		}
	}
	w.dispatcher.Changed(TopicEntity, entity.ID)
	w.dispatcher.Changed(TopicInside, entity.ID)
	w.Watches.Clear(Right, entityList(entity.ID))
	w.EachQueue.Clear(Right, index)
	for _, side := range [...]Side{Left, Right} {
		w.Inside.Clear(side, index)
		w.Touching.Clear(side, index)
	}
	if w.placedAs(w.TemplateOf(entity)) == entity.ID {
		w.setPlaced(entity, 0)
	}
	if entity.Flags&EntityOwnsName != 0 {
		delete(w.names, entity.Name)
		w.nameOwnerChanged(entity.Name)
	}
	w.prefabCounts.count(entity, -1)
	if index > w.lastSetApart {
		w.Entities.Free(index, entity)
	} else {
		w.Entities.retire(entity)
	}
}

// SetIndicesApart gives all later entities an index above the one that it returns, which is some way above all that
// have been used. The entities that a copy of a game makes can then stand in that game's world beside its own.
func (w *writer) SetIndicesApart() (last int32) {
	const room = 256 // for what the game itself makes meanwhile
	w.Entities.retireUnused(room)
	w.lastSetApart = w.Entities.Last()
	return w.lastSetApart
}

// claimName makes an entity the one that its name finds. An earlier owner keeps the name as its label.
func (w *writer) claimName(entity *Entity) {
	if earlier := w.Entity(w.names[entity.Name]); earlier != nil {
		earlier.Flags &^= EntityOwnsName
	}
	entity.Flags |= EntityOwnsName
	w.names[entity.Name] = entity.ID
	w.nameOwnerChanged(entity.Name)
}

// nameOwnerChanged wakes the conditions that mention a name, which now finds another entity or none.
func (w *writer) nameOwnerChanged(text string) {
	w.stampNames()
	w.dispatcher.Changed(TopicNames, 0)
	if name := w.Program.Names.Find(text); name != nil {
		w.dispatcher.wakeList(topicList(name.Topic), TopicEntity)
	}
}

// setPlaced records which entity stands for a declared one.
func (w *writer) setPlaced(entity *Entity, id flow.EntityID) {
	if template := w.TemplateOf(entity); template.Declared {
		*dense.At(&w.placed, template.Index) = id
		w.stampNames()
		if name := w.sharedName(entity); name != nil {
			w.nameOwnerChanged(name.Text)
		}
	}
}
