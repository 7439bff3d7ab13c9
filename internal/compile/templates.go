package compile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// maxPrefabDepth is how many prefabs may build on each other.
const maxPrefabDepth = 100

// templates makes the template of each prefab and entity, with all that it inherits from its prefab.
type templates struct {
	*compiler
	specs    map[string]*flow.Prefab
	building []string         // the prefabs whose templates are being made, outermost first
	bases    []*core.Template // by Template.Index; nil for one that builds on nothing
}

func (c *compiler) newTemplates() *templates {
	ts := &templates{compiler: c, specs: map[string]*flow.Prefab{}, bases: make([]*core.Template, len(c.Linked.Program.Templates))}
	for i, spec := range c.Project.Prefabs {
		if first, taken := ts.specs[spec.Name]; taken {
			c.duplicate("a prefab", spec.Name, spec.Source.Head(), first.Source.Head())
			expr.NoteRepeated(c.Env, &c.Linked.Program.Prefabs, spec.Name)
		} else {
			ts.specs[spec.Name] = &c.Project.Prefabs[i]
		}
	}
	for _, spec := range c.Project.Prefabs {
		ts.prefab(spec.Name, spec.Source.Head())
	}
	return ts
}

// prefab returns a prefab's template, or nil after reporting why there is none.
func (ts *templates) prefab(name string, pos flow.Pos) *core.Template {
	prefabs := &ts.Linked.Program.Prefabs
	spec, declared := ts.specs[name]
	switch {
	case prefabs.Find(name) != nil:
	case !declared:
		ts.Errorf(flow.CodeUnknownName, pos, "there is no prefab %q%s", name, ts.Hint(name, maps.Keys(ts.specs)))
	case slices.Contains(ts.building, name):
		if !slices.ContainsFunc(ts.building[slices.Index(ts.building, name):], ts.isRepeated) {
			ts.Errorf(flow.CodeCycle, pos, "the prefab %s builds on itself", name)
		}
	case len(ts.building) >= maxPrefabDepth:
		ts.tooDeep(pos)
	default:
		ts.building = append(ts.building, name)
		prefabs.Add(name, ts.add((*flow.Entity)(spec), "prefab:"+name))
		ts.building = ts.building[:len(ts.building)-1]
	}
	return prefabs.Find(name)
}

func (ts *templates) isRepeated(prefab string) bool {
	return expr.IsRepeated(ts.Env, &ts.Linked.Program.Prefabs, prefab)
}

// depth counts a template and those that it builds on.
func (ts *templates) depth(t *core.Template) (depth int) {
	for ; t != nil; t = ts.bases[t.Index] {
		depth++
	}
	return depth
}

func (ts *templates) tooDeep(pos flow.Pos) {
	ts.Errorf(flow.CodeTooLarge, pos, "more than %d prefabs build on each other", maxPrefabDepth)
}

// add makes the template of an entity or a prefab, and adds it to the program.
func (ts *templates) add(spec *flow.Entity, key string) *core.Template {
	program, src := ts.Linked.Program, spec.Source
	t := &core.Template{Key: key, Spec: *spec}
	var base *core.Template
	if spec.Prefab != "" {
		base = ts.prefab(spec.Prefab, src.At("prefab").Start())
		if ts.depth(base) > maxPrefabDepth {
			ts.tooDeep(src.At("prefab").Start())
			base = nil
		}
	}
	if base != nil {
		t.Tags, t.Scripts = slices.Clip(base.Tags), slices.Clip(base.Scripts)
		inherit(&t.Spec, &base.Spec)
	}
	for i, tag := range spec.Tags {
		if err := core.CheckTag(tag); err != nil {
			ts.Errorf(flow.CodeBadValue, src.At("tags").Item(i).Start(), "%s", core.AsDiagnostic(err).Message)
		} else {
			t.Tags = append(t.Tags, program.Tag(tag))
		}
	}
	for i, name := range spec.Scripts {
		if s := expr.Find(&ts.top, &program.Scripts, "script", name, src.At("scripts").Item(i).Start()); s != nil && !slices.Contains(t.Scripts, s) {
			t.Scripts = append(t.Scripts, s)
		}
	}
	ts.checkParts(spec)
	ts.outlineVolume(&t.Spec)
	t.Index = int32(len(program.Templates))
	program.Templates, ts.bases = append(program.Templates, t), append(ts.bases, base)
	return t
}

