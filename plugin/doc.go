// Package plugin is the ready-made stage for a game that has an arche world and, if it likes, a cp space.
//
// It wraps package [stage], whose documentation lists all that a stage can do, by task. A [Stage] has every method of
// [stage.Stage] and [stage.Base], and a [Subject] every method of [stage.Subject]. The types and functions here that
// have the same names, such as [Call], [Event] and [Action], are those of package stage for arche's entities.
//
// # What is particular to arche and cp
//
//   - [New] makes a Stage, with [Options]. [Stage.Attach] puts one of the game's entities on it, with its cp body.
//   - [Subject.Body], [Subject.SetBody] and [Stage.Owner] go between entities and cp's bodies.
//   - [Property] lets scripts read and animate a field of one of the game's components.
//   - [Stage.Text] and [Stage.Shape] make the handles that package components holds; [Stage.TextOf] and [Stage.ShapeOf] read them.
//   - [Stage.Listener] makes idle entities free, and [Stage.Systems] is Update for a scheduler of systems.
package plugin
