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
			Name: "on", Doc: "Start a chain when an event comes.",
			Example:  "on: Coin",
			Details:  "With `armed: false`, it is silent until its pin `enable` fires.",
			Compiler: specOf[flow.OnNode](), Reads: Events,
			Idle: idleBy(func(n flow.OnNode, reached pins) string { return unarmed(n.Disarmed, reached) }),
			Refers: []Reference{
				{Field: "Event", Kind: symbol.Event, Access: symbol.Hear, At: "At", AtTagged: "Tagged"},
				{Field: "Tagged", Kind: symbol.Tag, Access: symbol.Read},
			},
		},
		{
			Name: "trigger", Doc: "Start a chain when an actor enters or leaves a volume.",
			Example:  "trigger: hall",
			Details:  "It takes `armed: false`, as `on` does.",
			Compiler: specOf[flow.TriggerNode](), Reads: Events,
			Idle: idleBy(func(n flow.TriggerNode, reached pins) string { return unarmed(n.Disarmed, reached) }),
			Refers: []Reference{
				{Default: "Volume.Enter", Kind: symbol.Event, Access: symbol.Hear, At: "Volume"},
				{Default: "Volume.Exit", Kind: symbol.Event, Access: symbol.Hear, At: "Volume"},
			},
		},
		{
			Name: "query", Doc: "Give values to the nodes that use them.",
			Example:  "query: gold * 2",
			Details:  "Give one expression, or a mapping of several.",
			Compiler: specOf[flow.QueryNode](),
		},
		{
			Name: "branch", Doc: "Fire the pin true or the pin false, by a condition.",
			Example:  "branch: gold > 3",
			Compiler: specOf[flow.BranchNode](),
		},
		{
			Name: "gate", Doc: "Pass events on while open.",
			Example:  "gate: closed",
			Details:  "It starts `open` or `closed`.",
			Compiler: specOf[flow.GateNode](), Idle: idleBy(gateIdle),
		},
		{
			Name: "once", Doc: "Pass only the first event on, until reset.",
			Example:  "once: {}",
			Compiler: specOf[flow.OnceNode](),
		},
		{
			Name: "toggle", Doc: "Fire the pins odd and even in turn.",
			Example:  "toggle: {}",
			Compiler: specOf[flow.ToggleNode](),
		},
		{
			Name: "counter", Doc: "Count up and down from a first value.",
			Example:  "counter: 0",
			Compiler: specOf[flow.CounterNode](), Idle: idleBy(counterIdle),
		},
		{
			Name: "timer", Doc: "Fire repeatedly between start and stop.",
			Example:  "timer: 2s",
			Details:  "Another `start` restarts it.",
			Compiler: specOf[flow.TimerNode](), Reads: Time, Idle: idleBy(timerIdle),
		},
		{
			Name: "join", Doc: "Fire when an event has reached each of these pins.",
			Example:  "join: [left, right]",
			Details:  "It then starts over.",
			Compiler: specOf[flow.JoinNode](), Idle: idleBy(joinIdle),
		},
		{
			Name: "graph", Doc: "Hold another graph.",
			Example:  "graph: Fuse",
			Details:  "See [subgraphs](graphs.md#subgraphs).",
			Compiler: specOf[flow.SubgraphNode](), Changes: Scripts,
			Idle: neverIdle, // it may have emitters of its own
			Refers: []Reference{
				{Field: "Graph", Kind: symbol.Script, Access: symbol.Start},
				{Field: "With", Kind: symbol.Variable, Access: symbol.Set, Owner: "Graph"},
			},
		},
		{
			Name: "input", Doc: "Be an input pin of the node that holds this graph.",
			Example:  "input: light",
			Compiler: specOf[flow.InputNode](), Idle: neverIdle,
		},
		{
			Name: "output", Doc: "Be an output pin of the node that holds this graph.",
			Example:  "output: bang",
			Compiler: specOf[flow.OutputNode](),
		},
	}
}

