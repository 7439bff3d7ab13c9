package cinematics

import (
	"slices"
	"strings"
)

// Request is something that happened, and that triggers may answer.
type Request struct {
	Kind    TriggerKind
	Subject string // the name of the volume, the interactable or the event
	Replay  bool   // whether replay playback is on
	State   State  // nil is an empty Facts
}

// Candidate is a trigger with its place among those declared, counted from 0.
type Candidate struct {
	*Trigger
	Index int
}

// State is what an evaluation needs to know of the game. Facts is a ready one.
type State interface {
	// InstigatorHas reports whether the actor behind the request holds the tag, or one below it.
	InstigatorHas(tag string) bool
	// GameHas reports the same of the game-wide tags.
	GameHas(tag string) bool
	// IsSpent is asked about a trigger that has Consume.
	IsSpent(Candidate) bool
	// IsCoolingDown is asked about a trigger that has a Cooldown.
	IsCoolingDown(Candidate) bool
	// Allows is asked about a trigger that has When, and reports whether those conditions hold.
	Allows(Candidate) bool
}

// Facts is a State made of plain values, for a game that calls the evaluator by itself.
type Facts struct {
	Tags        []string            // the instigator's
	GameTags    []string            // the game-wide ones
	Spent       map[string]bool     // by trigger id
	CoolingDown map[string]bool     // by trigger id
	When        func(*Trigger) bool // decides a trigger's conditions; without it, none holds
}

// InstigatorHas implements State.
func (f *Facts) InstigatorHas(tag string) bool { return satisfies(f.Tags, tag) }

// GameHas implements State.
func (f *Facts) GameHas(tag string) bool { return satisfies(f.GameTags, tag) }

// IsSpent implements State.
func (f *Facts) IsSpent(c Candidate) bool { return f.Spent[c.ID] }

// IsCoolingDown implements State.
func (f *Facts) IsCoolingDown(c Candidate) bool { return f.CoolingDown[c.ID] }

// Allows implements State.
func (f *Facts) Allows(c Candidate) bool { return f.When != nil && f.When(c.Trigger) }

func satisfies(held []string, tag string) bool {
	return slices.ContainsFunc(held, func(h string) bool {
		rest, ok := strings.CutPrefix(h, tag)
		return ok && (rest == "" || rest[0] == '.')
	})
}
