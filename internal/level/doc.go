// Package level reads the objects of Tiled (.tmx, .tmj) and LDtk (.ldtk) maps.
//
// [Import] turns the map of a level spec into entities, and [Objects] lists a map as the editor placed it.
// Both read through an fs.FS and name files by their paths in it. A map may refer to files above its own
// folder, so tools that take paths from a user read through [Disk].
package level
