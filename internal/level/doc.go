// Package level reads Tiled maps and worlds (.tmx, .tmj, .world) and LDtk projects (.ldtk).
//
// [Import] turns the map of a level spec into entities, and [Objects] lists a map as the editor placed it.
// Both read through an fs.FS and name files by their paths in it. A map may refer to files above its own
// folder, so tools that take paths from a user read through [Disk].
//
// The work has three steps:
//
//  1. A reader parses each XML or JSON file into a document, a tree of nodes that know their positions.
//  2. The Tiled and LDtk code turns documents into a listing of objects, placed in pixels of the drawn map.
//     The cells of solid layers are merged into further objects.
//  3. The importer decides which objects become entities, names them, and gives their variables one type each.
package level
