// Package host is the core's World on a game's own arche world and cp space.
//
// It is a guest in both. It never steps the space, sets a collision handler, writes UserData or takes the world's
// listener, and what it is asked to change while either is locked waits for the next tick. It runs none of the
// game's code while one of its own queries is open.
//
// A tick calls [Host.Follow] before the engine's first phase, then [Host.SenseVolumes], [Host.SenseContacts] and
// [Host.SenseInteractions]. What the host must remember is the plain-data [State]; all else is a cache.
//
// Nothing tells of an edit of a component, so each use of them has a mirror, which compares them with copies. The
// field and the ledger that captures are made from follow what their mirrors report.
// What the host itself changes, it tells those mirrors to doubt.
package host
