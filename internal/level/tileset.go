package level

import (
	"cmp"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/flow"
)

// The top bits of a global tile id (gid) tell how its tile is drawn. The last two apply only in a tile layer.
const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29 // on a hexagonal map, a turn of 60 degrees
	turn120      = 1 << 28 // only on a hexagonal map
	gidMask      = 1<<28 - 1
)

// tilesetRef is a tileset as a map or a template names or embeds it. It is read only if an object or a solid uses it.
type tilesetRef struct {
	first int64
	node  *node
}

type tileset struct {
	doc       *document
	name      string
	offset    flow.Vec
	alignment *node // of its tile objects
	tiles     map[int64]*tile
	plain     tile // stands for the tiles that say nothing of their own

	isometricCell flow.Vec // the size of the cell that its collision shapes were drawn on, if that is isometric
	fillsCell     bool     // in a tile layer, its tiles are stretched to the map's cells
	keepsAspect   bool     // they are stretched equally in both directions
}

type tile struct {
	set        *tileset
	class      string
	size       flow.Vec
	properties flow.Properties
	collision  *node // the layer of its collision shapes, if any
}

// setTile makes o the tile object that gid, in the document d, stands for.
func (m *tiledMap) setTile(o *tiledObject, d *document, gid *node) {
	bits := d.integer(gid)
	if bits&gidMask == 0 {
		return
	}
	if t, id := m.findTile(d, bits&gidMask, gid); t != nil {
		o.Kind, o.Tileset, o.Tile, o.tile = flow.ObjectTile, t.set.name, int(id), t
		o.FlipX, o.FlipY = bits&flipX != 0, bits&flipY != 0
	}
}

// findTile returns the tile that a global id stands for in the document d, and its id within its tileset.
// If there is none, it reports that at the node that uses it, and returns nil.
func (m *tiledMap) findTile(d *document, gid int64, user *node) (*tile, int64) {
	refs := m.tilesetsOf(d)
	at := sort.Search(len(refs), func(i int) bool { return refs[i].first > gid }) - 1
	if at < 0 {
		d.fail(flow.CodeUnknownName, d.pos(user), "no tileset has the tile %d", gid)
		return nil, 0
	}
	set := m.tileset(d, refs[at].node)
	if set == nil {
		return nil, 0
	}
	id := gid - refs[at].first
	return cmp.Or(set.tiles[id], &set.plain), id
}

func (m *tiledMap) tilesetsOf(d *document) []tilesetRef {
	refs, known := m.tilesetRefs[d]
	if !known {
		for n := range d.root.each("tileset", "tilesets") {
			refs = append(refs, tilesetRef{d.integer(d.need(n, "firstgid")), n})
		}
		slices.SortStableFunc(refs, func(a, b tilesetRef) int { return cmp.Compare(a.first, b.first) })
		m.tilesetRefs[d] = refs
	}
	return refs
}

// tileset reads the tileset that the node n of the document d embeds or names.
func (m *tiledMap) tileset(d *document, n *node) *tileset {
	if source := n.get("source"); source != nil {
		d = d.follow(source)
		if d == nil {
			return nil
		}
		n = d.root
	}
	if set := m.tilesets[n]; set != nil {
		return set
	}
	set := &tileset{
		doc: d, name: d.word(n.get("name")), offset: d.vec(n.get("tileoffset"), "x", "y"),
		alignment: n.get("objectalignment"), tiles: map[int64]*tile{},
		fillsCell:   n.get("tilerendersize").string() == "grid",
		keepsAspect: n.get("fillmode").string() == "preserve-aspect-fit",
	}
	set.plain = tile{set: set, size: flow.Vec{X: d.number(d.need(n, "tilewidth")), Y: d.number(d.need(n, "tileheight"))}}
	if editor := n.get("grid"); editor.get("orientation").string() == "isometric" {
		cellSize := d.vec(editor, "width", "height")
		if cellSize.X >= 1 && cellSize.Y >= 1 {
			set.isometricCell = cellSize
		}
	}
	m.readTiles(set, n)
	m.tilesets[n] = set
	return set
}

// readTiles reads the tiles that say something of their own. Before Tiled 1.2, a JSON tileset kept the tiles,
// their properties and the types of those in three records, each by tile id.
func (m *tiledMap) readTiles(set *tileset, n *node) {
	d := set.doc
	keyOf := func(member *node) *node { return &node{text: member.name, offset: member.offset} }
	for t := range n.each("tile", "tiles") {
		id := t.get("id")
		if id == nil && !d.xml && t.name != "" {
			id = keyOf(t)
		} else {
			d.need(t, "id")
		}
		set.tiles[d.integer(id)] = &tile{
			set:   set,
			class: d.word(cmp.Or(t.get("class"), t.get("type"))),
			size: cmp.Or(
				d.vec(t, "width", "height"), d.vec(t.get("image"), "width", "height"), d.vec(t, "imagewidth", "imageheight"), set.plain.size,
			),
			properties: m.propertiesOf(d, t),
			collision:  t.get("objectgroup"),
		}
	}
	types := map[string]*node{}
	for record := range n.get("tilepropertytypes").all() {
		types[record.name] = record
	}
	for record := range n.get("tileproperties").all() {
		id := d.integer(keyOf(record))
		t := *cmp.Or(set.tiles[id], &set.plain)
		t.properties = m.properties(d, record, types[record.name])
		set.tiles[id] = &t
	}
}

// objectAnchor returns where in its box a tile object's origin is, from 0 to 1.
func (set *tileset) objectAnchor(g grid) flow.Vec {
	d, alignment := set.doc, set.alignment
	if alignment == nil || alignment.text == "unspecified" {
		if g.isometric {
			return flow.Vec{X: 0.5, Y: 1}
		}
		return flow.Vec{Y: 1}
	}
	at := slices.Index([]string{"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}, alignment.text)
	if at < 0 {
		d.fail(flow.CodeUnsupported, d.pos(alignment), "the object alignment %s is not supported", alignment.describe())
	}
	return flow.Vec{X: float64(at%3) / 2, Y: float64(at/3) / 2}
}

// apply gives an object what it inherits from its tile, and puts its box where Tiled draws the tile.
func (t *tile) apply(o *tiledObject, g grid) {
	o.Kind, o.Class, o.Properties = flow.ObjectTile, cmp.Or(o.Class, t.class), inherit(t.properties, o.Properties)
	o.size = flow.Vec{X: cmp.Or(o.size.X, t.size.X), Y: cmp.Or(o.size.Y, t.size.Y)}
	// A negative size mirrors the picture.
	o.FlipX, o.FlipY = o.FlipX != (o.size.X < 0), o.FlipY != (o.size.Y < 0)
	stretch := flow.Vec{X: o.size.X / max(t.size.X, 1), Y: o.size.Y / max(t.size.Y, 1)}
	o.corner = add(multiply(t.set.offset, stretch), multiply(o.size, scale(t.set.objectAnchor(g), -1)))
}
