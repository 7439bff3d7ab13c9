// Package sense tells what overlaps what. It allocates nothing in a steady frame.
//
// A [Figure] is a shape cut into convex pieces. A [Field] follows actors and volumes from tick to tick and reports
// each [Crossing], also those that begin and end within a tick. [Solids] finds the contacts that a physics engine does not solve:
// those of kinematic bodies with static and kinematic ones. Other collisions do not pass through this package.
//
// Field and Solids use the same broadphase. Each figure has a proxy there, with a box that is padded to hold it for
// some ticks to come. Two proxies whose padded boxes meet form a pair, and only pairs are tested. The pairs of a proxy
// are looked for again only when it leaves its padded box.
package sense
