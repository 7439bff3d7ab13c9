package level

import "github.com/stagecraft/stagecraft/flow"

// Past these limits, which are far above real use, a map is refused as too-large.
const (
	maxFileSize    = 128 << 20
	maxDepth       = 100        // of elements, objects and lists
	maxNodes       = 4_000_000  // elements, attributes and values of one file, tile data aside
	maxObjects     = 200_000    // in one map
	maxWeight      = 2_000_000  // properties and points of one map, counted again for each use of a template or tile
	maxCells       = 64_000_000 // of the layers of one map that have to be decoded
	maxClassWeight = 10_000     // members of one class, with those of the classes in it
	maxWorldMaps   = 10_000
	maxNameLength  = 256 // of a variable that is named after a property
	maxCoordinate  = 1e9
)

// maxProblems bounds the report on a map in which every object has the same fault.
const maxProblems = 50

// textWeight is how many bytes of text count as much as a property.
const textWeight = 32

// weigh returns how much properties count towards maxWeight.
func weigh(properties flow.Properties) int {
	weight := len(properties)
	for i := range properties {
		weight += weigh(properties[i].Items) + (len(properties[i].Name)+len(properties[i].Value.Text()))/textWeight
	}
	return weight
}

// full reports whether the map is past a limit, so that no more of it is to be read.
func (l *listing) full() bool { return l.weight > maxWeight }

// refuse reports that the map is past a limit, and ends its reading.
func (l *listing) refuse(r *reader, pos flow.Pos, format string, limit int) {
	r.fail(flow.CodeTooLarge, pos, format, limit)
	l.weight = maxWeight + 1
}

// countCells counts cells that are about to be decoded, and reports whether they may be.
func (l *listing) countCells(d *document, n *node, columns, rows int) bool {
	switch {
	case columns < 0 || rows < 0:
		d.fail(flow.CodeBadValue, d.pos(n), "the layer's size is negative: %d by %d", columns, rows)
		return false
	case float64(columns)*float64(rows) > float64(maxCells-l.cells):
		l.refuse(d.reader, d.pos(n), "the layers that make a map's solids and bounds may have at most %d cells", maxCells)
		return false
	}
	l.cells += columns * rows
	return !l.full()
}

// fitsUnmerged reports whether the shapes that a solid layer has given so far are few enough to merge.
func (l *listing) fitsUnmerged(d *document, layer *node, merged *merger) bool {
	if merged.size() > maxWeight {
		l.refuse(d.reader, d.pos(layer), "a solid layer may have at most %d separate shapes and rows of cells", maxWeight)
	}
	return !l.full()
}
