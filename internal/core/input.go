package core

import "github.com/stagecraft/stagecraft/flow"

// Op names a kind of Input. Recordings hold these texts.
type Op string

// The inputs that have methods of their own.
const (
	OpBeginTick Op = "tick"
	OpLifecycle Op = "lifecycle"
	OpFlow      Op = "flow"
	OpTimers    Op = "timers"
	OpEndTick   Op = "end"
	OpSense     Op = "sense"    // Sensed
	OpComplete  Op = "complete" // Ticket, Thread, Status
	OpEmit      Op = "emit"     // Name, Entity, Other, Args, Delivery
	OpLaunch    Op = "launch"   // Name, Entity, Args
	OpAdopt     Op = "adopt"    // Name; Value is a prefab's name, or unset; Args may have its level
	OpSpawn     Op = "spawn"    // Name; Value is the prefab's name; Sensed.Point and Sensed.Impulse are the pose; Args
)

// The inputs that go through Command. Program.Commands has more.
const (
	OpRemove    Op = "remove"    // Entity
	OpStop      Op = "stop"      // Run
	OpSet       Op = "set"       // Name, Value, and Entity for an entity's variable
	OpSetLocal  Op = "set-local" // Run, Name, Value
	OpTag       Op = "tag"       // Name, Entity or 0, and Value, a bool
	OpEnable    Op = "enable"    // Entity, and Value, a bool
	OpResult    Op = "result"    // Value, for the call of the thread with Ticket or, for 0, of the executing one
	OpPause     Op = "pause"     // Value, a bool
	OpScale     Op = "scale"     // Value, a float
	OpLevel     Op = "level"     // Name, and Value, a bool: whether to load
	OpSubscribe Op = "subscribe" // Name, and Value, a bool
	OpShutDown  Op = "shut-down"
	OpDo        Op = "do" // Steps
)

// Input is one thing that comes from outside.
type Input struct {
	Op            Op
	Name          string
	Entity, Other flow.EntityID
	Run           RunID
	Ticket        uint64
	Thread        int32 // where to find Ticket
	Status        flow.Status
	Value         flow.Value
	Args          []flow.Arg
	Delivery      Delivery
	Sensed        Sensed
	Steps         flow.Steps
}
