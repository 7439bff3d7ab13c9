// Package plugin adds level scripting and cutscenes to a game that has an arche world and, if it likes, a cp space.
//
// # Setting up
//
//   - [New] makes a [Stage], with [Options].
//   - [Action], [ActionType] and [Function] give scripts the game's own verbs and functions. [Waits] and [Returns]
//     tell the checks more about an action.
//   - [Stage.Load] reads scripts from files, and [Stage.Define] takes them as Go values.
//   - [Stage.Check] looks for mistakes in scripts, and [Stage.WriteDeclarations] lets the command line do so too.
//   - [Stage.Update] runs one tick, after the game has stepped its physics. [Stage.Close] ends the game.
//
// # Entities
//
//   - [Stage.Attach] puts the game's own on the stage. [Stage.Spawn] and [Subject.Despawn] make and remove others.
//   - [Stage.Named], [Stage.Entity], [Stage.Owner], [Subject.Name], [Subject.ID] and [Subject.Body] look them up.
//   - [Stage.AppendTagged] lists those with a tag.
//   - [Subject.Position], [Subject.Rotation] and [Subject.Enabled] read them. [Subject.Teleport], [Subject.SetEnabled]
//     and [Subject.SetBody] change them.
//   - [Subject.Interact], [Subject.Prompt] and [Subject.Inside] are about what is near.
//   - [Stage.Text] and [Stage.Shape] make the handles that components hold; [Stage.TextOf] and [Stage.ShapeOf] read them.
//   - [Stage.Listener] makes idle entities free, and [Stage.Systems] is Update for a scheduler of systems.
//
// # Talking to scripts
//
// A [Subject] is the game as a whole, which a stage is, or one entity, which [Stage.On] gives.
//
//   - [Subject.Emit] and [Stage.Send] queue events, and [Stage.Subscribe] hears them.
//   - [Stage.Signal] looks an event up once, for a game that emits it often.
//   - [Stage.Press], [Stage.Release] and [Subject.Mark] raise the events of inputs and of animation markers.
//   - [Subject.Launch] starts a script and returns its [Run], and [Subject.Stop] cancels one.
//   - [Subject.Running] tells whether a script runs, and [Subject.Runs] what each waits for.
//   - [Subject.Get], [Subject.Set], [Subject.Tag], [Subject.Untag] and [Subject.Tagged] reach variables and tags.
//   - [Stage.Do] runs steps, and [Stage.Compile] makes an [Expression].
//   - [Call.Complete] ends an action that waits. [Stage.Post] is the way in from other goroutines.
//   - [Stage.SetPaused] and [Stage.SetTimeScale] change script time. [Stage.Tick] and [Stage.TickRate] tell it.
//
// # State machines
//
//   - [Subject.Machine] gives a machine's active state and its age. [Subject.AppendMachines] and
//     [Subject.AppendLaunchable] list those that run, and those that could.
//   - [StateClass] writes a state in Go, whose methods get a [State].
//   - [Stage.Quests] lists the machines that are quests, with their journals.
//
// # Cutscenes and dialogue
//
//   - [Stage.Frame] is what to draw and play. [Stage.InputLocked] and [Stage.Frozen] tell the game what to hold.
//   - [Stage.Skip] and [Stage.Answer] are the player's. [Stage.OnLine] plugs in the game's own dialogue system.
//   - [Stage.SetTranslator] plugs in its languages, and [Stage.Translated] applies them to any text.
//   - [Subject.Play] and [Subject.Playback] give a [Playback], which pauses, seeks, reverses and loops.
//   - [Property] and [Track] let sequences animate the game's components, and add kinds of track.
//   - [Stage.SetDetail] and [Stage.SetViewpoint] thin out far ambient sequences.
//   - [Subject.Evaluate] tells which trigger would win. [Stage.SetReplayPlayback] refuses the unsafe ones.
//
// # Levels
//
//   - [Stage.LoadLevel] and [Stage.UnloadLevel] change levels; [Stage.LevelLoaded] and [Stage.AppendLevels] tell which are in.
//   - [Stage.LevelObjects] gives what a map leaves to the game. [Stage.LevelOf] and [Stage.ObjectOf] tell where an entity is from.
//
// # Saves, replays and reloads
//
//   - [Stage.Save], [Stage.Restore], [Stage.SaveFile] and [Stage.RestoreFile] work at any tick, and across edits.
//     [Restart] and [RestartAny] let a script start again whose place is gone. [Stage.BetweenTicks] tells when they happen.
//   - [Keep] adds the game's own data, in which [Subject.Serial] and [Stage.BySerial] stand for entities.
//   - [Stage.Snapshot] and [Stage.Rewind] do the same in memory. [Stage.Hash] compares states.
//   - [Stage.Record] writes what [Replay] runs again without the game.
//   - [Stage.Reload] and [Stage.Watch] change scripts and maps while the game runs.
//
// To see what scripts do and why, use the packages trace and inspector. The package view draws and plays a
// frame in Ebitengine, and stagetest runs scripts from go test.
package plugin
