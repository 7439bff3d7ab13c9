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
	s.applyProperties(s.unapplied)
	values = append(values, s.unapplied...)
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
	s.unapplied = s.unapplied[:0]
	for _, v := range values {
		property := s.parts.Game.Sequencer.Properties.Find(v.Name)
		if !s.host.Present(v.entity) {
			s.unapplied = append(s.unapplied, v)
		} else if property != nil {
			if now := property.Get(v.entity); now != v.Value && now.Type() == v.Value.Type() {
				property.Set(v.entity, v.Value)
			}
		}
	}
}

// settleProperties is for the start of a tick, by which the game has attached all that it will.
func (s *Base) settleProperties() {
	s.sequencer().ReviewDetail()
	if len(s.unapplied) > 0 {
		s.applyProperties(s.unapplied)
		s.unapplied = s.unapplied[:0]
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
