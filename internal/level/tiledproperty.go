package level

import (
	"cmp"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// valueType is the type of a Tiled property.
type valueType struct {
	kind  string    // such as int, color or class
	class string    // the name of its custom class or enum, if any
	doc   *document // where the kind is written
	node  *node
}

// typeOf returns the type that a property, an item of a list or a member of a class declares.
func (d *document) typeOf(n *node) valueType {
	kind := n.get("type")
	return valueType{kind.string(), d.word(cmp.Or(n.get("propertytype"), n.get("propertyType"))), d, kind}
}

// propertiesOf reads the properties of an object, a tile or a layer in the document d.
func (m *tiledMap) propertiesOf(d *document, owner *node) flow.Properties {
	return m.properties(d, owner.get("properties"), owner.get("propertytypes"))
}

// properties reads a list of properties. Before Tiled 1.2, a JSON file had a record of values and another of types.
func (m *tiledMap) properties(d *document, list, oldTypes *node) flow.Properties {
	if len(list.parts()) == 0 {
		return nil
	}
	if !d.xml && list.kind == recordNode {
		return m.members(d, list, func(name string) *valueType {
			if kind := oldTypes.get(name); kind != nil {
				return &valueType{kind: kind.text, doc: d, node: kind}
			}
			return nil
		})
	}
	properties := make(flow.Properties, len(list.children))
	for i := range properties {
		properties[i] = m.property(d, &list.children[i])
		properties[i].Name = d.word(d.need(&list.children[i], "name"))
	}
	return d.withoutOverwritten(properties)
}

// withoutOverwritten drops each property that a later one of the same name replaces, as Tiled does when it opens a map.
func (d *document) withoutOverwritten(properties flow.Properties) flow.Properties {
	if len(properties) < 2 {
		return properties
	}
	last := make(map[string]int, min(len(properties), 8))
	for i := range properties {
		last[properties[i].Name] = i
	}
	kept := properties[:0]
	for i, p := range properties {
		if last[p.Name] == i {
			kept = append(kept, p)
			continue
		}
		d.report(flow.Warning, flow.CodeDuplicateName, p.Pos,
			"the property %s is given again at line %d, so this value is dropped", wording.Quote(p.Name), properties[last[p.Name]].Pos.Line)
	}
	return kept
}

// property reads a property or an item of a list, but for its name.
func (m *tiledMap) property(d *document, n *node) flow.Property {
	value := n.get("value")
	if value == nil && d.xml {
		value = &node{text: n.text, offset: n.offset} // text of several lines
	}
	return m.value(d, d.typeOf(n), value, n)
}

// value reads a value of a known type, which may be absent. owner is the node that holds it.
func (m *tiledMap) value(d *document, typ valueType, value, owner *node) flow.Property {
	p := flow.Property{Class: typ.class, Pos: d.pos(cmp.Or(value, owner))}
	scalar := value
	if value.string() == "" && len(value.parts()) == 0 {
		scalar = nil // Tiled takes an empty number or bool for zero
	}
	switch typ.kind {
	case "", "string":
		p.Value = flow.Text(d.word(value))
	case "color":
		p.Value = flow.Text(d.intern(alphaLast(value.string())))
	case "file":
		p.Value = flow.Text(m.rebase(d, strings.Clone(value.string())))
	case "int":
		p.Value = flow.Int(d.integer(scalar))
	case "float":
		p.Value = flow.Float(d.float(scalar))
	case "bool":
		p.Value = flow.Bool(d.boolean(scalar, false))
	case "object":
		p.Type = flow.TypeEntity
		if id := d.integer(scalar); id != 0 {
			p.Value = flow.Text(strconv.FormatInt(id, 10))
		}
	case "class":
		if d.xml || value == nil || value.kind != recordNode {
			p.Items = m.properties(d, cmp.Or(owner.get("properties"), value), nil)
		} else {
			p.Items = m.members(d, value, m.classes[typ.class].memberType)
		}
	case "list":
		items := value.all()
		if d.xml {
			items = owner.each("item", "value")
		}
		p.List, p.Items = true, m.items(d, items)
	default:
		d.fail(flow.CodeUnsupported, typ.doc.pos(typ.node), "the property type %s is not supported", wording.Quote(typ.kind))
	}
	p.Type = cmp.Or(p.Type, p.Value.Type())
	return p
}

func (m *tiledMap) items(d *document, nodes iter.Seq[*node]) (items flow.Properties) {
	for n := range nodes {
		if d.xml || n.get("type") != nil && n.get("value") != nil {
			items = append(items, m.property(d, n))
		} else {
			items = append(items, m.untyped(d, n))
		}
	}
	return items
}

// members reads a JSON record of values, whose types are not written with them.
func (m *tiledMap) members(d *document, record *node, typeOf func(name string) *valueType) (members flow.Properties) {
	for n := range record.all() {
		name := d.normalised(n.name)
		var p flow.Property
		if typ := typeOf(name); typ != nil && n.kind != nullNode && fitsKind(n, typ.kind) {
			p = m.value(d, *typ, n, n)
		} else {
			p = m.untyped(d, n)
		}
		p.Name = name
		members = append(members, p)
	}
	return members
}

// fitsKind reports whether a JSON value can be of a kind. It cannot if the class was changed after the map was saved.
func fitsKind(n *node, kind string) bool {
	isBool := n.text == "true" || n.text == "false"
	switch kind {
	case "class":
		return n.kind == recordNode
	case "list":
		return n.kind == listNode
	case "bool":
		return isBool
	case "float":
		return n.kind == literalNode && !isBool
	case "int", "object":
		return n.kind == literalNode && !strings.ContainsAny(n.text, ".eE")
	}
	return n.kind == textNode
}

// untyped reads a JSON value whose type nothing declares.
func (m *tiledMap) untyped(d *document, n *node) flow.Property {
	p := flow.Property{Pos: d.pos(n)}
	switch {
	case n.kind == listNode:
		p.List, p.Items = true, m.items(d, n.all())
	case n.kind == recordNode:
		p.Items = m.members(d, n, func(string) *valueType { return nil })
	case n.kind == nullNode:
	case n.kind == textNode:
		p.Value = flow.Text(d.normalised(alphaLast(n.text)))
	case fitsKind(n, "bool"):
		p.Value = flow.Bool(n.text == "true")
	case fitsKind(n, "int"):
		p.Value = flow.Int(d.integer(n))
		d.untypedNumbers[p.Pos] = true
	default:
		p.Value = flow.Float(d.float(n))
	}
	p.Type = p.Value.Type()
	return p
}

// alphaLast turns Tiled's #AARRGGBB into the #RRGGBBAA of scripts. It leaves any other text as it is.
func alphaLast(colour string) string {
	if len(colour) != len("#aarrggbb") || colour[0] != '#' || strings.Trim(colour[1:], "0123456789abcdefABCDEF") != "" {
		return colour
	}
	return "#" + colour[3:] + colour[1:3]
}

// rebase makes a path that a template, a tileset or a project holds relative to the map, like the map's own.
func (m *tiledMap) rebase(d *document, file string) string {
	if file == "" || d == m.doc || isAbsolute(file) {
		return file
	}
	relative, err := filepath.Rel(d.absolute(path.Dir(m.doc.file)), d.absolute(resolve(d.file, file)))
	if err != nil {
		return file
	}
	return filepath.ToSlash(relative)
}

// inherit returns the properties of base that own does not replace, and then own.
func inherit(base, own flow.Properties) flow.Properties {
	if len(base) == 0 {
		return own
	}
	if len(own) == 0 {
		return base
	}
	replaced := make(map[string]bool, len(own))
	for i := range own {
		replaced[own[i].Name] = true
	}
	kept := append(make(flow.Properties, 0, len(base)+len(own)), base...)
	kept = slices.DeleteFunc(kept, func(p flow.Property) bool { return replaced[p.Name] })
	return append(kept, own...)
}
