package verbs

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// nodeKinds is the table of the kinds of a graph's nodes. Package graph compiles them, since they share its wires.
func nodeKinds() []*Entry {
	return []*Entry{
		{
			Name: "on", Doc: "Start a chain when an event comes.", Compiler: specOf[flow.OnNode](), Reads: Events,
			Idle: idleBy(func(n flow.OnNode, reached pins) string { return unarmed(n.Disarmed, reached) }),
			Refers: []Reference{
				{Field: "Event", Kind: symbol.Event, Access: symbol.Hear, At: "At", AtTagged: "Tagged"},
				{Field: "Tagged", Kind: symbol.Tag, Access: symbol.Read},
			},
		},
		{
			Name: "trigger", Doc: "Start a chain when an actor enters or leaves a volume.", Compiler: specOf[flow.TriggerNode](), Reads: Events,
			Idle: idleBy(func(n flow.TriggerNode, reached pins) string { return unarmed(n.Disarmed, reached) }),
			Refers: []Reference{
				{Default: "Volume.Enter", Kind: symbol.Event, Access: symbol.Hear, At: "Volume"},
				{Default: "Volume.Exit", Kind: symbol.Event, Access: symbol.Hear, At: "Volume"},
			},
		},
		{Name: "query", Doc: "Give values to the nodes that use them.", Compiler: specOf[flow.QueryNode]()},
		{Name: "branch", Doc: "Fire true or false.", Compiler: specOf[flow.BranchNode]()},
		{Name: "gate", Doc: "Pass events on while open.", Compiler: specOf[flow.GateNode](), Idle: idleBy(gateIdle)},
		{Name: "once", Doc: "Pass only the first event on, until reset.", Compiler: specOf[flow.OnceNode]()},
		{Name: "toggle", Doc: "Fire odd and even in turn.", Compiler: specOf[flow.ToggleNode]()},
		{Name: "counter", Doc: "Count up and down from a first value.", Compiler: specOf[flow.CounterNode](), Idle: idleBy(counterIdle)},
		{Name: "timer", Doc: "Fire repeatedly between start and stop.", Compiler: specOf[flow.TimerNode](), Reads: Time, Idle: idleBy(timerIdle)},
		{Name: "join", Doc: "Fire when an event has reached each of these pins.", Compiler: specOf[flow.JoinNode](), Idle: idleBy(joinIdle)},
		{
			Name: "graph", Doc: "Hold another graph.", Compiler: specOf[flow.SubgraphNode](), Changes: Scripts,
			Idle: neverIdle, // it may have emitters of its own
			Refers: []Reference{
				{Field: "Graph", Kind: symbol.Script, Access: symbol.Start},
				{Field: "With", Kind: symbol.Variable, Access: symbol.Set, Owner: "Graph"},
			},
		},
		{Name: "input", Doc: "Be an input pin of the node that holds this graph.", Compiler: specOf[flow.InputNode](), Idle: neverIdle},
		{Name: "output", Doc: "Be an output pin of the node that holds this graph.", Compiler: specOf[flow.OutputNode]()},
	}
}

// trackKinds is the table of the kinds of a sequence's tracks. They are compiled with the sequence, whose timeline
// they share.
func trackKinds() []*Entry {
	return []*Entry{
		{Name: "events", Doc: "Run steps at given times.", Compiler: specOf[cinematics.EventTrack]()},
		{
			Name: "property", Doc: "Animate a variable, or a property such as lead.position.",
			Compiler: specOf[cinematics.PropertyTrack](), Changes: Variables | Motion | Game,
			Refers: []Reference{{Field: "Property", Kind: symbol.Variable, Access: symbol.Set}},
		},
		{Name: "camera", Doc: "Move the camera.", Compiler: specOf[cinematics.CameraTrack](), Changes: Screen},
		{Name: "subtitles", Doc: "Show lines.", Compiler: specOf[cinematics.SubtitleTrack](), Changes: Screen},
		{Name: "fade", Doc: "Cover the screen with a colour.", Compiler: specOf[cinematics.FadeTrack](), Changes: Screen},
		{Name: "audio", Doc: "Play sounds.", Compiler: specOf[cinematics.AudioTrack](), Changes: Screen},
		{
			Name: "animation", Doc: "Play the game's animation clips on roles.",
			Compiler: specOf[cinematics.AnimationTrack](), Changes: Screen | Events,
			Refers: []Reference{{Default: "Animation.Marker", Kind: symbol.Event, Access: symbol.Emit}},
		},
		{
			Name: "sequences", Doc: "Play other sequences as parts of this one.",
			Compiler: specOf[cinematics.SequenceTrack](), Changes: Scripts,
			Refers: []Reference{
				{Field: "Keys.Play", Kind: symbol.Script, Access: symbol.Start},
				{Field: "Keys.With", Kind: symbol.Variable, Access: symbol.Set, Owner: "Play"},
			},
		},
		{
			Name: "custom", Doc: "A kind of track of the game's.", NamedByGame: true,
			Compiler: specOf[cinematics.CustomTrack](), Changes: Game,
			Refers: []Reference{{Field: "Kind", Kind: symbol.TrackKind, Access: symbol.Call}},
		},
	}
}
