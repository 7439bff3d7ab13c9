// Package view presents a stage in an Ebitengine game: camera, letterbox, fades, subtitles, dialogue with choices,
// barks, prompts, quests, hold-to-skip and sound, from one Update call and one Draw call.
//
// # Setting up
//
//   - [New] makes a [View], with [Options].
//   - [View.Update] comes first in the game's Update, and [View.Draw] last in its Draw. [View.Close] ends it.
//
// # The camera
//
//   - [View.Look] tells where the game's own camera is.
//   - [View.GeoM], [View.Camera] and [View.ToWorld] give the camera to draw with, which cutscenes move.
//
// # Input
//
//   - [View.Move] is the way that the player steers, and zero while a cutscene or a dialogue has the control.
//   - [View.Bind] names keys and buttons for scripts, and for [View.Held] and [View.Pressed].
//   - [View.Label] and [View.Device] help a game with its own hints.
//   - [Options].Input replaces the devices, for tests and recordings.
//
// # Looks and sound
//
//   - [Theme] has the fonts, colours and speeds.
//   - [Pieces] has a function for each part, to replace or leave out. [Wrap] breaks text for them.
//   - [View.Dialogue] is the line that waits for the player, and [View].JournalOpen shows the quests.
//   - [Options].Sounds holds the clips of audio tracks and voices, and [View.PlaySound] plays one for the game.
package view
