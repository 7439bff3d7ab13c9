package script

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// A row ties a key to the spec that it makes. Editors show doc when they complete the key.
type row struct {
	key  string
	spec any
	doc  string
}

// Verbs returns the built-in verbs of steps, which no action of a game's can be named.
func Verbs() []string {
	return plans().forms[reflect.TypeFor[flow.Step]()].(stepForm).verbs.keys(false)
}

// TrackKinds returns the built-in kinds of track, which no kind of a game's can be named.
func TrackKinds() []string {
	return plans().forms[reflect.TypeFor[cinematics.Track]()].(*union).keys(false)
}

// Variants returns the type of every step, node and track.
func Variants() []reflect.Type {
	types := []reflect.Type{reflect.TypeFor[flow.Call](), reflect.TypeFor[flow.StepNode](), reflect.TypeFor[cinematics.CustomTrack]()}
	for _, r := range slices.Concat(verbs(), nodeKinds(), trackKinds()) {
		types = append(types, reflect.TypeOf(r.spec))
	}
	return types
}

func verbs() []row {
	return []row{
		{"log", flow.Log{}, "Write a line."},
		{"sequence", flow.Sequence{}, "Run steps in order; fail at the first that fails."},
		{"selector", flow.Selector{}, "Try steps in order; succeed at the first that succeeds."},
		{"if", flow.If{}, "Run then if the condition holds, and else if not."},
		{"while", flow.While{}, "Run do for as long as the condition holds."},
		{"repeat", flow.Repeat{}, "Run do so many times."},
		{"each", flow.Each{}, "Run do once for each entity that has a tag or is inside a volume."},
		{"parallel", flow.Parallel{}, "Run steps side by side; all must succeed."},
		{"race", flow.Race{}, "Run steps side by side; the first to end decides."},
		{"timeout", flow.Timeout{}, "Cancel do and fail when the time is up."},
		{"do", flow.Try{}, "Run steps, and then finally, however they end."},
		{"lock_input", flow.LockInput{}, "Hold the input lock around steps."},
		{"random", flow.Random{}, "Run one of the steps."},
		{"invert", flow.Invert{}, "Run steps, and give the opposite result."},
		{"succeed", flow.Succeed{}, "Succeed, whatever the steps do."},
		{"fail", flow.Fail{}, "Fail, with a reason."},
		{"wait", flow.Wait{}, "Wait for a duration."},
		{"wait_for", flow.WaitFor{}, "Wait for an event."},
		{"wait_until", flow.WaitUntil{}, "Wait until a condition holds."},
		{"run", flow.Run{}, "Run a tree or a machine, and wait for it."},
		{"play", flow.Play{}, "Play a sequence, and wait for it."},
		{"launch", flow.Launch{}, "Start a script without waiting for it."},
		{"stop", flow.Stop{}, "Cancel a script."},
		{"set", flow.Set{}, "Give variables values."},
		{"unset", flow.Unset{}, "Take the values of variables away."},
		{"emit", flow.Emit{}, "Send an event to an entity, or to everyone."},
		{"tag", flow.Tag{}, "Give a tag to an entity, or to the game."},
		{"untag", flow.Untag{}, "Take a tag away."},
		{"spawn", flow.Spawn{}, "Make an entity from a prefab."},
		{"despawn", flow.Despawn{}, "Remove an entity."},
		{"load", flow.Load{}, "Load a level."},
		{"unload", flow.Unload{}, "Unload a level."},
		{"teleport", flow.Teleport{}, "Put an entity somewhere, and stop it."},
		{"push", flow.Push{}, "Set an entity's velocity."},
		{"walk", flow.Walk{}, "Move an entity in a straight line, and wait until it is there."},
		{"enable", flow.Enable{}, "Switch on an entity's volume, interactable and solid shape."},
		{"disable", flow.Disable{}, "Switch off an entity's volume, interactable and solid shape."},
		{"say", flow.Say{}, "Show a line, and wait for the player."},
		{"ask", flow.Ask{}, "Show options, and run the one that the player picks."},
		{"playback", cinematics.Playback{}, "Pause, seek, speed up, reverse, loop or skip a sequence."},
	}
}

