// Package components holds the arche components that a stage reads and writes.
//
// A game adds, queries, edits and removes these with arche's own API, and the stage follows at its next Update:
//   - [Transform] places an entity.
//   - [Actor] gives it a shape that enters volumes, with no physics body.
//   - [Volume] makes it tell who enters and leaves.
//   - [Interactable] lets actors use it.
//   - [TreeRunner] runs a script on it.
//
// [Box] and [Circle] make their shapes.
//
// The stage writes these, and a game only queries them:
//   - [Runner] marks every entity that the stage knows.
//   - [Body] marks those that have a physics body.
//   - [Running], [Succeeded] and [Failed] tell how a TreeRunner's script stands.
//
// Components hold only numbers, and handles such as [Text] and [Outline]. Arche moves components as raw bytes, where
// the garbage collector does not look, so a string, slice, map or pointer that only a component holds is freed while
// in use. That goes for a game's own components too.
package components
