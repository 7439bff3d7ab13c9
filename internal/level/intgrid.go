package level

import (
	"encoding/json"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
)

// solidValues is the values of an IntGrid layer that a level makes solid.
type solidValues struct {
	all    bool
	picked map[int]bool
}

// solidValues finds a layer in the level's "solid". Its name stands for all its values, and Layer/walls or Layer/1
// for one of them.
func (p *ldtkProject) solidValues(l *listing, definition *node, layer string) solidValues {
	solid := solidValues{all: l.solid.offer(layer), picked: map[int]bool{}}
	if len(l.solid.wanted) == 0 {
		return solid
	}
	for i, n := range definition.get("intGridValues").parts() {
		value := i + 1 // in older projects, a value is its place in the list
		if n.get("value") != nil {
			value = int(p.doc.integer(n.get("value")))
		}
		for _, name := range []string{strconv.Itoa(value), p.doc.word(n.get("identifier"))} {
			if name != "" && l.solid.offer(layer+"/"+name) {
				solid.picked[value] = true
			}
		}
	}
	return solid
}

// readIntGrid makes the solids of an LDtk IntGrid layer.
func (d *document) readIntGrid(l *listing, layer *node, solid solidValues, base flow.Object, placed ldtkLayer) {
	g := orthogonalGrid(flow.Vec{X: placed.cellSize, Y: placed.cellSize})
	if !solid.all && len(solid.picked) == 0 || !d.checkCells(g, layer) {
		return
	}
	columns, rows := int(d.number(d.need(layer, "__cWid"))), int(d.number(d.need(layer, "__cHei")))
	if !l.countCells(d, layer, columns, rows) {
		return
	}
	merged, whole := newMerger(g), g.wholeCell()
	for i, value := range d.intGridValues(layer, columns*rows) {
		if value != 0 && (solid.all || solid.picked[value]) {
			merged.add(cell{i % columns, i / columns}, whole)
		}
		if !l.fitsUnmerged(d, layer, merged) {
			return
		}
	}
	base.Pos = d.pos(layer)
	l.addSolids(d.reader, merged, base, placed.origin, origin{parallax: placed.parallax})
}

// intGridValues returns the value of each cell, row by row, with 0 for an empty one.
func (d *document) intGridValues(layer *node, count int) (values []int) {
	raw, valid := layer.get("intGridCsv"), true
	if raw != nil {
		valid = json.Unmarshal([]byte(raw.text), &values) == nil && len(values) == count
	} else if raw = layer.get("intGrid"); raw != nil {
		// Before LDtk 0.8, only the cells that are set were saved, and values counted from 0.
		var cells []struct{ CoordID, V int }
		valid = json.Unmarshal([]byte(raw.text), &cells) == nil
		values = make([]int, count)
		for _, c := range cells {
			// A level that was made smaller may keep cells beyond its edge.
			if c.CoordID >= 0 && c.CoordID < count {
				values[c.CoordID] = c.V + 1
			}
		}
	}
	if !valid {
		d.fail(flow.CodeSyntax, d.pos(raw), "expected a whole number for each of the layer's %d cells", count)
		return nil
	}
	return values
}
