package core

import "github.com/stagecraft/stagecraft/flow"

// IfSet evaluates an expression, and reports whether all that it read was set, in place of that fault.
func (e *Engine) IfSet(read func(*Engine) flow.Value) (value flow.Value, set bool) {
	if e.Faulted() {
		return value, false
	}
	value, missing := e.OrMissing(read)
	return value, missing == ""
}

// OrMissing evaluates an expression, unless there is a fault. If that reads what is not set, it returns the message
// for Missing in place of that fault.
func (e *Engine) OrMissing(read func(*Engine) flow.Value) (value flow.Value, missing string) {
	if e.Faulted() {
		return value, ""
	}
	if value = read(e); e.fault.code == flow.CodeMissingVariable {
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

// Full reports, as a fault, whether there is no room for another entity or run.
func (e *Engine) Full() bool {
	if e.Entities.Len() >= MaxRecords || e.Runs.Len() >= MaxRecords {
		e.Faultf(flow.CodeTooLarge, "there are already %d entities or runs", MaxRecords)
	}
	return e.Faulted()
}

// TooManyEntities is Full for a script that spawns a prefab at a place. Entities that breed do so over many ticks, by waits,
// events or other prefabs, so no one cause ever comes to a limit. What gives them all away is their number.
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

// despawnUnstarted removes the entities of a template whose scripts have yet to start, or those would fill the room that
// their parents leave, in every tick.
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