// trackKinds is the table of the kinds of a sequence's tracks. They are compiled with the sequence, whose timeline
// they share.
func trackKinds() []*Entry {
	return []*Entry{
		{
			Name: "events", Doc: "Run steps at given times.",
			Example:  "events: [{at: 1s, do: {log: gasp}}]",
			Details:  "See [event keys](sequences.md#event-keys).",
			Compiler: specOf[cinematics.EventTrack](),
		},
		{
			Name: "property", Doc: "Animate a variable, or a property such as lead.position.",
			Example:  "{property: hero.position, keys: [{at: 2s, value: [90, 0]}]}",
			Details:  "See [property tracks](sequences.md#property-tracks).",
			Compiler: specOf[cinematics.PropertyTrack](), Changes: Variables | Motion | Game,
			Refers: []Reference{{Field: "Property", Kind: symbol.Variable, Access: symbol.Set}},
		},
		{
			Name: "camera", Doc: "Move the camera.",
			Example:  "camera: [{at: 1s, look: gate, zoom: 2}]",
			Details:  "`look` is a point, or an entity to follow. `zoom` multiplies the game's own zoom. What a key leaves out stays as it was. `ease: step` is a cut.",
			Compiler: specOf[cinematics.CameraTrack](), Changes: Screen,
		},
		{
			Name: "subtitles", Doc: "Show lines.",
			Example:  "subtitles: [{at: 1s, for: 2s, who: Odo, text: Look.}]",
			Details:  "Without `for`, a subtitle lasts until the next key or the end.",
			Compiler: specOf[cinematics.SubtitleTrack](), Changes: Screen,
		},
		{
			Name: "fade", Doc: "Cover the screen with a colour.",
			Example:  "fade: [{at: 0s, value: 0}, {at: 1s, value: 1}]",
			Details:  "`value` goes from 0, which is clear, to 1, which hides the picture. `color` is `\"#rrggbb\"`, and black by default.",
			Compiler: specOf[cinematics.FadeTrack](), Changes: Screen,
		},
		{
			Name: "audio", Doc: "Play sounds.",
			Example:  "audio: [{at: 0s, clip: gong}]",
			Details:  "A sound starts at the right offset after a seek, keeps playing through a hold, and stops with its sequence.",
			Compiler: specOf[cinematics.AudioTrack](), Changes: Screen,
		},
		{
			Name: "animation", Doc: "Play the game's animation clips on roles.",
			Example:  "animation: [{at: 0s, role: lead, clip: bow}]",
			Details:  "Without `for`, a clip lasts until that role's next key.",
			Compiler: specOf[cinematics.AnimationTrack](), Changes: Screen | Events,
			Refers: []Reference{{Default: "Animation.Marker", Kind: symbol.Event, Access: symbol.Emit}},
		},
		{
			Name: "sequences", Doc: "Play other sequences as parts of this one.",
			Example:  "sequences: [{at: 1s, play: Welcome}]",
			Details:  "See [sub-sequences](sequences.md#sub-sequences).",
			Compiler: specOf[cinematics.SequenceTrack](), Changes: Scripts,
			Refers: []Reference{
				{Field: "Keys.Play", Kind: symbol.Script, Access: symbol.Start},
				{Field: "Keys.With", Kind: symbol.Variable, Access: symbol.Set, Owner: "Play"},
			},
		},
		{
			Name: "custom", Doc: "Play one of the game's own kinds of track.",
			Example:     "rumble: [{at: 0s, for: 1s, strength: 0.8}]",
			Details:     "Write [its name](sequences.md#the-games-own-properties-and-tracks) in place of a built-in kind.",
			NamedByGame: true,
			Compiler:    specOf[cinematics.CustomTrack](), Changes: Game,
			Refers: []Reference{{Field: "Kind", Kind: symbol.TrackKind, Access: symbol.Call}},
		},
	}
}
