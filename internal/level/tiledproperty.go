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
)

// properties reads the "properties" of an object, a tile or a class-typed property in the document d.
func (m *tiledMap) properties(d *document, n *node) flow.Properties {
	if n == nil || len(n.children) == 0 {
		return nil
	}
	if !d.xml && n.kind == recordNode {
		return m.untyped(d, n).Items
	}
	properties := make(flow.Properties, len(n.children))
	for i := range properties {
		properties[i] = m.property(d, &n.children[i])
		properties[i].Name = d.word(d.need(&n.children[i], "name"))
	}
	return properties
}

// property reads a property or an item of a list, but for its name.
func (m *tiledMap) property(d *document, n *node) flow.Property {
	value := n.get("value")
	p := flow.Property{Class: d.word(n.get("propertytype")), Pos: d.pos(cmp.Or(value, n))}
	if value == nil && d.xml {
		value = &node{text: n.text, offset: n.offset} // text of several lines
	}
	switch kind := n.get("type"); kind.string() {
	case "", "string", "color":
		p.Value = flow.Text(d.word(value))
	case "file":
		p.Value = flow.Text(m.rebase(d, d.word(value)))
	case "int":
		p.Value = flow.Int(d.integer(value))
	case "float":
		p.Value = flow.Float(d.float(value))
	case "bool":
		p.Value = flow.Bool(d.boolean(value, false))
	case "object":
		p.Type = flow.TypeEntity
		if id := d.integer(value); id != 0 {
			p.Value = flow.Text(strconv.FormatInt(id, 10))
		}
	case "class":
		p.Items = m.properties(d, cmp.Or(n.get("properties"), value))
	case "list":
		p.List, p.Items = true, m.items(d, n.each("item", "value"))
	default:
		d.fail(flow.CodeUnsupported, d.pos(kind), "the property type %s is not supported", kind.describe())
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

// untyped reads a value within a class-typed property of a JSON map, where Tiled writes no types.
func (m *tiledMap) untyped(d *document, n *node) flow.Property {
	p := flow.Property{Name: d.intern(n.name), Pos: d.pos(n)}
	switch {
	case n.kind == listNode:
		p.List, p.Items = true, m.items(d, n.all())
	case n.kind == recordNode:
		for i := range n.children {
			p.Items = append(p.Items, m.untyped(d, &n.children[i]))
		}
	case n.kind == nullNode:
	case n.kind == textNode:
		p.Value = flow.Text(d.word(n))
	case n.text == "true" || n.text == "false":
		p.Value = flow.Bool(n.text == "true")
	case strings.ContainsAny(n.text, ".eE"):
		p.Value = flow.Float(d.float(n))
	default:
		p.Value = flow.Int(d.integer(n))
	}
	p.Type = p.Value.Type()
	return p
}

// rebase makes a path that a template or a tileset holds relative to the map, like the map's own.
func (m *tiledMap) rebase(d *document, file string) string {
	if file == "" || d == m.doc {
		return file
	}
	relative, err := filepath.Rel(path.Dir(m.doc.file), resolve(d.file, file))
	if err != nil {
		return file // it is absolute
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
	kept := slices.DeleteFunc(append(make(flow.Properties, 0, len(base)+len(own)), base...), func(p flow.Property) bool { return replaced[p.Name] })
	return append(kept, own...)
}
