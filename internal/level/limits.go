package level

// Past these limits, which are far above real use, a map is refused as too-large.
const (
	maxFileSize   = 128 << 20
	maxDepth      = 100       // of elements, objects and lists
	maxNodes      = 4_000_000 // elements, attributes and values of one file, tile data aside
	maxObjects    = 200_000   // in one map
	maxWeight     = 2_000_000 // properties and points of one map, counted again for each use of a template or tile
	maxNameLength = 256       // of a variable that is named after a property
	maxCoordinate = 1e9
)

// maxProblems bounds the report on a map in which every object has the same fault.
const maxProblems = 50