func scenarioVerbs() []row {
	return []row{
		{"tick", flow.Tick{}, "Let so many ticks, or so much time, pass."},
		{"expect", flow.Expect{}, "Fail the scenario unless the condition holds."},
		{"expect_log", flow.ExpectLog{}, "Fail the scenario unless exactly these lines were logged since the last expect_log."},
		{"expect_line", flow.ExpectLine{}, "Fail the scenario unless a say or an ask is up with this text, and with these options if any are given."},
		{"expect_diagnostic", flow.ExpectDiagnostic{}, "Fail the scenario unless this code was reported."},
		{"interact", flow.Interact{}, "Make an entity use the nearest interactable."},
		{"press", flow.Press{}, "Press and release a named input."},
		{"answer", flow.Answer{}, "Pick an option, counted from 1, or dismiss a line."},
		{"skip", flow.Skip{}, "Skip the cutscene that plays."},
		{"complete", flow.Complete{}, "Complete the oldest outstanding call of an action."},
		{"replay", flow.Replay{}, "Switch replay playback on or off."},
		{"pause", flow.Pause{}, "Pause the game, or let it go on."},
		{"save_and_restore", flow.SaveAndRestore{}, "Save, and restore into a fresh world."},
	}
}

func nodeKinds() []row {
	return []row{
		{"on", flow.OnNode{}, "Start a chain when an event comes."},
		{"trigger", flow.TriggerNode{}, "Start a chain when an actor enters or leaves a volume."},
		{"query", flow.QueryNode{}, "Give values to the nodes that use them."},
		{"branch", flow.BranchNode{}, "Fire true or false."},
		{"gate", flow.GateNode{}, "Pass events on while open."},
		{"once", flow.OnceNode{}, "Pass only the first event on, until reset."},
		{"toggle", flow.ToggleNode{}, "Fire odd and even in turn."},
		{"counter", flow.CounterNode{}, "Count up and down from a first value."},
		{"timer", flow.TimerNode{}, "Fire repeatedly between start and stop."},
		{"join", flow.JoinNode{}, "Fire when an event has reached each of these pins."},
		{"graph", flow.SubgraphNode{}, "Hold another graph."},
		{"input", flow.InputNode{}, "Be an input pin of the node that holds this graph."},
		{"output", flow.OutputNode{}, "Be an output pin of the node that holds this graph."},
	}
}

func trackKinds() []row {
	return []row{
		{"events", cinematics.EventTrack{}, "Run steps at given times."},
		{"property", cinematics.PropertyTrack{}, "Animate a variable, or a property such as lead.position."},
		{"camera", cinematics.CameraTrack{}, "Move the camera."},
		{"subtitles", cinematics.SubtitleTrack{}, "Show lines."},
		{"fade", cinematics.FadeTrack{}, "Cover the screen with a colour."},
		{"audio", cinematics.AudioTrack{}, "Play sounds."},
		{"animation", cinematics.AnimationTrack{}, "Play the game's animation clips on roles."},
		{"sequences", cinematics.SequenceTrack{}, "Play other sequences as parts of this one."},
	}
}

func enums() map[reflect.Type]enumForm {
	types := enumForm{""}
	for typ := flow.TypeBool; typ <= flow.TypeDuration; typ++ {
		types = append(types, typ.String())
	}
	return map[reflect.Type]enumForm{
		reflect.TypeFor[flow.Type]():               types,
		reflect.TypeFor[flow.BodyKind]():           {"dynamic", "kinematic", "static"},
		reflect.TypeFor[flow.Missing]():            {"", "warn", "ignore", "fail"},
		reflect.TypeFor[flow.Scope]():              {"entity", "state"},
		reflect.TypeFor[flow.Queue]():              {"multiple", "keep_first", "keep_last"},
		reflect.TypeFor[cinematics.Loop]():         {"false", "true", "ping_pong"},
		reflect.TypeFor[cinematics.TriggerKind]():  {"area_enter", "interact", "gameplay_event"},
		reflect.TypeFor[cinematics.PropertyType](): {"float", "int", "bool", "vec", "color"},
		reflect.TypeFor[cinematics.Busy]():         {"queue", "drop", "interrupt"},
	}
}
