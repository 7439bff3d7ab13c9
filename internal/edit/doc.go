// Package edit changes script files as their author would: only the bytes that must change do. Comments, blank lines,
// order, quotes, indentation, line ends and encoding stay, and new text follows the style around it.
//
// Nothing here writes to a disk. Each operation gives an [Edit] for each file that it touches: a list of byte ranges with
// their new text, the file's new bytes, and an exact inverse for undo.
//
//   - [New] makes an edit of plain replacements, as a quick fix needs.
//   - [Open] gives a [Document], which sets, inserts, moves, wraps and deletes the values of one YAML or JSON file.
//     A [Path] says where, and a [Value] says what.
//   - [NewProject] gives a [Project], for what concerns several files: to rename, to add and delete declarations, and to
//     change the words of a Yarn line.
//
// An operation that cannot be done safely changes nothing, and its error gives the reason. What it changes beyond what
// was asked, such as the aliases of an anchor, and what it must leave to the user, such as a map, is in its notes.
package edit
