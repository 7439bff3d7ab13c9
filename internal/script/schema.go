package script

// Schema is a JSON Schema of draft 7, the newest that all common editors understand.
type Schema struct {
	Draft                string             `json:"$schema,omitempty"`
	Ref                  string             `json:"$ref,omitempty"`
	Title                string             `json:"title,omitempty"`
	Description          string             `json:"description,omitempty"`
	Type                 []string           `json:"type,omitempty"`
	Enum                 []any              `json:"enum,omitempty"`
	Pattern              string             `json:"pattern,omitempty"`
	Above                *int               `json:"exclusiveMinimum,omitempty"`
	Items                *Schema            `json:"items,omitempty"`
	MinItems             int                `json:"minItems,omitempty"`
	MaxItems             int                `json:"maxItems,omitempty"`
	Properties           map[string]*Schema `json:"properties,omitempty"`
	PatternProperties    map[string]*Schema `json:"patternProperties,omitempty"`
	AdditionalProperties any                `json:"additionalProperties,omitempty"` // false, or a *Schema
	Required             []string           `json:"required,omitempty"`
	AllOf                []*Schema          `json:"allOf,omitempty"`
	AnyOf                []*Schema          `json:"anyOf,omitempty"`
	Not                  *Schema            `json:"not,omitempty"`
	If                   *Schema            `json:"if,omitempty"`
	Then                 *Schema            `json:"then,omitempty"`
	Else                 *Schema            `json:"else,omitempty"`
	Definitions          map[string]*Schema `json:"definitions,omitempty"`
}

// SchemaOf describes script files. Given a project, it allows just the actions and kinds of track that it
// declares, each with its fields. Given nil, it allows any.
func SchemaOf(project *Project) *Schema {
	s := &schemer{project: project, definitions: map[string]*Schema{}}
	root := plans().project.object(s)
	root.Draft, root.Title = "http://json-schema.org/draft-07/schema#", "Stagecraft script"
	root.Type = []string{"object", "null"}
	root.PatternProperties = map[string]*Schema{`^(\$schema$|x-)`: {}}
	root.Definitions = s.definitions
	return root
}

// schemer builds one schema, and keeps the definitions that its parts share.
type schemer struct {
	project     *Project
	definitions map[string]*Schema
	inScenario  bool
}

// define returns a reference to what describe returns, which may itself use that reference.
func (s *schemer) define(name string, describe func() *Schema) *Schema {
	if s.inScenario {
		name += "InScenario"
	}
	if _, ok := s.definitions[name]; !ok {
		s.definitions[name] = nil
		s.definitions[name] = describe()
	}
	return s.share(name, s.definitions[name])
}

// share returns a reference to a schema that many places use.
func (s *schemer) share(name string, schema *Schema) *Schema {
	s.definitions[name] = schema
	return &Schema{Ref: "#/definitions/" + name}
}

func ofType(types ...string) *Schema { return &Schema{Type: types} }

func anyOf(choices ...*Schema) *Schema { return &Schema{AnyOf: choices} }

// byType picks by the value's type, so that an editor complains about the form that was meant and no other.
func byType(typ string, then, otherwise *Schema) *Schema {
	return &Schema{If: ofType(typ), Then: then, Else: otherwise}
}

// hasAny matches a mapping that has at least one of the keys.
func hasAny(keys []string) *Schema {
	schema := &Schema{}
	for _, key := range keys {
		schema.AnyOf = append(schema.AnyOf, &Schema{Required: []string{key}})
	}
	return schema
}

func described(doc string, schema *Schema) *Schema {
	return &Schema{Description: doc, AllOf: []*Schema{schema}}
}

func (spec *record) schema(s *schemer) *Schema {
	if spec.scenario {
		s.inScenario = true
		defer func() { s.inScenario = false }()
	}
	if spec.whole != nil {
		return spec.inline(s)
	}
	return s.define(spec.title, func() *Schema { return spec.inline(s) })
}

// inline describes a spec in all the ways in which it may be written.
func (spec *record) inline(s *schemer) *Schema {
	switch {
	case spec.whole != nil && spec.whole.required:
		return spec.whole.form.schema(s)
	case spec.whole != nil:
		nothing := []any{nil, struct{}{}}
		if spec.whole.bare {
			nothing = append(nothing, true)
		}
		return anyOf(spec.whole.form.schema(s), &Schema{Enum: nothing})
	case len(spec.short) > 0:
		return byType("object", spec.object(s), spec.short[0].form.schema(s))
	}
	object := spec.object(s)
	if len(object.Required) == 0 {
		object.Type = append(object.Type, "null")
	}
	return object
}

// object describes a spec that is written as a mapping.
func (spec *record) object(s *schemer) *Schema {
	object := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, AdditionalProperties: false}
	for _, f := range spec.fields {
		object.Properties[f.key] = f.form.schema(s)
	}
	object.Required = spec.keys(func(f *field) bool { return f.required })
	object.AnyOf = hasAny(spec.keys(func(f *field) bool { return f.either })).AnyOf
	if spec.rest != nil {
		object.AdditionalProperties = exprForm{}.schema(s)
	}
	return object
}

func (f listForm) schema(s *schemer) *Schema {
	item := f.item.schema(s)
	one := &Schema{If: s.share("nothing", &Schema{Enum: []any{nil, struct{}{}}}), Else: item}
	if f.one {
		return one
	}
	return byType("array", &Schema{Items: item}, one)
}

func (f namedForm) schema(s *schemer) *Schema {
	item := f.spec.schema(s)
	named := &Schema{Type: []string{"object", "null"}, AdditionalProperties: item}
	if f.many {
		named.AdditionalProperties = byType("array", &Schema{Items: item}, item)
	}
	if f.single != "" {
		return byType("object", named, item)
	}
	return named
}

func (f pointerForm) schema(s *schemer) *Schema { return f.to.schema(s) }

func (conditionsForm) schema(s *schemer) *Schema { return exprForm{}.schema(s) }

func (wiresForm) schema(*schemer) *Schema {
	return &Schema{Type: []string{"array", "string", "null"}, Items: &Schema{Type: []string{"string"}, Pattern: `\S\s*->\s*\S`}}
}

func (textForm) schema(s *schemer) *Schema {
	return s.share("text", ofType("string", "number", "boolean"))
}

func (exprForm) schema(s *schemer) *Schema {
	return s.share("expression", ofType("string", "number", "boolean", "array"))
}

func (valueForm) schema(s *schemer) *Schema {
	return byType("array", &Schema{Items: byType("array", vecForm{}.schema(s), textForm{}.schema(s))}, textForm{}.schema(s))
}

func (boolForm) schema(s *schemer) *Schema {
	return s.share("switch", anyOf(ofType("boolean"), &Schema{Type: []string{"string"}, Pattern: "^(yes|no|on|off)$"}))
}

func (f numberForm) schema(*schemer) *Schema {
	schema := ofType("number")
	if f.whole {
		schema = ofType("integer")
	}
	if f.positive {
		schema.Above = new(int)
	}
	return schema
}

func (f vecForm) schema(s *schemer) *Schema {
	return &Schema{Type: []string{"array"}, Items: f.part.schema(s), MinItems: 2, MaxItems: 2}
}

func (durationForm) schema(s *schemer) *Schema { return textForm{}.schema(s) }

func (f enumForm) schema(*schemer) *Schema {
	schema := &Schema{}
	for _, word := range f.words() {
		if on, isBool := parseSwitch(word); isBool {
			schema.Enum = append(schema.Enum, on)
		} else {
			schema.Enum = append(schema.Enum, word)
		}
	}
	return schema
}
