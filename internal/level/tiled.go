package level

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// tiledMap reads one Tiled map, in either format.
type tiledMap struct {
	doc       *document
	listing   *listing
	tilesets  map[*document][]tilesetRef // those that the map and each template name, by first gid
	loaded    map[*node]*tileset
	templates map[*document]*tiledObject
}

// tiledLayer is what a layer and the groups around it do to its objects.
type tiledLayer struct {
	name     string
	offset   flow.Vec
	parallax flow.Vec
	hidden   bool
}

// tiledObject is an object before it is placed. An instance of a template starts as a copy of the template's.
type tiledObject struct {
	flow.Object
	outline
	tile *tile
}

func (d *document) readTiled(l *listing, offset flow.Vec) {
	if orientation := d.root.get("orientation"); orientation != nil && orientation.text != "orthogonal" {
		d.fail(flow.CodeUnsupported, d.pos(orientation), "the orientation %s is not supported; only orthogonal maps are", orientation.describe())
		return
	}
	m := tiledMap{
		doc: d, listing: l,
		tilesets: map[*document][]tilesetRef{}, loaded: map[*node]*tileset{}, templates: map[*document]*tiledObject{},
	}
	m.readLayers(d.root, tiledLayer{offset: offset, parallax: flow.Vec{X: 1, Y: 1}})
}

func (m *tiledMap) readLayers(group *node, outer tiledLayer) {
	d, layers := m.doc, group.parts()
	if !d.xml {
		layers = d.list(group.get("layers"))
	}
	for i := range layers {
		n, kind := &layers[i], layers[i].name
		if !d.xml {
			kind = d.need(n, "type").string()
		}
		switch kind {
		case "group":
			m.readLayers(n, d.layer(n, outer))
		case "objectgroup":
			m.readObjects(n, d.layer(n, outer))
		case "", "tilelayer", "imagelayer":
		default:
			if !d.xml { // where layers stand among other elements
				d.fail(flow.CodeUnsupported, d.pos(n.get("type")), "the layer type %s is not supported", wording.Quote(kind))
			}
		}
	}
}

func (d *document) layer(n *node, outer tiledLayer) tiledLayer {
	layer := tiledLayer{
		name:     d.word(n.get("name")),
		offset:   add(outer.offset, d.vec(n, "offsetx", "offsety")),
		parallax: outer.parallax,
		hidden:   outer.hidden || !d.boolean(n.get("visible"), true),
	}
	factor := flow.Vec{X: 1, Y: 1}
	d.override(&factor.X, n.get("parallaxx"))
	d.override(&factor.Y, n.get("parallaxy"))
	layer.parallax = times(layer.parallax, factor)
	return layer
}

func (d *document) override(value *float64, n *node) {
	if n != nil {
		*value = d.number(n)
	}
}

func (m *tiledMap) readObjects(group *node, layer tiledLayer) {
	d, l := m.doc, m.listing
	l.expect(max(len(d.list(group.get("objects"))), len(group.children)))
	for n := range group.each("object", "objects") {
		if l.full() {
			return
		}
		if n.kind != recordNode {
			d.mismatch(n, "an object")
			continue
		}
		pos, o := d.pos(n), m.template(n.get("template"))
		m.overlay(&o, d, n)
		o.ID = "n" + strconv.Itoa(len(l.objects)+1) // the oldest maps have no ids
		if id := d.integer(n.get("id")); id != 0 {
			o.ID = strconv.FormatInt(id, 10)
		}
		o.Layer, o.Hidden, o.Pos = layer.name, o.Hidden || layer.hidden, pos
		o.origin = add(layer.offset, o.origin)
		if o.tile != nil {
			o.tile.apply(&o)
		}
		if o.Kind == flow.ObjectPoint {
			o.size = flow.Vec{}
		}
		l.add(d.reader, o.Object, o.outline, traits{
			drawn:    o.Kind != flow.ObjectTile && o.Kind != flow.ObjectText,
			parallax: layer.parallax != flow.Vec{X: 1, Y: 1},
		})
	}
}

// template returns what an object starts from: the template that ref names, if any.
func (m *tiledMap) template(ref *node) tiledObject {
	base := tiledObject{Object: flow.Object{Kind: flow.ObjectRectangle}}
	if ref.string() == "" {
		return base
	}
	d := m.doc.follow(ref)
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
		switch part := &n.children[i]; part.name {
		case "name":
			if part.text != "" {
				o.Name = strings.Clone(part.text)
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
			o.Kind, o.Text = flow.ObjectText, strings.Clone(part.text+part.get("text").string())
		case "properties":
			o.Properties = inherit(o.Properties, m.properties(d, part))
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
