package level

import (
	"cmp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// fields reads the fields of an entity. Points are given in the cells of its layer.
func (d *document) fields(n *node, layer ldtkLayer) flow.Properties {
	nodes := d.list(n)
	if len(nodes) == 0 {
		return nil
	}
	fields := make(flow.Properties, len(nodes))
	for i := range nodes {
		field, kind := &nodes[i], d.need(&nodes[i], "__type")
		value := field.get("__value")
		pos := d.pos(cmp.Or(value, field))
		if item, isArray := strings.CutPrefix(kind.string(), "Array<"); isArray {
			item = strings.TrimSuffix(item, ">")
			fields[i] = flow.Property{List: true, Pos: pos}
			if len(value.parts()) == 0 {
				d.itemTypes[pos] = d.field(item, nil, pos, layer).Type
			}
			for n := range d.items(value) {
				fields[i].Items = append(fields[i].Items, d.field(item, n, d.pos(n), layer))
			}
		} else if kind != nil {
			fields[i] = d.field(kind.text, value, pos, layer)
		}
		fields[i].Name = d.word(d.need(field, "__identifier"))
	}
	return fields
}

// field reads one value, which may be null, of the type kind.
func (d *document) field(kind string, n *node, pos flow.Pos, layer ldtkLayer) flow.Property {
	p := flow.Property{Pos: pos}
	if n != nil && n.kind == nullNode {
		n = nil
	}
	switch kind, enum, _ := strings.Cut(kind, "."); kind {
	case "Int":
		p.Value = flow.Int(d.integer(n))
	case "Float":
		p.Value = flow.Float(d.float(n))
	case "Bool":
		p.Value = flow.Bool(d.boolean(n, false))
	case "String", "Multilines", "MultiLines", "Text", "Color", "LocalEnum", "ExternEnum", "Enum":
		p.Class, p.Value = d.intern(enum), flow.Text(d.word(n))
	case "FilePath":
		p.Value = flow.Text(strings.Clone(n.string()))
	case "Point":
		centre := add(d.vec(n, "cx", "cy"), flow.Vec{X: 0.5, Y: 0.5})
		p.Value = flow.Vector(add(layer.origin, scale(centre, layer.cellSize)))
	case "EntityRef":
		p.Type, p.Value = flow.TypeEntity, flow.Text(d.word(n.get("entityIid")))
	case "Tile":
		for member := range n.all() {
			p.Items = append(p.Items, flow.Property{
				Name: d.intern(member.name), Type: flow.TypeInt, Value: flow.Int(d.integer(member)), Pos: pos,
			})
		}
	default:
		d.fail(flow.CodeUnsupported, pos, "the field type %s is not supported", wording.Quote(kind))
	}
	p.Type = cmp.Or(p.Type, p.Value.Type())
	if n == nil {
		p.Value = flow.Value{}
	}
	return p
}