// inherit fills what a spec leaves out from its prefab. Variables are left to declareVariables.
func inherit(spec, base *flow.Entity) {
	spec.At, spec.Rotation, spec.Enabled = cmp.Or(spec.At, base.At), cmp.Or(spec.Rotation, base.Rotation), cmp.Or(spec.Enabled, base.Enabled)
	spec.Shape, spec.Body = cmp.Or(spec.Shape, base.Shape), cmp.Or(spec.Body, base.Body)
	spec.Volume, spec.Interactable = cmp.Or(spec.Volume, base.Volume), cmp.Or(spec.Interactable, base.Interactable)
	spec.Reachable = cmp.Or(spec.Reachable, base.Reachable)
	spec.Tags, spec.Scripts = slices.Concat(base.Tags, spec.Tags), slices.Concat(base.Scripts, spec.Scripts)
}

// standsFor reports whether a variable that is given as a text, or a list of them, may be one of the other type: an
// entity is written as its name, and an enum as a member.
func standsFor(given, typ flow.Type) bool {
	return given.Item() == flow.TypeText && given.IsList() == typ.IsList() && (typ.Item() == flow.TypeEntity || typ.Item().IsEnum())
}

// checkMembers reports each of a template's own texts that is no member of the enum which its variable turned out to have.
func (ts *templates) checkMembers(t *core.Template) {
	for _, preset := range t.Vars {
		v := preset.Variable
		if !v.Type.Item().IsEnum() || !preset.Value.IsSet() {
			continue
		}
		if _, err := core.Checked(preset.Value, v.Type, v.Name); err != nil {
			at := slices.IndexFunc(t.Spec.Variables, func(spec flow.Variable) bool { return spec.Name == v.Name })
			problem := core.AsDiagnostic(err)
			ts.Errorf(problem.Code, t.Spec.Variables[at].Source.Start(), "%s", problem.Message)
		}
	}
}

// declareVariables gives each name of an entity variable its one type, and then each template its first values.
// A name that is an int in one place and a float in another is a float.
func (ts *templates) declareVariables() {
	program := ts.Linked.Program
	for _, t := range program.Templates {
		t.Vars = slices.Grow(t.Vars, len(t.Spec.Variables))
		for _, spec := range t.Spec.Variables {
			typ, value := ts.typeAndValue(spec)
			v := program.EntityVars.Find(spec.Name)
			switch {
			case typ == flow.TypeNone:
				continue
			case v == nil:
				v = program.EntityVars.Add(&core.Variable{Name: spec.Name, Type: typ, Home: core.InEntity, Pos: spec.Source.Head()})
			case standsFor(typ, v.Type):
			case standsFor(v.Type, typ) && typ.Item().IsEnum():
				v.Type = typ
			case expr.Common(v.Type, typ) == flow.TypeNone:
				ts.Errorf(flow.CodeTypeMismatch, spec.Source.Head(), "the entity variable %s is %s here and %s at %s; one name has one type", v.Name, typ, v.Type, v.Pos)
				continue
			case typ.Item() != flow.TypeInt && v.Type.Item() != flow.TypeDuration:
				v.Type = typ
			}
			t.Vars = append(t.Vars, core.Preset{Variable: v, Value: value})
		}
	}
	for _, t := range program.Templates {
		ts.checkMembers(t)
	}
	latest := make([]int, program.EntityVars.Size()) // by slot, where among a template's presets the one that counts is
	for i, t := range program.Templates {
		if base := ts.bases[i]; base != nil {
			t.Vars = slices.Concat(base.Vars, t.Vars)
		}
		for at, preset := range t.Vars {
			latest[preset.Variable.Slot] = at
		}
		kept := t.Vars[:0]
		for at, preset := range t.Vars {
			if widened, ok := core.Convert(preset.Value, preset.Variable.Type); ok {
				preset.Value = widened
			}
			if latest[preset.Variable.Slot] == at {
				kept = append(kept, preset)
			}
		}
		t.Vars = kept
	}
}
