package level

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
)

// readTileLayer makes the solids of a tile layer that the level asks for, and measures an infinite map.
func (m *tiledMap) readTileLayer(n *node, layer tiledLayer) {
	if m.infinite && m.listing.wantsBounds {
		m.measureLayer(n, layer)
	}
	d := m.doc
	if !layer.solid || !d.checkCells(m.grid, d.root) {
		return
	}
	merged, partsByTile := newMerger(m.grid), map[uint32][]solidPart{}
	m.eachTile(n, func(c cell, gid uint32) bool {
		parts, known := partsByTile[gid]
		if !known {
			parts = m.solidParts(gid, n)
			partsByTile[gid] = parts
		}
		for _, part := range parts {
			merged.add(c, part)
		}
		return m.listing.fitsUnmerged(d, n, merged)
	})
	if m.listing.full() {
		return
	}
	base := flow.Object{Level: m.name, Layer: layer.name, Hidden: layer.hidden, Pos: d.pos(n)}
	base.Properties = m.withDefaults(m.classDefaults(d.word(n.get("class"))), m.propertiesOf(d, n))
	m.listing.addSolids(d.reader, merged, base, layer.offset, origin{scope: m.scope, parallax: layer.scrolls()})
}

// measureLayer extends the listing's bounds to the cells that a layer of an infinite map uses.
func (m *tiledMap) measureLayer(n *node, layer tiledLayer) {
	one := identity().bounds(m.grid.outline()).moved(layer.offset)
	m.eachTile(n, func(c cell, _ uint32) bool {
		m.listing.extend(one.moved(m.grid.anchor(c)))
		return true
	})
}

// solidParts returns what is solid of a cell with this tile: the tile's collision shapes, or else the whole cell.
func (m *tiledMap) solidParts(gid uint32, layer *node) []solidPart {
	t, _ := m.findTile(m.doc, int64(gid&gidMask), layer)
	if t == nil {
		return nil
	}
	var parts []solidPart
	transform, offset := m.tileTransform(t, gid)
	for _, o := range m.collisionShapes(t) {
		shape := transformShape(o.Shape, transform.after(rotation(o.Rotation)))
		parts = append(parts, m.grid.part(add(transform.apply(o.At), offset), shape))
	}
	if len(parts) == 0 {
		return []solidPart{m.grid.wholeCell()}
	}
	return parts
}

// collisionShapes returns the shapes from a tile's collision editor, measured from the top left of its image.
func (m *tiledMap) collisionShapes(t *tile) (shapes []flow.Object) {
	set, editor := t.set, orthogonalGrid(t.size)
	if set.isometricCell != (flow.Vec{}) {
		// The editor then shows one isometric cell, at the bottom of the image.
		editor = isometricGrid(set.isometricCell, 1)
		editor.origin.Y = t.size.Y - set.isometricCell.Y
	}
	for n := range t.collision.each("object", "objects") {
		o := m.readObject(set.doc, n)
		o.project(editor, flow.Vec{})
		if !isEmpty(o.Shape) {
			shapes = append(shapes, o.Object)
		}
	}
	return shapes
}

// tileTransform tells how Tiled draws a tile in a cell: a point of its image lands at transform.apply(point)
// plus offset, from the cell's anchor.
func (m *tiledMap) tileTransform(t *tile, gid uint32) (transform matrix, offset flow.Vec) {
	size, stretch := t.size, flow.Vec{X: 1, Y: 1}
	if t.set.fillsCell {
		size = m.grid.cellSize
		stretch = flow.Vec{X: size.X / cmp.Or(t.size.X, 1), Y: size.Y / cmp.Or(t.size.Y, 1)}
	}
	if t.set.keepsAspect {
		stretch = flow.Vec{X: min(stretch.X, stretch.Y), Y: min(stretch.X, stretch.Y)}
	}
	transform = scaling(stretch.X, stretch.Y)
	sign := func(bit uint32) float64 {
		if gid&bit != 0 {
			return -1
		}
		return 1
	}
	mirror := scaling(sign(flipX), sign(flipY))
	switch {
	case m.grid.stagger != nil && m.grid.stagger.hexagonal:
		degrees := 0.0
		if gid&flipDiagonal != 0 {
			degrees += 60
		}
		if gid&turn120 != 0 {
			degrees += 120
		}
		transform = rotation(degrees).after(mirror).after(transform)
	case gid&flipDiagonal != 0:
		transform = mirror.after(matrix{flow.Vec{Y: 1}, flow.Vec{X: 1}}).after(transform)
		size = swapAxes(size)
	default:
		transform = mirror.after(transform)
	}
	// The image turns about its centre, and keeps its bottom left corner at the anchor.
	centre := add(multiply(t.set.offset, stretch), multiply(size, flow.Vec{X: 0.5, Y: -0.5}))
	return transform, subtract(centre, transform.apply(scale(t.size, 0.5)))
}
