package replay

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/save"
)

const fileKind = "recording"

// Rules counts the releases that changed what scripts do, or what the state's hash covers. Raise it with the next such
// release. The first release's recordings have 0.
const Rules = 2

// The kinds of entry other than inputs.
const (
	opCheckpoint core.Op = "(scene)"
	opHash       core.Op = "(mark)"  // the end of a tick
	opGame       core.Op = "(game)"  // a question to the game's code
	opWorld      core.Op = "(world)" // a question to its world
)

// entry is one thing that happened. Files hold it under the names of these fields. Entities and runs are given by
// serial number, and a call by its run and its thread's position in that.
type entry struct {
	Op            core.Op
	Name          string          `cbor:",omitempty"`
	Entity, Other uint64          `cbor:",omitempty"`
	Run           uint64          `cbor:",omitempty"`
	Thread        int             `cbor:",omitempty"` // from 1
	Status        flow.Status     `cbor:",omitempty"`
	Value         *save.Value     `cbor:",omitempty"`
	Args          []save.Variable `cbor:",omitempty"`
	Delivery      *core.Delivery  `cbor:",omitempty"` // Within tells only whether it is confined
	Sensed        *core.Sensed    `cbor:",omitempty"`
	Steps         specTree        `cbor:",omitempty"`

	Inside     int         `cbor:",omitempty"` // how many of the next entries came while a question was open
	Panic      string      `cbor:",omitempty"`
	Pose       *core.Pose  `cbor:",omitempty"`
	Hash       uint64      `cbor:",omitempty"`
	Checkpoint *checkpoint `cbor:"Scene,omitempty"`
}

// checkpoint is the state from which the entries after it go on.
type checkpoint struct {
	Rules         int      `cbor:",omitempty"`
	Project, Game specTree `cbor:",omitempty"` // left out while they stay the same
	State         *save.Image
	Subscribed    []string `cbor:",omitempty"` // the events that the game listens for
}

func valueOf(v flow.Value) *save.Value {
	if v.Type() == flow.TypeNone {
		return nil
	}
	saved := save.ValueOf(v)
	return &saved
}

func (r *Recorder) entryOf(in core.Input) entry {
	e := r.e
	own := entry{
		Op: in.Op, Name: in.Name, Entity: core.Serial(in.Entity), Other: core.Serial(in.Other), Run: core.Serial(in.Run),
		Status: in.Status, Value: valueOf(in.Value), Args: save.VariablesOf(in.Args),
	}
	if in.Delivery != (core.Delivery{}) {
		delivery := in.Delivery
		delivery.Within = min(delivery.Within, 1)
		own.Delivery = &delivery
	}
	if in.Sensed != (core.Sensed{}) {
		sensed := in.Sensed
		own.Entity, own.Other, sensed.A, sensed.B = core.Serial(sensed.A), core.Serial(sensed.B), 0, 0
		own.Sensed = &sensed
	}
	if in.Steps != nil {
		own.Steps = encodeSpec(in.Steps)
	}
	if t := e.ThreadWithTicket(in.Thread, in.Ticket); t != nil {
		own.Run, own.Thread = core.Serial(e.RunOf(t).ID), r.positions.positionOf(e, t)
	} else if in.Ticket != 0 {
		own.Thread = -1
	}
	return own
}
