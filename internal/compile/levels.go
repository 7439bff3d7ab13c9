package compile

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// declareLevels makes the templates of all prefabs and entities, and the levels that hold them.
func (c *compiler) declareLevels() {
	program := c.Linked.Program
	templates := c.newTemplates()
	main := program.Levels.List[0]
	c.populate(main, c.Project.Entities, templates)
	for i, t := range main.Entities {
		t.Rank = uint64(i + 1)
	}
	levels := map[*flow.Level]*core.Level{}
	for i := range c.Project.Levels {
		spec := &c.Project.Levels[i]
		if program.Levels.Find(spec.Name) != nil || program.Scripts.Find(spec.Name) != nil {
			c.duplicate("a level or a script", spec.Name, spec.Source.Head(), flow.Pos{})
			expr.NoteRepeated(c.Env, &program.Levels, spec.Name)
			continue
		}
		level := &core.Level{Name: spec.Name, Index: program.Levels.Len(), Objects: spec.Objects}
		level.Forget, level.Remember, level.Bounds = spec.Forget, spec.Remember, spec.Bounds
		c.checkBounds(spec)
		program.Levels.Add(spec.Name, level)
		levels[spec] = level
		c.populate(level, spec.Entities, templates)
	}
	templates.declareVariables()
	c.exposeProperties()
	for _, start := range c.Project.Start {
		c.start(main, start.Names, start.Source)
	}
	for i := range c.Project.Levels {
		if spec := &c.Project.Levels[i]; levels[spec] != nil {
			c.start(levels[spec], spec.Start, spec.Source.At("start"))
		}
	}
}

// checkBounds refuses bounds that hold nothing.
func (c *compiler) checkBounds(spec *flow.Level) {
	b, pos := spec.Bounds, spec.Source.At("bounds").Start()
	switch {
	case b == nil || b.Min.X < b.Max.X && b.Min.Y < b.Max.Y && !insane(b.Min) && !insane(b.Max):
	case b.Map:
		c.Errorf(flow.CodeBadValue, pos, "the map of the level %s has no size; give the bounds as two corners", spec.Name)
	default:
		c.Errorf(flow.CodeBadValue, pos, "the bounds of the level %s need a width and a height, within 1e12", spec.Name)
	}
}

// populate gives a level the templates of its entities, each with the key by which saves know it.
func (c *compiler) populate(level *core.Level, entities []flow.Entity, templates *templates) {
	first := make(map[string]*flow.Source, len(entities))
	level.Entities = make([]*core.Template, 0, len(entities))
	for i := range entities {
		spec := &entities[i]
		if earlier, taken := first[spec.Name]; taken && spec.Name != "" {
			c.duplicate("an entity", spec.Name, spec.Source.Head(), earlier.Head())
			continue
		}
		first[spec.Name] = spec.Source
		key := spec.Name
		// A name that was made up for an object comes and goes with the references to it.
		if key == "" || spec.Object != nil && spec.Object.Name != key {
			key = "#" + cmp.Or(spec.Key, strconv.Itoa(i))
		}
		t := templates.add(spec, level.Name+"/"+key)
		t.Level, t.Declared, level.Entities = level.Index, true, append(level.Entities, t)
		if spec.Name != "" {
			c.Linked.Program.Declare(t)
		}
	}
}

// start gives a level the scripts and the other levels that start with it.
func (c *compiler) start(level *core.Level, names []string, src *flow.Source) {
	program := c.Linked.Program
	for i, name := range names {
		pos := src.Item(i).Start()
		if other := program.Levels.Find(name); other != nil {
			level.Levels = append(level.Levels, other)
		} else if s := program.Scripts.Find(name); s == nil || name == "" {
			c.top.Unknown(pos, "script or level", name, program.Scripts.Names, program.Levels.Names)
		} else if !expr.IsRepeated(c.Env, &program.Scripts, name) {
			level.Scripts = append(level.Scripts, s)
			c.starts = append(c.starts, core.Link{To: s, Pos: pos})
		}
	}
}

// checkEntities checks what needs every script's inputs and every entity's name.
func (c *compiler) checkEntities() {
	program := c.Linked.Program
	for _, start := range c.starts {
		for _, input := range start.To.Inputs {
			if !input.Optional {
				c.Errorf(flow.CodeMissingInput, start.Pos, "%s needs the input %s (%s), which start cannot give", start.To.Name, input.Name, input.Type)
			}
		}
	}
	for _, v := range program.Globals.List {
		c.checkReference(v)
	}
	for _, t := range program.Templates {
		pos := t.Spec.Source.At("scripts").Start()
		for _, preset := range t.Vars {
			for _, name := range namedEntities(preset.Variable.Type, preset.Value) {
				program.NoteReference(t, core.Preset{Variable: preset.Variable, Value: name})
				c.checkDeclared(name.Text(), t.Spec.Source.At("variables", preset.Variable.Name).Start())
			}
		}
		for _, s := range t.Scripts {
			for _, input := range s.Inputs {
				c.inputFromVariable(s, input, pos)
			}
		}
		for s, input := range t.MissingInputs() {
			if t.Declared {
				c.Errorf(flow.CodeMissingInput, pos, "%s needs the input %s (%s); give the entity a variable of that name", s.Name, input.Name, input.Type)
			}
		}
	}
}

// inputFromVariable makes sure that entities can have a variable that gives an input of their script.
func (c *compiler) inputFromVariable(s *core.Script, input *core.Variable, pos flow.Pos) {
	vars := &c.Linked.Program.EntityVars
	if v := vars.Find(input.Name); v == nil && !input.Optional {
		vars.Add(&core.Variable{Name: input.Name, Type: input.Type, Home: core.InEntity, Pos: input.Pos})
	} else if v != nil && !givesInput(v.Type, input.Type) {
		c.Errorf(flow.CodeTypeMismatch, pos, "the input %s of %s takes %s, and the entity variable that would give it is %s", input.Name, s.Name, input.Type, v.Type)
	}
}

// givesInput reports whether an entity's variable can give an input. A text is checked when the script starts.
func givesInput(variable, input flow.Type) bool {
	common := expr.Common(variable, input)
	return common == input || common != flow.TypeNone && (input.Item() == flow.TypeDuration || input.Item().IsEnum())
}

// namedEntities returns the names by which a first value gives an entity, or a list of them.
func namedEntities(typ flow.Type, value flow.Value) []flow.Value {
	switch {
	case !core.NamesEntities(typ, value):
		return nil
	case typ.IsList():
		return slices.Collect(value.Items())
	}
	return []flow.Value{value}
}

func (c *compiler) checkDeclared(entity string, pos flow.Pos) {
	if names := &c.Linked.Program.Names; names.Find(entity) == nil {
		c.top.Unknown(pos, "entity", entity, names.Names)
	}
}

// checkReference reports a variable whose first value names an entity that nothing declares.
func (c *compiler) checkReference(v *core.Variable) {
	for _, name := range namedEntities(v.Type, v.Initial) {
		c.checkDeclared(name.Text(), v.Pos)
	}
}
