package level

import (
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// tiledMap reads one Tiled map, in either format.
type tiledMap struct {
	worldMap
	doc      *document
	listing  *listing
	grid     grid
	infinite bool
	count    int // of the objects so far
	classes  map[string]*tiledClass

	// What many objects share is read once.
	tilesetRefs     map[*document][]tilesetRef // those that the map and each template name, by first gid
	tilesets        map[*node]*tileset
	templates       map[*document]*tiledObject
	defaultsByClass map[*tiledClass]flow.Properties
}

// tiledLayer is what a layer and the groups around it do to its objects and tiles.
type tiledLayer struct {
	name     string
	offset   flow.Vec
	parallax flow.Vec
	hidden   bool
	solid    bool
}

// scrolls reports whether the layer moves at another speed than the world.
func (layer tiledLayer) scrolls() bool { return layer.parallax != flow.Vec{X: 1, Y: 1} }

func (d *document) isTiledMap() bool {
	return d.root.name == "map" || !d.xml && d.root.get("layers") != nil
}

// readTiled adds a Tiled map to a listing, moved by offset.
func (d *document) readTiled(l *listing, inWorld worldMap, offset flow.Vec) {
	g, valid := d.readGrid()
	if !valid {
		return
	}
	m := tiledMap{
		worldMap: inWorld, doc: d, listing: l, grid: g, classes: d.tiledClasses(l.spec),
		infinite:    d.boolean(d.root.get("infinite"), false),
		tilesetRefs: map[*document][]tilesetRef{}, tilesets: map[*node]*tileset{},
		templates: map[*document]*tiledObject{}, defaultsByClass: map[*tiledClass]flow.Properties{},
	}
	m.readLayers(d.root, tiledLayer{offset: offset, parallax: flow.Vec{X: 1, Y: 1}})
	size := d.vec(d.root, "width", "height")
	if !m.infinite && size.X >= 1 && size.Y >= 1 {
		l.extend(g.bounds(cell{}, cell{int(size.X) - 1, int(size.Y) - 1}).moved(offset))
	}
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
			m.readLayers(n, m.readLayer(n, outer, true))
		case "layer", "tilelayer":
			m.readTileLayer(n, m.readLayer(n, outer, true))
		case "objectgroup":
			m.readObjects(n, m.readLayer(n, outer, false))
		case "imagelayer":
			m.readLayer(n, outer, false)
		default:
			// In XML, layers stand among other elements.
			if !d.xml && kind != "" {
				d.fail(flow.CodeUnsupported, d.pos(n.get("type")), "the layer type %s is not supported", wording.Quote(kind))
			}
		}
	}
}

// readLayer reads what all kinds of layer have. One that can hold tiles can be solid.
func (m *tiledMap) readLayer(n *node, outer tiledLayer, holdsTiles bool) tiledLayer {
	d := m.doc
	factor := flow.Vec{X: 1, Y: 1}
	d.override(&factor.X, n.get("parallaxx"))
	d.override(&factor.Y, n.get("parallaxy"))
	layer := tiledLayer{
		name:     d.word(n.get("name")),
		offset:   add(outer.offset, d.vec(n, "offsetx", "offsety")),
		parallax: multiply(outer.parallax, factor),
		hidden:   outer.hidden || !d.boolean(n.get("visible"), true),
	}
	if holdsTiles {
		layer.solid = m.listing.solid.offer(layer.name) || outer.solid
	} else {
		m.listing.solid.others[layer.name] = true
	}
	return layer
}

// override sets a value to a node's number, unless the node is absent.
func (d *document) override(value *float64, n *node) {
	if n != nil {
		*value = d.number(n)
	}
}

func (m *tiledMap) readObjects(group *node, layer tiledLayer) {
	d, l := m.doc, m.listing
	l.reserve(max(len(d.list(group.get("objects"))), len(group.children)))
	for n := range group.each("object", "objects") {
		if l.full() {
			return
		}
		if n.kind != recordNode {
			d.mismatch(n, "an object")
			continue
		}
		o := m.readObject(d, n)
		m.count++
		if id := d.integer(n.get("id")); id != 0 {
			o.ID = strconv.FormatInt(id, 10)
		} else {
			o.ID = idByOrder(m.count)
		}
		o.Level, o.Layer, o.Hidden = m.name, layer.name, o.Hidden || layer.hidden
		o.project(m.grid, layer.offset)
		o.Properties = m.withDefaults(m.classDefaults(o.Class), o.Properties)
		l.add(d.reader, o.Object, len(o.points), origin{scope: m.scope, drawn: !o.isPicture(), parallax: layer.scrolls()})
	}
}

// idByOrder returns the id of an object that has none, as in the oldest Tiled maps and in LDtk before 1.0.
func idByOrder(place int) string { return "n" + strconv.Itoa(place) }
