package save

import (
	"time"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/outline"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// Image is the logical state of a game. Files hold it under the names of these fields, so a field may be added
// but never renamed or given another meaning. A reference to an item of a list counts from 1, and 0 is none.
// Entities are referred to by serial number, and times are in sub-ticks.
type Image struct {
	Format     int           `cbor:",omitempty"` // the Version that made it; format 1 leaves it out
	Game       string        `cbor:",omitempty"`
	PlayTime   time.Duration `cbor:",omitempty"`
	TickRate   int
	Tick       int64
	Clocks     [2]int64
	TickLength int64 `cbor:"Stride"`
	Paused     bool  `cbor:",omitempty"`
	Seed       uint64
	Random     uint64 // the stream of what runs in no script

	EntitySerial, RunSerial, Tickets, Reserved uint64

	Globals   []Variable `cbor:",omitempty"`
	Tags      []string   `cbor:",omitempty"`
	Levels    []Level    `cbor:",omitempty"`
	Memories  []Memory   `cbor:",omitempty"`
	Templates []Template `cbor:",omitempty"`
	Entities  []Entity   `cbor:",omitempty"` // oldest first
	Scripts   []Script   `cbor:",omitempty"`
	Runs      []Run      `cbor:",omitempty"` // in the order in which each entity lists them
	Threads   []Thread   `cbor:",omitempty"` // each after its parent and its older siblings
	Events    []Event    `cbor:",omitempty"`

	// These tell a rename from a removal and an addition.
	AllScripts []ScriptName      `cbor:",omitempty"`
	ObjectIDs  map[string]string `cbor:",omitempty"` // the ids of maps' named objects, by their templates' keys
	Renames    []string          `cbor:",omitempty"` // the project's core.Program.Renames, which the image has followed

	Inbox, Held, Sliced []Item `cbor:",omitempty"`

	World        host.State        // its ids are serial numbers
	Properties   []Property        `cbor:",omitempty"`
	Calls        []Call            `cbor:",omitempty"`
	Kept         map[string][]byte `cbor:",omitempty"` // the game's own data
	KeptVersions map[string]int    `cbor:",omitempty"` // of that data, where it is not 1

	later laterRenames
	// extractedSkips has the steps that a thread was to skip, and that a refactoring has moved into a callee.
	extractedSkips []passedEffect
}

// Level is a level that is loaded.
type Level struct {
	Name                                  string
	Loaded, Started, WantUnload, WantLoad bool     `cbor:",omitempty"`
	Start                                 []string `cbor:",omitempty"` // the scripts and levels that it listed
	Removed                               []string `cbor:",omitempty"` // the keys of its declared entities that are gone
}

// Memory is one thing that a level remembers of an entity.
type Memory struct {
	Template string
	Removed  bool     `cbor:",omitempty"`
	Enabled  *bool    `cbor:",omitempty"`
	Variable Variable `cbor:",omitzero"`

	// About is one of the words in memoryWords, for a memory whose value is that of Variable, which then has no name.
	About string `cbor:",omitempty"`
	// A spawned entity's Template is its prefab. These tell which one of that prefab it was, and where.
	Serial uint64 `cbor:",omitempty"`
	Level  string `cbor:",omitempty"`
}

// Template is what was declared of some entities, which tells what an edit has added or taken away.
type Template struct {
	Key                      string
	External, Disabled       bool     `cbor:",omitempty"`
	Tags, Scripts, Variables []string `cbor:",omitempty"`
}

// Entity is an entity as scripts know it.
type Entity struct {
	Serial           uint64
	Template         int
	Name, Level      string     `cbor:",omitempty"`
	Tags             []string   `cbor:",omitempty"`
	Variables        []Variable `cbor:",omitempty"`
	Inside, Touching []uint64   `cbor:",omitempty"`

	Unstarted, Unloading, Disabled, External bool `cbor:",omitempty"`

	Spawned  bool `cbor:"Newborn,omitempty"` // in this tick
	Removing bool `cbor:"Dying,omitempty"`
	OwnsName bool `cbor:"Bearer,omitempty"`
}

// Script is a script that runs, that one which runs may call, or whose places remember something.
type Script struct {
	Name    string
	Outline outline.Outline
	Labels  map[int]string `cbor:",omitempty"` // of the places where threads stand, for messages
	Callees map[int]int    `cbor:",omitempty"` // the trees that its steps call, by place
	Wires   []Wire         `cbor:",omitempty"`
	Twins   map[int]int    `cbor:",omitempty"` // by place: how many other steps of the project have its effect

	Remembered []Variable `cbor:",omitempty"` // such as which of its lines have been said once

	Forward, Backward *sequence.Fingerprint `cbor:",omitempty"` // of a sequence, for each way in which a run plays it

	// These are for Compare.
	places      []*core.Place // by node of the outline
	inlinedInto string        // the name of a script that has its steps now
}

// Wire leads from one node of a graph, or one state of a machine, to another. Both are places.
type Wire struct{ From, To int }

// ScriptName is a script that the project had, whether or not it ran.
type ScriptName struct {
	Name string
	// Fingerprint is that of its outline. A tree that nothing lists has none, since it leaves nothing behind.
	Fingerprint digest.Sum `cbor:",omitempty"`
}

// Run is one instance of a script.
type Run struct {
	Serial uint64
	Script int
	Self   uint64 `cbor:",omitempty"`
	Level  string `cbor:",omitempty"`
	Random uint64
	Locals []Variable `cbor:",omitempty"`
	Owns   []uint64   `cbor:",omitempty"` // the entities that go with it
	Passed int        `cbor:",omitempty"` // the moments of a sequence that lie behind the playhead
	Fired  []int      `cbor:",omitempty"` // the places of its keys that have fired in this pass

	lacksInputs bool // it is made of steps that an edit has extracted from its caller
}

// StepRef is a step of a thread's script.
type StepRef struct {
	Place int    `cbor:",omitempty"` // in the outline; none for the thread that tells of a stopped run
	Part  string `cbor:",omitempty"`
	Nth   int    `cbor:",omitempty"` // how many steps of the place have that Part before it
}

// Thread is one line of control. The first of a run is its root.
type Thread struct {
	StepRef
	Run    int
	Parent int `cbor:",omitempty"`
	Ticket uint64
	Since  uint32 `cbor:",omitempty"`
	Waits  uint16 `cbor:",omitempty"`
	Due    int64  `cbor:",omitempty"`
	Order  uint64 `cbor:",omitempty"` // of its timer, among those that are due together
	Ticks  uint32 `cbor:",omitempty"` // how long its timer was set for, if that is known
	Event  int    `cbor:",omitempty"`

	Idle, Heard, Woken, Calling, Locking, Freezing, Exempt bool `cbor:",omitempty"`

	Frame, Data []Variable     `cbor:",omitempty"`
	KeptEvents  []KeptEvent    `cbor:"Mail,omitempty"`
	EachQueue   []QueuedEntity `cbor:"Picks,omitempty"`
	Skips       []Skip         `cbor:",omitempty"`
	Handovers   []Handover     `cbor:",omitempty"`
}

// KeptEvent is an event that a thread keeps.
type KeptEvent struct {
	Event int
	Mark  int32 `cbor:",omitempty"`
}

// Skip is a place that has had its turn, and that an earlier edit has put ahead of a thread.
type Skip struct {
	Place  int
	Failed bool `cbor:",omitempty"`
}

// Handover is a step that has had its turn, and that an earlier edit has moved into a script which a place is yet to start.
type Handover struct {
	Place  int
	Effect digest.Sum // as outline.Node.Effect gives it
}

// QueuedEntity is an entity that a thread has set aside for a step, such as an each.
type QueuedEntity struct {
	StepRef
	Entity uint64
}

// Event is an event that is queued or kept.
type Event struct {
	Type                    string
	Target, Other           uint64     `cbor:",omitempty"`
	Name, Level             string     `cbor:",omitempty"`
	Data                    []Variable `cbor:",omitempty"`
	Expires                 int64      `cbor:",omitempty"`
	Within                  uint64     `cbor:",omitempty"`
	Queue                   uint8      `cbor:",omitempty"`
	NoSubstates, NoInternal bool       `cbor:",omitempty"`
}

// Item is queued work, for an event or a thread.
type Item struct {
	Kind   string
	Ref    int
	Status uint8 `cbor:",omitempty"`
}

// Property is the value of a property that the game has registered.
type Property struct {
	Value
	Entity uint64
	Name   string
}

// Call is what the game's value for a waiting call holds.
type Call struct {
	Ticket uint64
	Fields []Variable `cbor:",omitempty"`
	Data   []byte     `cbor:",omitempty"`
}

// itemKinds are the words for core.ItemKind.
func itemKinds() []string {
	return []string{"event", "held event", "wake", "complete", "stopped", "slice"}
}
