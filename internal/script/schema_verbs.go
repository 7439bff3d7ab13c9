package script

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

func (u *union) schema(s *schemer) *Schema {
	return s.define(u.noun, func() *Schema { return u.oneVerb(s, nil) })
}

// oneVerb describes a mapping with one of the verbs, beside which some more keys may stand.
func (u *union) oneVerb(s *schemer, beside map[string]*Schema) *Schema {
	shapes := u.shapes(s)
	var otherwise *Schema
	if s.project != nil {
		if u.noun == "step" {
			s.addActions(shapes, u)
		} else {
			s.addTrackKinds(shapes, u.fallback)
		}
		otherwise = hasAny(slices.Sorted(maps.Keys(shapes)))
	} else {
		for _, v := range u.variants {
			if v.SharesName {
				shareName(shapes[v.Name], v.Name, u.fallback.inner.inline(s))
			}
		}
		otherwise = u.fallback.outer.object(s)
		otherwise.AdditionalProperties = u.fallback.inner.inline(s)
		maps.Copy(otherwise.Properties, beside)
	}
	for _, shape := range shapes {
		maps.Copy(shape.Properties, beside)
	}
	return choice(shapes, otherwise)
}

// shapes describes each variant as a whole mapping, by its verb.
func (u *union) shapes(s *schemer) map[string]*Schema {
	shapes := map[string]*Schema{}
	for _, v := range u.variants {
		if s.inScenario || !v.ScenarioOnly {
			shapes[v.Name] = v.outer.object(s)
			shapes[v.Name].Properties[v.Name] = described(v.Doc, v.inner.inline(s))
		}
	}
	return shapes
}

func (s *schemer) addActions(shapes map[string]*Schema, steps *union) {
	for _, action := range s.project.Actions {
		fields := &Schema{Type: []string{"object", "null"}, Properties: map[string]*Schema{}, AdditionalProperties: false}
		s.addFields(fields, action.Fields)
		doc := "An action of the game's."
		if action.Waits {
			doc += " It may wait."
		}
		if action.Result != flow.TypeNone {
			doc += " Its result is of type " + action.Result.String() + "."
		}
		if shapes[action.Name] == nil {
			shapes[action.Name] = steps.fallback.outer.object(s)
			shapes[action.Name].Properties[action.Name] = described(doc, fields)
		} else if verb := steps.byKey[action.Name]; verb != nil && verb.SharesName {
			shareName(shapes[action.Name], action.Name, fields)
		}
	}
}

// shareName lets a verb that takes a name also take what an action of the game's does.
func shareName(shape *Schema, verb string, action *Schema) {
	own := shape.Properties[verb]
	shape.Properties[verb] = described(own.Description, byType("string", own, action))
}

func (s *schemer) addTrackKinds(shapes map[string]*Schema, custom *variant) {
	for _, kind := range s.project.Tracks {
		key := custom.inner.whole.form.(listForm).item.(*record).object(s)
		key.AdditionalProperties = false
		s.addFields(key, kind.Fields)
		if shapes[kind.Name] == nil {
			shapes[kind.Name] = custom.outer.object(s)
			shapes[kind.Name].Properties[kind.Name] = described("A kind of track of the game's.", byType("array", &Schema{Items: key}, key))
		}
	}
}

func (s *schemer) addFields(object *Schema, fields []flow.Field) {
	for _, f := range fields {
		object.Properties[f.Name] = described(f.Type.String(), s.fieldSchema(f.Type))
		if f.Required {
			object.Required = append(object.Required, f.Name)
		}
	}
}

// choice picks one of the shapes by its verb. Trying them all in turn would take time exponential in the nesting.
func choice(shapes map[string]*Schema, otherwise *Schema) *Schema {
	verbs := slices.Sorted(maps.Keys(shapes))
	schema := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, If: hasAny(verbs), Else: otherwise}
	for _, verb := range verbs {
		schema.Properties[verb] = &Schema{Description: shapes[verb].Properties[verb].Description}
		picked := &Schema{Required: []string{verb}}
		owners := slices.DeleteFunc(slices.Clone(verbs), func(other string) bool {
			return other == verb || shapes[other].Properties[verb] == nil
		})
		if len(owners) > 0 {
			picked.Not = hasAny(owners)
		}
		schema.AllOf = append(schema.AllOf, &Schema{If: picked, Then: shapes[verb]})
	}
	return schema
}

func (f stepForm) schema(s *schemer) *Schema {
	return s.define("steps", func() *Schema { return byType("array", &Schema{Items: f.schema(s)}, f.verbs.schema(s)) })
}

func (f nodeForm) schema(s *schemer) *Schema {
	return s.define(f.kinds.noun, func() *Schema {
		// Any node may have `was`, which a step elsewhere may not.
		beside := map[string]*Schema{"was": listForm{item: textForm{}}.schema(s)}
		kinds := f.kinds.shapes(s)
		for _, shape := range kinds {
			maps.Copy(shape.Properties, beside)
		}
		return byType("array", f.step.schema(s), choice(kinds, f.step.verbs.oneVerb(s, beside)))
	})
}
