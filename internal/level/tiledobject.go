package level

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// tiledObject is an object before it is placed. An instance of a template starts as a copy of the template's.
type tiledObject struct {
	flow.Object
	geometry
	tile *tile
}

// readObject reads the object n of the document d, on top of its template.
func (m *tiledMap) readObject(d *document, n *node) tiledObject {
	pos := d.pos(n)
	o := m.template(d, n.get("template"))
	m.overlay(&o, d, n)
	o.Pos = pos
	return o
}

// project places an object where Tiled draws it on a grid, moved by offset.
func (o *tiledObject) project(g grid, offset flow.Vec) {
	if o.tile != nil {
		o.tile.apply(o, g)
	}
	if o.Kind == flow.ObjectPoint {
		o.size = flow.Vec{}
	}
	o.origin = add(offset, add(g.origin, g.objects.apply(o.origin)))
	projection := g.objects
	if o.isPicture() {
		projection = identity()
	}
	o.place(&o.Object, projection)
}

// isPicture reports whether an object is a tile or a text, which stand upright on any grid.
func (o *tiledObject) isPicture() bool { return o.Kind == flow.ObjectTile || o.Kind == flow.ObjectText }

// template returns what an object starts from: the template that ref names, if any.
func (m *tiledMap) template(from *document, ref *node) tiledObject {
	base := tiledObject{Object: flow.Object{Kind: flow.ObjectRectangle}}
	if ref.string() == "" {
		return base
	}
	d := from.follow(ref)
	if d == nil {
		return base
	}
	if m.templates[d] == nil {
		o := base
		if n := d.need(d.root, "object"); n != nil {
			m.overlay(&o, d, n)
			o.origin = flow.Vec{}
		}
		m.templates[d] = &o
	}
	return *m.templates[d]
}

// overlay changes o by what the object n of the document d says itself.
func (m *tiledMap) overlay(o *tiledObject, d *document, n *node) {
	for i := range n.children {
		part := &n.children[i]
		if part.kind == nullNode && part.name != "x" && part.name != "y" { // some tools write null for each part that is absent
			continue
		}
		switch part.name {
		case "name":
			if part.text != "" {
				o.Name = d.word(part)
			}
		case "class", "type":
			if part.text != "" {
				o.Class = d.word(part)
			}
		case "x":
			o.origin.X = d.number(part)
		case "y":
			o.origin.Y = d.number(part)
		case "width":
			o.size.X = d.number(part)
		case "height":
			o.size.Y = d.number(part)
		case "rotation":
			o.Rotation = d.number(part)
		case "visible":
			o.Hidden = !d.boolean(part, true)
		case "gid":
			m.setTile(o, d, part)
		case "point", "ellipse", "capsule":
			if part.kind == recordNode || d.boolean(part, false) {
				o.Kind = flow.ObjectKind(d.intern(part.name))
			}
		case "polygon", "polyline":
			o.Kind, o.points = flow.ObjectKind(d.intern(part.name)), d.points(part)
		case "text":
			o.Kind, o.Text = flow.ObjectText, d.normalised(part.text+part.get("text").string())
		case "properties":
			o.Properties = inherit(o.Properties, m.properties(d, part, n.get("propertytypes")))
		case "image": // the first versions of Tiled let an object have a picture of its own
		default:
			if d.xml && part.kind == recordNode {
				d.fail(flow.CodeUnsupported, d.pos(part), "the shape %s is not supported", wording.Quote(part.name))
			}
		}
	}
}

func (d *document) points(n *node) []flow.Vec {
	if !d.xml {
		items := d.list(n)
		points := make([]flow.Vec, len(items))
		for i := range items {
			points[i] = flow.Vec{X: d.number(d.need(&items[i], "x")), Y: d.number(d.need(&items[i], "y"))}
		}
		return points
	}
	attribute := d.need(n, "points")
	points := make([]flow.Vec, 0, min(strings.Count(attribute.string(), ","), maxWeight))
	for pair := range strings.FieldsSeq(attribute.string()) {
		x, y, found := strings.Cut(pair, ",")
		if !found {
			d.mismatch(&node{text: pair, offset: attribute.offset}, "a point as x,y")
		}
		if !found || len(points) > maxWeight {
			break
		}
		points = append(points, flow.Vec{
			X: d.number(&node{text: x, offset: attribute.offset}), Y: d.number(&node{text: y, offset: attribute.offset}),
		})
	}
	return slices.Clip(points)
}
