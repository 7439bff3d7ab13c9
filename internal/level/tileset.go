package level

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// The top bits of a gid mirror its tile within the object's box. The other two turn only the tiles of a tile layer.
const (
	flipX   = 1 << 31
	flipY   = 1 << 30
	gidMask = 1<<28 - 1
)

// tilesetRef is a tileset as a map or a template names or embeds it. It is read only if an object uses it.
type tilesetRef struct {
	first int64
	node  *node
}

type tileset struct {
	name   string
	size   flow.Vec
	offset flow.Vec
	anchor flow.Vec // where in its box a tile object's origin is, from 0 to 1
	tiles  map[int64]*tile
	plain  tile // stands for the tiles that say nothing of their own
}

type tile struct {
	set        *tileset
	class      string
	size       flow.Vec
	properties flow.Properties
}

// setTile makes o the tile object that gid, in the document d, stands for.
func (m *tiledMap) setTile(o *tiledObject, d *document, gid *node) {
	bits := d.integer(gid)
	id := bits & gidMask
	if id == 0 {
		return
	}
	refs := m.tilesetRefs(d)
	at := sort.Search(len(refs), func(i int) bool { return refs[i].first > id }) - 1
	if at < 0 {
		d.fail(flow.CodeUnknownName, d.pos(gid), "no tileset has the tile %d", id)
		return
	}
	set := m.tileset(d, refs[at].node)
	if set == nil {
		return
	}
	id -= refs[at].first
	o.Kind, o.Tileset, o.Tile = flow.ObjectTile, set.name, int(id)
	o.FlipX, o.FlipY = bits&flipX != 0, bits&flipY != 0
	o.tile = cmp.Or(set.tiles[id], &set.plain)
}

func (m *tiledMap) tilesetRefs(d *document) []tilesetRef {
	refs, known := m.tilesets[d]
	if !known {
		for n := range d.root.each("tileset", "tilesets") {
			refs = append(refs, tilesetRef{d.integer(d.need(n, "firstgid")), n})
		}
		slices.SortStableFunc(refs, func(a, b tilesetRef) int { return cmp.Compare(a.first, b.first) })
		m.tilesets[d] = refs
	}
	return refs
}

func (m *tiledMap) tileset(d *document, n *node) *tileset {
	if source := n.get("source"); source != nil {
		if d = d.follow(source); d == nil {
			return nil
		}
		n = d.root
	}
	if set := m.loaded[n]; set != nil {
		return set
	}
	set := &tileset{
		name:   d.word(n.get("name")),
		size:   flow.Vec{X: d.number(d.need(n, "tilewidth")), Y: d.number(d.need(n, "tileheight"))},
		offset: d.vec(n.get("tileoffset"), "x", "y"),
		anchor: d.anchor(n.get("objectalignment")),
		tiles:  map[int64]*tile{},
	}
	set.plain = tile{set: set, size: set.size}
	for t := range n.each("tile", "tiles") {
		set.tiles[d.integer(d.need(t, "id"))] = &tile{
			set:   set,
			class: d.word(cmp.Or(t.get("class"), t.get("type"))),
			size: cmp.Or(
				d.vec(t, "width", "height"), d.vec(t.get("image"), "width", "height"), d.vec(t, "imagewidth", "imageheight"), set.size,
			),
			properties: m.properties(d, t.get("properties")),
		}
	}
	m.loaded[n] = set
	return set
}

func (d *document) anchor(alignment *node) flow.Vec {
	if alignment == nil || alignment.text == "unspecified" {
		return flow.Vec{Y: 1}
	}
	at := slices.Index(strings.Fields("topleft top topright left center right bottomleft bottom bottomright"), alignment.text)
	if at < 0 {
		d.fail(flow.CodeUnsupported, d.pos(alignment), "the object alignment %s is not supported", alignment.describe())
	}
	return flow.Vec{X: float64(at%3) / 2, Y: float64(at/3) / 2}
}

// apply gives an object what it inherits from its tile, and puts its box where Tiled draws the tile.
func (t *tile) apply(o *tiledObject) {
	o.Kind, o.Class, o.Properties = flow.ObjectTile, cmp.Or(o.Class, t.class), inherit(t.properties, o.Properties)
	o.size = flow.Vec{X: cmp.Or(o.size.X, t.size.X), Y: cmp.Or(o.size.Y, t.size.Y)}
	stretch := flow.Vec{X: o.size.X / max(t.size.X, 1), Y: o.size.Y / max(t.size.Y, 1)}
	o.corner = add(times(t.set.offset, stretch), times(o.size, scale(t.set.anchor, -1)))
}
