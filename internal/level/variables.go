package level

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// eachVariable visits the values of an object that become variables of its entity, each with its variable's name.
func (im *importer) eachVariable(c *candidate, visit func(name string, p *flow.Property)) {
	for i, p := range c.Properties {
		if c.kind.settingOf(p.Name) == "" && (!c.owner.ldtk || !isName(p)) {
			im.flatten("", c.Properties[i:i+1], visit)
		}
	}
}

// flatten visits each plain value with the name of its variable: stats_hp for a member, and targets_0,
// targets_1... and targets_count for a list. A plain list is also visited as a whole, and its items under itemsOf.
func (im *importer) flatten(prefix string, properties flow.Properties, visit func(string, *flow.Property)) {
	for i := range properties {
		p := &properties[i]
		im.flattenOne(prefix+im.identifier(p.Name), p, visit)
	}
}

func (im *importer) flattenOne(name string, p *flow.Property, visit func(string, *flow.Property)) {
	switch {
	case len(name) > maxNameLength:
		im.fail(flow.CodeTooLarge, p.Pos, "the name of a property, with those around it, may have at most %d bytes", maxNameLength)
	case p.Type != flow.TypeNone && im.declared[usable(name)].IsList():
		im.visitList(usable(name), &flow.Property{
			Name: p.Name, List: true, Items: spelledItems(p, im.declared[usable(name)].Item()), Pos: p.Pos,
		}, visit)
	case p.List:
		for i := range p.Items {
			im.flattenOne(name+"_"+strconv.Itoa(i), &p.Items[i], visit)
		}
		visit(name+"_count", &flow.Property{Name: p.Name, Type: flow.TypeInt, Value: flow.Int(int64(len(p.Items))), Pos: p.Pos})
		if isPlainList(p) {
			im.visitList(usable(name), p, visit)
		}
	case p.Type == flow.TypeNone:
		im.flatten(name+"_", p.Items, visit)
	default:
		visit(usable(name), p)
	}
}

// visitList visits a list as a whole, and then its items. An empty list of LDtk gives a null of its items' type.
func (im *importer) visitList(name string, list *flow.Property, visit func(string, *flow.Property)) {
	visit(name, list)
	for i := range list.Items {
		visit(itemsOf(name), &list.Items[i])
	}
	if typ, known := im.itemTypes[list.Pos]; known {
		visit(itemsOf(name), &flow.Property{Type: typ, Pos: list.Pos})
	}
}

// usable puts _ before a name that starts with a digit, or is a reserved word.
func usable(name string) string {
	if expr.IsIdentifier(name) {
		return name
	}
	return "_" + name
}

func sourceOf(name string, p *flow.Property) *flow.Source {
	return &flow.Source{Key: name, KeyPos: p.Pos, Pos: p.Pos}
}

// identifier puts _ in place of each character that an expression could not read as part of a name.
func (im *importer) identifier(name string) string {
	identifier, known := im.identifiers[name]
	if !known {
		identifier = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return '_'
		}, strings.TrimSpace(name))
		im.identifiers[name] = identifier
	}
	return identifier
}

// reference returns the id of the object that a property refers to. Within a class, a JSON map gives it as an int.
func (im *importer) reference(name string, p *flow.Property) (id string, ok bool) {
	if p.Type == flow.TypeInt && im.declared[name] == flow.TypeEntity {
		return p.Value.String(), p.Value.Int() != 0
	}
	return p.Value.Text(), p.Type == flow.TypeEntity && p.Value.Text() != ""
}

// variable returns the variable that a property of an object gives its entity.
func (im *importer) variable(c *candidate, name string, p *flow.Property) flow.Variable {
	v := flow.Variable{Name: name, Type: cmp.Or(im.declared[name], im.inferred[name]), Source: sourceOf(name, p)}
	id, refers := im.reference(name, p)
	var target *candidate
	if refers {
		target = im.target(c, id)
	}
	switch {
	case v.Type == flow.TypeText && im.declared[name] == flow.TypeNone && p.Type != flow.TypeText:
		// The property has other types on other objects.
		if target != nil {
			v.Value = flow.Text(target.name)
		} else if p.Value.Type() != flow.TypeNone {
			v.Value = flow.Text(p.Value.String())
		}
	case v.Type.IsEnum() && p.Value == flow.Text(""): // no member has been picked
	case v.Type != flow.TypeEntity || p.Type != flow.TypeEntity && p.Type != flow.TypeInt:
		v.Value, _ = im.convert(p, v.Type.Plain())
	case target != nil:
		v.Value = flow.Text(target.name)
	case refers && !c.owner.ldtk: // in LDtk it may be in a level that the scripts leave out
		// Tiled leaves the reference behind when its object is deleted.
		im.report(flow.Warning, flow.CodeUnknownName, p.Pos,
			"the property %s refers to the object %s, which the map does not have, so it is left unset", wording.Quote(name), id)
	}
	return v
}

// withoutClashes keeps the first of several properties, such as "max hp" and "max_hp", that would be one variable.
func (im *importer) withoutClashes(variables []flow.Variable) []flow.Variable {
	if len(variables) < 2 {
		return variables
	}
	lines := make(map[string]int, len(variables))
	return slices.DeleteFunc(variables, func(v flow.Variable) bool {
		line, clash := lines[v.Name]
		if clash {
			im.report(flow.Warning, flow.CodeDuplicateName, v.Source.Pos,
				"this property and the one at line %d would both be the variable %q, so this one is left out; rename it", line, v.Name)
		} else {
			lines[v.Name] = v.Source.Pos.Line
		}
		return clash
	})
}
