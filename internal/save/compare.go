package save

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// comparer finds what the edits between two projects would do to the saves of the older one.
type comparer struct {
	old, edited *core.Program
	// image has all that any save of the old project could name, under the names that a restore would give it.
	// Its lists are in the order of the old program's.
	image                 *Image
	scripts               []*core.Script // the old ones, in the order of the image's
	oldOutlines, outlines Outlines
	remembers             map[*core.Place]bool // the old places that remember something
	enumPositions         map[string]flow.Pos  // in the edited project
	effects               movedEffects
	findings              flow.Diagnostics
}

// Compare returns a warning for each place where a save of an old project would not carry on exactly in an edited one,
// and for each likely rename that lacks `was`.
func Compare(old, edited *compile.Linked) flow.Diagnostics {
	c := &comparer{old: old.Program, edited: edited.Program, enumPositions: map[string]flow.Pos{}}
	for _, enum := range edited.Specs.Enums {
		c.enumPositions[enum.Name] = enum.Source.Head()
	}
	c.listEverything()
	tags := changedTags(c.old)
	for _, tag := range tags {
		c.image.Tags = append(c.image.Tags, tag.name)
	}
	Rename(c.image, edited, &c.outlines)
	followRefactorings(c.image, c.edited, &c.outlines)
	c.compareScripts()
	c.compareVariables("", &c.old.Globals, &c.edited.Globals, c.image.Globals)
	c.compareLevels()
	c.compareTags(tags)
	c.compareTemplates()
	slices.SortStableFunc(c.findings, func(a, b flow.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	told := map[flow.Diagnostic]bool{}
	return slices.DeleteFunc(c.findings, func(d flow.Diagnostic) bool {
		isRepeat := told[d]
		told[d] = true
		return isRepeat
	})
}

func (c *comparer) listEverything() {
	image := &Image{Format: Version, Globals: namesOf(c.old.Globals.List), ObjectIDs: map[string]string{}, Renames: c.old.Renames}
	refs := map[*core.Script]int{}
	for _, script := range c.old.Scripts.List {
		if script.Body != nil {
			c.scripts = append(c.scripts, script)
			index := c.oldOutlines.of(c.old, script)
			image.Scripts = append(image.Scripts, Script{Name: script.Name, Outline: index.outline, Wires: index.wires, places: index.places})
			refs[script] = len(image.Scripts)
			image.Runs = append(image.Runs, Run{Script: len(image.Scripts), Locals: namesOf(script.Locals.List)})
		}
	}
	for i, script := range c.scripts {
		for place, callee := range c.oldOutlines.of(c.old, script).callees(c.old) {
			image.Scripts[i].addCallee(place, refs[callee])
		}
	}
	for _, level := range c.old.Levels.List {
		image.Levels = append(image.Levels, Level{Name: level.Name, Loaded: level.Index == 0})
	}
	for i, template := range c.old.Templates {
		entity := Entity{Template: i + 1}
		for _, preset := range template.Vars {
			entity.Variables = append(entity.Variables, Variable{Name: preset.Variable.Name})
		}
		image.Templates, image.Entities = append(image.Templates, Template{Key: template.Key}), append(image.Entities, entity)
		if template.Spec.Key != "" {
			image.ObjectIDs[template.Key] = template.Spec.Key
		}
	}
	c.image = image
}

// namesOf returns variables without values. One that belongs to a place has no name.
func namesOf(variables []*core.Variable) []Variable {
	names := make([]Variable, len(variables))
	for i, v := range variables {
		if v.Place == nil {
			names[i].Name = v.Name
		}
	}
	return names
}

func (c *comparer) warn(code flow.Code, pos flow.Pos, script, format string, args ...any) {
	c.findings = append(c.findings, flow.Diagnostic{Severity: flow.Warning, Code: code, Pos: pos, Script: script, Message: fmt.Sprintf(format, args...)})
}

// compareVariables takes the globals, or the variables of the script that owner names.
func (c *comparer) compareVariables(owner string, old, edited *core.Layout, renamed []Variable) {
	var gone, added []declaration
	kept := setOf(renamed, func(v Variable) string { return v.Name })
	for i, v := range old.List {
		now := edited.Find(renamed[i].Name)
		prefix, id, isOwn := strings.Cut(v.Name, ":")
		switch {
		case v.Place != nil || isOwn && prefix != "spent":
		case now != nil:
			c.compareTypes(owner, v, now)
		case isOwn:
			c.warn(flow.CodeValueDropped, v.Pos, "", "the trigger %s is gone or no longer consumed, so saves forget that it was spent", id)
			gone = append(gone, declaration{kind: "trigger", name: id})
		default:
			c.warn(flow.CodeValueDropped, v.Pos, owner, "the variable %s is gone, so saves lose its value", v.Name)
			gone = append(gone, variableDeclaration("variable", v))
		}
	}
	for _, v := range edited.List {
		prefix, id, isOwn := strings.Cut(v.Name, ":")
		switch {
		case v.Place != nil || kept[v.Name]:
		case !isOwn:
			added = append(added, variableDeclaration("variable", v))
		case prefix == "spent":
			added = append(added, declaration{kind: "trigger", name: id, pos: v.Pos})
		}
	}
	c.suggestRenames(owner, gone, added)
}

func variableDeclaration(kind string, v *core.Variable) declaration {
	typ := digest.Sum(0).Text(v.Type.Plain().String())
	return declaration{kind: kind, name: v.Name, pos: v.Pos, traits: []digest.Sum{typ, hashValue(typ, v.Initial)}}
}

func (c *comparer) compareTypes(owner string, old, edited *core.Variable) {
	was, is := old.Type, edited.Type
	if was.Item().IsEnum() && is.Item().IsEnum() && was.IsList() == is.IsList() {
		c.compareMembers(owner, old, edited)
		return
	}
	_, fits := is.Plain().Convert(core.Zero(was.Plain()))
	if was.String() != is.String() && (!fits || is.Item().IsEnum()) {
		c.warn(flow.CodeValueDropped, edited.Pos, owner, "%s was %s and is %s now, so a saved value that does not fit is lost", edited.Name, was, is)
	}
}

func (c *comparer) compareLevels() {
	var gone, added []declaration
	for i, level := range c.old.Levels.List {
		if c.edited.Levels.Find(c.image.Levels[i].Name) == nil {
			c.warn(flow.CodeValueDropped, flow.Pos{}, "", "the level %s is gone, so saves lose its entities and what it remembers", level.Name)
			gone = append(gone, levelDeclaration(level))
		}
	}
	kept := setOf(c.image.Levels, func(level Level) string { return level.Name })
	for _, level := range c.edited.Levels.List {
		if !kept[level.Name] {
			added = append(added, levelDeclaration(level))
		}
	}
	c.suggestRenames("", gone, added)
}

func levelDeclaration(level *core.Level) declaration {
	d := declaration{kind: "level", name: level.Name}
	for _, template := range level.Entities {
		d.traits = append(d.traits, digest.Sum(0).Text(strings.TrimPrefix(template.Key, level.Name)))
	}
	for _, script := range level.Scripts {
		d.traits = append(d.traits, digest.Sum(1).Text(script.Name))
	}
	return d
}

func (c *comparer) compareTemplates() {
	var gone, added []declaration
	for i, template := range c.old.Templates {
		now := c.edited.Keyed(c.image.Templates[i].Key)
		d := templateDeclaration(template, c.image.Levels[template.Level].Name)
		switch {
		case now != nil && now.Spec.External == template.Spec.External:
		case !template.Declared:
			c.warn(flow.CodeValueDropped, d.pos, "", "the prefab %s is gone, so saves lose what was spawned from it", d.name)
			gone = append(gone, d)
		case c.edited.Levels.Find(c.image.Levels[template.Level].Name) != nil:
			c.warn(flow.CodeValueDropped, d.pos, "", "the entity %s is gone, so saves lose what had happened to it", template.Key)
			gone = append(gone, d)
		}
	}
	kept := setOf(c.image.Templates, func(t Template) string { return t.Key })
	for _, template := range c.edited.Templates {
		// A map's object has an id, and cannot be given `was`.
		if !kept[template.Key] && template.Spec.Object == nil {
			added = append(added, templateDeclaration(template, c.edited.Levels.Names[template.Level]))
		}
	}
	c.suggestRenames("", gone, added)
	c.compareEntityVariables()
}

func templateDeclaration(template *core.Template, level string) declaration {
	spec := &template.Spec
	d := declaration{kind: "entity", scope: level, name: spec.Name, pos: spec.Source.Head()}
	if !template.Declared {
		d.kind = "prefab"
	}
	for _, word := range slices.Concat([]string{fmt.Sprint(template.Pose()), spec.Prefab}, spec.Tags, spec.Scripts) {
		if word != "" {
			d.traits = append(d.traits, digest.Sum(0).Text(word))
		}
	}
	for _, preset := range template.Vars {
		d.traits = append(d.traits, digest.Sum(1).Text(preset.Variable.Name))
	}
	return d
}

func (c *comparer) compareEntityVariables() {
	var gone, added []declaration
	kept, compared := map[string]bool{}, map[[2]string]bool{}
	for i, template := range c.old.Templates {
		for n, preset := range template.Vars {
			v, name := preset.Variable, c.image.Entities[i].Variables[n].Name
			kept[name] = true
			if compared[[2]string{v.Name, name}] || c.edited.Keyed(c.image.Templates[i].Key) == nil {
				continue
			}
			compared[[2]string{v.Name, name}] = true
			if now := c.edited.EntityVars.Find(name); now != nil {
				c.compareTypes("", v, now)
				continue
			}
			c.warn(flow.CodeValueDropped, v.Pos, "", "the entity variable %s is gone, so saves lose its values", v.Name)
			gone = append(gone, variableDeclaration("entity variable", v))
		}
	}
	for _, v := range c.edited.EntityVars.List {
		if !kept[v.Name] {
			added = append(added, variableDeclaration("entity variable", v))
		}
	}
	c.suggestRenames("", gone, added)
}
