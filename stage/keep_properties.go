package stage

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/save"
)

// propertyValue is a registered property of one entity. What a track leaves there is part of the story, so it is saved.
type propertyValue struct {
	entity flow.EntityID
	flow.Arg
}

func (s *Base) appendProperties(values []propertyValue) []propertyValue {
	s.applyToAttached()
	for _, property := range s.parts.Game.Sequencer.Properties.List {
		for entity := range s.engine.Entities.All() {
			if value := property.Get(entity.ID); value.Type() != flow.TypeNone {
				values = append(values, propertyValue{entity.ID, flow.Arg{Name: property.Name, Value: value}})
			}
		}
	}
	return values
}

// applyProperties keeps, as unapplied, those of the entities that the game has yet to attach.
func (s *Base) applyProperties(values []propertyValue) {
	s.unapplied = nil
	for _, v := range values {
		if s.host.Present(v.entity) {
			s.applyProperty(v.entity, v.Arg)
			continue
		}
		if s.unapplied == nil {
			s.unapplied = map[flow.EntityID][]flow.Arg{}
		}
		s.unapplied[v.entity] = append(s.unapplied[v.entity], v.Arg)
	}
}

func (s *Base) applyProperty(entity flow.EntityID, saved flow.Arg) {
	property := s.parts.Game.Sequencer.Properties.Find(saved.Name)
	if property == nil {
		return
	}
	if now := property.Get(entity); now != saved.Value && now.Type() == saved.Value.Type() {
		property.Set(entity, saved.Value)
	}
}

// applyToAttached gives the entities that were missing their properties, once they are there.
func (s *Base) applyToAttached() {
	var due []flow.EntityID
	for entity := range s.unapplied {
		if !s.host.IsMissing(entity) {
			due = append(due, entity)
		}
	}
	slices.Sort(due)
	for _, entity := range due {
		saved := s.unapplied[entity]
		delete(s.unapplied, entity)
		for _, value := range saved {
			s.applyProperty(entity, value)
		}
	}
}

// unappliedProperty returns where a missing entity's property is kept, or nil.
func (s *Base) unappliedProperty(entity flow.EntityID, name string) *flow.Value {
	saved := s.unapplied[entity]
	for i := range saved {
		if saved[i].Name == name {
			return &saved[i].Value
		}
	}
	return nil
}

// settleProperties is for the start of a tick.
func (s *Base) settleProperties() {
	s.sequencer().ReviewDetail()
	if len(s.unapplied) > 0 {
		s.applyToAttached()
	}
}

func savedProperties(values []propertyValue) (saved []save.Property) {
	for _, v := range values {
		saved = append(saved, save.Property{Entity: core.Serial(v.entity), Name: v.Name, Value: save.ValueOf(v.Value)})
	}
	slices.SortFunc(saved, func(a, b save.Property) int {
		return cmp.Or(cmp.Compare(a.Entity, b.Entity), cmp.Compare(a.Name, b.Name))
	})
	return saved
}

func propertiesOf(image *save.Image, ids save.IDs) (values []propertyValue) {
	for _, p := range image.Properties {
		values = append(values, propertyValue{ids.Of(p.Entity), flow.Arg{Name: p.Name, Value: ids.Value(p.Value)}})
	}
	return values
}
