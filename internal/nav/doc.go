// Package nav tells where a walker can go among solids that stand still, and by which way.
//
// A [Mesh] is made for one set of solids and one walker's shape. It finds the shortest path between two points,
// tells which connected [Area] a point is in, and finds points of an area inside or outside another shape.
// A [Route] follows a path from tick to tick, and plans again when something changes.
//
// The package works with the positions that the walker's origin can take. Each convex piece of a solid is grown by
// the walker's shape into an obstacle, so that the walker is a mere point. The space between the obstacles is cut by
// vertical lines into trapezoids, the cells. Nothing is sampled on a grid, so a gap that is as wide as the walker
// lets it through, and one that is a thousandth of a unit narrower does not.
//
// After KeepClear, paths keep a small clearance from the solids, so that a game's own collision code does not stop a walker
// at a corner. They are then found in a second mesh, whose obstacles are grown as far as that closes no gap.
//
// Results have the same bits on every machine (see package exact). A Mesh keeps the memory of its searches, so it
// is not safe for concurrent use.
package nav
