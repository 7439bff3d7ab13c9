package core

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Template is a declared entity or a prefab, with its prefabs folded in.
type Template struct {
	Spec     flow.Entity
	Key      string // identifies it in saves
	Index    int32
	Level    int32
	Declared bool   // it is one entity of a level, and not a prefab
	Rank     uint64 // its position among the main level's entities, from 1
	Tags     []int32
	Vars     []Preset
	Scripts  []*Script
}

// Disabled reports whether its entities start disabled.
func (t *Template) Disabled() bool { return t.Spec.Enabled != nil && !*t.Spec.Enabled }

// Preset is the first value of an entity variable. For an entity, that is its name.
type Preset struct {
	Variable *Variable
	Value    flow.Value
}

// Pose returns the declared pose.
func (t *Template) Pose() (pose Pose) {
	if t.Spec.At != nil {
		pose.At = *t.Spec.At
	}
	if t.Spec.Rotation != nil {
		pose.Rotation = *t.Spec.Rotation
	}
	return pose
}

// MissingInputs yields the inputs that the template's scripts need and its variables do not give.
func (t *Template) MissingInputs() iter.Seq2[*Script, *Variable] {
	return func(yield func(*Script, *Variable) bool) {
		for _, script := range t.Scripts {
			for _, input := range script.Inputs {
				given := func(p Preset) bool { return p.Variable.Name == input.Name && p.Value.Type() != flow.TypeNone }
				if !input.Optional && !slices.ContainsFunc(t.Vars, given) && !yield(script, input) {
					return
				}
			}
		}
	}
}

// Keyed returns the template with a Key, or nil. The program must be complete.
func (p *Program) Keyed(key string) *Template {
	if p.keyed == nil {
		p.keyed = make(map[string]*Template, len(p.Templates))
		for _, template := range p.Templates {
			p.keyed[template.Key] = template
		}
	}
	return p.keyed[key]
}

// Declare records the name of a declared entity.
func (p *Program) Declare(t *Template) {
	if object := t.Spec.Object; object != nil && object.Name != "" && object.Name != t.Spec.Name {
		p.objectNames[object.Name] = true
	}
	if t.Spec.External {
		p.externals[strings.ToLower(t.Spec.Name)] = t.Spec.Name
	}
	switch n := p.Name(t.Spec.Name); {
	case n.Template == nil:
		n.Template = t
	case t.Spec.External && n.Template.Spec.External: // the same entity of the game
	case n.byLevel == nil:
		n.byLevel = map[int32]*Template{n.Template.Level: n.Template, t.Level: t}
	default:
		n.byLevel[t.Level] = t
	}
}

// SharedInMap reports whether a name finds nothing because several objects of one map have it.
func (p *Program) SharedInMap(name string) bool {
	return name != "" && p.Names.Find(name) == nil && p.objectNames[name]
}

// NoteReference records the other levels into which a template's variable may refer, once all are declared.
func (p *Program) NoteReference(from *Template, preset Preset) {
	for level := range p.foreignLevels(from, preset) {
		p.Levels.List[level].Referred = true
	}
}

// foreignLevels yields the levels that declare what a reference names, unless its own level does.
func (p *Program) foreignLevels(from *Template, preset Preset) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		name := p.Names.Find(preset.Value.Text())
		switch {
		case preset.Variable.Type.Item() != flow.TypeEntity || name == nil || name.Template == nil:
		case name.byLevel == nil && name.Template.Level != from.Level:
			yield(name.Template.Level)
		case name.byLevel[from.Level] == nil:
			maps.Keys(name.byLevel)(yield)
		}
	}
}
