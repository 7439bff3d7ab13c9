package core

import "github.com/stagecraft/stagecraft/flow"

// IfSet evaluates an expression. If that reads a variable that is not set, it returns false rather than leaving a
// fault.
func (e *Engine) IfSet(read func(*Engine) flow.Value) (value flow.Value, set bool) {
	if e.Faulted() {
		return value, false
	}
	value, missing := e.OrMissing(read)
	return value, missing == ""
}

// OrMissing is IfSet, but returns the message of the missing variable, which the caller may pass to Missing later.
func (e *Engine) OrMissing(read func(*Engine) flow.Value) (value flow.Value, missing string) {
	if e.Faulted() {
		return value, ""
	}
	value = read(e)
	if e.fault.code == flow.CodeMissingVariable {
		missing, e.fault = e.fault.message, fault{}
		return flow.Value{}, missing
	}
	return value, ""
}

// RequireEntity is Entity for a step that cannot do without it: if it has gone, that is a fault.
func (e *Engine) RequireEntity(id flow.EntityID) *Entity {
	entity := e.Entity(id)
	if entity == nil && id == 0 {
		e.Faultf(flow.CodeBadValue, "there is no such entity: it has been removed, its level is not loaded, or the game has not attached it")
	} else if entity == nil {
		e.Faultf(flow.CodeBadValue, "the entity has been removed")
	}
	return entity
}

// Full reports whether there is no room for another entity or run, and records that as a fault.
func (e *Engine) Full() bool {
	if e.Entities.Len() >= MaxRecords || e.Runs.Len() >= MaxRecords {
		e.Faultf(flow.CodeTooLarge, "there are already %d entities or runs", MaxRecords)
	}
	return e.Faulted()
}

// TooManyEntities is Full for a script that is about to spawn a prefab at a place. It also limits the entities of that
// one prefab. Entities that spawn each other do so over many ticks, so the limiter never sees one long cause: only
// their number gives them away.
func (e *Engine) TooManyEntities(t *Thread, place *Place, template *Template) bool {
	limit := e.populationLimit()
	if e.Full() || e.Entities.Len() < limit || e.countOfPrefab(template) < limit {
		return e.Faulted()
	}
	if e.Ticking && e.prefabCounts.cut[template] == e.Tick {
		e.FailOnPurpose(t, place, "there are too many of them")
		return true
	}
	if e.Ticking {
		e.prefabCounts.cut[template] = e.Tick
		e.despawnUnstarted(template)
	}
	e.Faultf(flow.CodeEventLimit, "there are already %d of %s, so it was cut: do they spawn each other without end? "+
		"To have more, raise max_event_count to four times their number", limit, template.Spec.Name)
	return true
}

// despawnUnstarted removes the entities of a template whose scripts have yet to start. Otherwise they would spawn more
// in every tick, as soon as there is room.
func (e *Engine) despawnUnstarted(template *Template) {
	for _, id := range e.Spawned {
		if entity := e.Entity(id); entity != nil && entity.Template == template.Index && entity.Flags&EntityUnstarted != 0 {
			e.Despawn(entity)
		}
	}
}

// Format returns a value as ${...} shows it.
func (e *Engine) Format(value flow.Value) string {
	if value.Type() == flow.TypeEntity {
		return e.Label(value.Entity())
	}
	if value.Type() == listOfEntities {
		value = MapItems(value, flow.TypeText, func(item flow.Value) flow.Value { return flow.Text(e.Label(item.Entity())) })
	}
	return value.String()
}
