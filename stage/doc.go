// Package stage adds level scripting and cutscenes to a game, whatever it keeps its entities in.
//
// A [Stage] is generic over the game's own handle of an entity, which actions, events and hooks get back. The methods
// that need no handle are those of the [Base] that it embeds. A game on arche uses package plugin, which wraps this one.
// One on Ark or donburi takes its World from package arkworld or donburiworld.
//
// # Setting up
//
//   - [New] makes a [Stage] in a [World], with [Options].
//   - [Action], [ActionType] and [Function] give scripts the game's own verbs and functions. [Waits] and [Returns]
//     tell the checks more about an action.
//   - [Base.Load] reads scripts from files, and [Base.Define] takes them as Go values.
//   - [Base.Check] looks for mistakes in scripts, and [Base.WriteDeclarations] lets the command line do so too.
//   - [Base.Update] runs one tick, after the game has stepped its physics. [Base.Close] ends the game.
//
// # Entities
//
//   - [Stage.Attach] puts the game's own on the stage. [Stage.Spawn] and [Subject.Despawn] make and remove others.
//   - [Stage.Named], [Stage.Entity], [Subject.Name], [Subject.ID] and [Subject.Body] look them up.
//   - [Stage.AppendTagged] lists those with a tag.
//   - [Subject.Position], [Subject.Rotation] and [Subject.Enabled] read them. [Subject.Teleport], [Subject.SetEnabled]
//     and [Subject.SetBody] change them.
//   - [Subject.Interact], [Subject.Prompt] and [Subject.Inside] are about what is near.
//   - [Stage.ReportContacts] takes the collisions that the game's own code has found.
//   - [Base.AppendMissing] lists the game's entities that a restored save still waits for.
//
// # Talking to scripts
//
// A [Subject] is the game as a whole, which a stage is, or one entity, which [Stage.On] gives.
//
//   - [Subject.Emit] and [Stage.Send] queue events, and [Stage.Subscribe] hears them.
//   - [Base.Signal] looks an event up once, for a game that emits it often.
//   - [Base.Press], [Base.Release] and [Subject.Mark] raise the events of inputs and of animation markers.
//   - [Subject.Launch] starts a script and returns its [Run], and [Subject.Stop] cancels one.
//   - [Subject.Running] tells whether a script runs, and [Subject.Runs] what each waits for.
//   - [Subject.Get], [Subject.Set], [Subject.Tag], [Subject.Untag] and [Subject.Tagged] reach variables and tags.
//   - [Base.Do] runs steps, and [Base.Compile] makes an [Expression].
//   - [Call.Complete] ends an action that waits. [Base.Post] is the way in from other goroutines.
//   - [Base.SetPaused] and [Base.SetTimeScale] change script time. [Base.Tick] and [Base.TickRate] tell it.
//
// # State machines
//
//   - [Subject.Machine] gives a machine's active state and its age. [Subject.AppendMachines] and
//     [Subject.AppendLaunchable] list those that run, and those that could.
//   - [StateClass] writes a state in Go, whose methods get a [State].
//   - [Base.Quests] lists the machines that are quests, with their journals.
//
// # Cutscenes and dialogue
//
//   - [Base.Frame] is what to draw and play. [Base.InputLocked] and [Base.Frozen] tell the game what to hold.
//   - [Base.Skip] and [Base.Answer] are the player's. [Base.OnLine] plugs in the game's own dialogue system.
//   - [Base.SetLanguage] picks one of the project's [Base.Languages]. [Base.SetTranslator] plugs in the game's own
//     translations, and [Base.Translated] applies either to any text.
//   - [Subject.Play] and [Subject.Playback] give a [Playback], which pauses, seeks, reverses and loops.
//   - [Property] and [Track] let sequences animate the game's components, and add kinds of track.
//   - [Base.SetDetail] and [Base.SetViewpoint] thin out far ambient sequences.
//   - [Subject.Evaluate] tells which trigger would win. [Base.SetReplayPlayback] refuses the unsafe ones.
//   - [Base.Previewing] tells that the editor is showing a sequence in place of the game.
//
// # Levels
//
//   - [Base.LoadLevel] and [Base.UnloadLevel] change levels; [Base.LevelLoaded] and [Base.AppendLevels] tell which are in.
//   - [Base.LevelObjects] gives what a map leaves to the game. [Stage.LevelOf] and [Stage.ObjectOf] tell where an entity is from.
//
// # Saves, replays and reloads
//
//   - [Base.Save], [Base.Restore], [Base.SaveFile] and [Base.RestoreFile] work at any tick, and across edits.
//     A save outlives any edit. [ReadSlot] reads its [Label] and play time. [Base.BetweenTicks] tells when they happen.
//   - [Keep] adds the game's own data, in which [Subject.Serial] and [Stage.BySerial] stand for entities.
//   - [Base.Snapshot] and [Base.Rewind] do the same in memory. [Base.Hash] compares states.
//   - [Base.Record] writes what [Replay] runs again without the game.
//   - [Base.Reload] and [Base.Watch] change scripts and maps while the game runs.
//
// To see what scripts do and why, use the packages trace and inspector. The package view draws and plays a
// frame in Ebitengine, and stagetest runs scripts from go test.
package stage
