package cinematics

import "fmt"

// Evaluation is the answer to a Request.
type Evaluation struct {
	Winner Candidate // its Trigger is nil if none won
	Losers []Loss    // the other triggers of the request's kind and subject, in the order declared
	Issues []Issue   // those of all the triggers, then the replay-unsafe matches
}

// Won reports whether there is a winner.
func (e *Evaluation) Won() bool { return e.Winner.Trigger != nil }

// Loss is a candidate that did not win.
type Loss struct {
	Candidate
	Reason Reason
}

// Reason is the first test that a candidate failed.
type Reason uint8

// The reasons, in the order tested.
const (
	Eligible       Reason = iota // it failed none
	Invalid                      // it has a blocking issue
	Spent                        // it was consumed
	WrongActor                   // the instigator lacks the tag in By
	MissingTag                   // neither the instigator nor the game holds RequiredTag
	ConditionFalse               // When does not hold
	CoolingDown                  // its sequence started less than Cooldown ago
	ReplayUnsafe                 // replay playback is on
	Outranked                    // the winner has a higher priority, or the same and was declared first
)

// String returns the reason in a few words.
func (r Reason) String() string {
	names := [...]string{"eligible", "invalid", "spent", "wrong actor", "missing tag", "condition false",
		"cooling down", "refused in replay playback", "outranked"}
	if int(r) >= len(names) {
		return fmt.Sprintf("reason %d", r)
	}
	return names[r]
}

// Why says in words why one of the losers lost.
func (e *Evaluation) Why(l Loss) string {
	switch l.Reason {
	case WrongActor:
		return fmt.Sprintf("%s: the instigator is not tagged %s", l.Reason, l.ActorTag())
	case MissingTag:
		return fmt.Sprintf("%s: neither the instigator nor the game holds %s", l.Reason, l.RequiredTag)
	case ConditionFalse:
		return fmt.Sprintf("%s: %s", l.Reason, l.When)
	case Outranked:
		return fmt.Sprintf("%s by %s, priority %d against %d", l.Reason, e.Winner.ID, e.Winner.Priority, l.Priority)
	default:
		return l.Reason.String()
	}
}
