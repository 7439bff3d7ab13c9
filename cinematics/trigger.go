package cinematics

import "github.com/stagecraft/stagecraft/flow"

// Trigger picks a sequence when an actor enters a volume, uses an interactable, or an event comes.
type Trigger struct {
	ID           string
	Was          []string    // its former names, by which saves know it
	Kind         TriggerKind `script:",required"`
	Volume       string      // for AreaEnter
	Interactable string      // for Interact
	Event        string      // for GameplayEvent
	Sequence     string
	RequiredTag  string // on the instigator, or game-wide
	Consume      bool   // it is spent when its sequence starts
	ReplayUnsafe bool   `script:"replay_safe,not"` // it is refused in replay playback; a script writes replay_safe: false
	Priority     int
	By           string // the tag of who may enter or interact: "Player" by default, or "any"
	Busy         Busy
	When         []flow.Expr
	Cooldown     flow.Expr
	Source       *flow.Source
}

// Section returns "triggers".
func (Trigger) Section() string { return "triggers" }

// TriggerKind tells what sets a Trigger off.
type TriggerKind uint8

// The kinds of trigger.
const (
	AreaEnter TriggerKind = iota
	Interact
	GameplayEvent
)

// Busy tells what a winning Trigger does while another cutscene plays.
type Busy uint8

// The busy policies.
const (
	BusyQueue     Busy = iota // wait for its turn
	BusyDrop                  // give up
	BusyInterrupt             // skip a skippable cutscene of lower priority, or else queue
)
