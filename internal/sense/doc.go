// Package sense tells what overlaps what. It allocates nothing in a steady frame.
//
// A [Figure] is a shape cut into convex pieces. A [Field] follows actors and volumes from tick to tick and reports
// each [Crossing], also those that begin and end within a tick. [Solids] finds the contacts that a physics engine does not solve:
// those of kinematic bodies with static and kinematic ones. Both rest on one broadphase, in which only what has
// left its padded box costs anything.
package sense
