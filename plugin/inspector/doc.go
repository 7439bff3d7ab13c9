// Package inspector shows a stage's scripts as they run, over the game's own picture, and tells why things happened.
//
//   - [New] makes an [Inspector], with [Options].
//   - [Inspector.Update] and [Inspector.Draw] are all that a game calls. F1 opens and closes it.
//   - [Inspector.DrawFinalScreen] draws it at the window's resolution, which a game of less than 960x540 needs.
//   - [Inspector.UpdateWith] takes an [Input] in place of the real keyboard and mouse.
//
// While it is open, F2 pauses and resumes, and F3 steps one tick. [plugin.Stage.Paused] then reports true, and a game
// holds its physics.
package inspector
