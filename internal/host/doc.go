// Package host is the core's World in any game. It knows entities by id alone: a [World] turns ids into the game's
// own entities, and a physics.Space, if there is one, gives them bodies.
//
// The host is made of parts that each have a file of their name:
//
//   - the roster has a record of each entity: whether the game or the stage made it, and whether it is still there;
//   - the [Catalog] has the texts, outlines and declared parts that entities share;
//   - placements are the host's copy of where each entity is and of its [Parts], which the world corrects;
//   - sensors find who enters and leaves volumes, contacts who begins and ceases to touch, and interactions who uses what;
//   - orders are the walks, pushes and tracks that go on from tick to tick;
//   - reattachment matches the game's own entities with those of a restored state.
//
// A tick calls [Host.Follow] before the engine's first phase, and then [Host.SenseVolumes], [Host.SenseContacts] and
// [Host.SenseInteractions]. What the host is asked to change while the world or the space is locked waits for the
// next tick. What it must remember is the plain-data [State]; all else is a cache.
package host
