// Package save turns a game's state into what outlasts the process and the scripts, and back.
//
// An [Image] is the logical state: entities and runs by serial number, threads by their places in the outline of
// their script, and variables, tags and events by name. [Capture] makes one. [Encode] and [Decode] write and read it.
//
// An image comes back in three steps, which a restore, a hot reload and a replay share:
//
//  1. [Rename] gives it the names that the project has now.
//  2. [Migrate] builds a state from it, beside the game's own. No edit makes that fail. It first follows the steps
//     that have moved between a script and the trees that it calls: see refactoring.go. Those that have moved to
//     another script in some other way are only kept from running twice: see moved_steps.go.
//  3. Once the engine has that state, [Migration.Apply] does what needs the world.
//
// [Compare] tells in advance what that would do to any save of an older project.
//
// A [Hasher] reads the state by itself and not through an Image, so an equal hash shows that a restore lost nothing.
//
// To save something new, add a field to the Image, fill it in capture.go, read it in migrate.go, check it in
// validate.go if a wrong value could do harm, and add it to hash.go. A variable needs none of that.
package save
