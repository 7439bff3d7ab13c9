package cinematics

import (
	"slices"
	"unique"
)

// Evaluate picks the trigger that answers a request. It changes nothing: spending the winner and playing its
// sequence are up to the caller. For many requests, make an Evaluator once.
func Evaluate(triggers []Trigger, request Request) Evaluation {
	return NewEvaluator(triggers).Evaluate(request)
}

// Evaluator is a list of triggers, validated and indexed: a request costs only as much as the triggers that
// match it. It never changes, so goroutines may share it.
type Evaluator struct {
	entries []entry
	issues  []Issue
	matches [GameplayEvent + 1]map[string][]entry
}

// entry is what judging a trigger takes, packed so that a request reads one short stretch of memory.
type entry struct {
	Candidate
	actorTag, requiredTag string
	priority              int

	invalid, consume, conditional, cools, replayUnsafe bool
}

// NewEvaluator indexes a copy of the triggers.
func NewEvaluator(triggers []Trigger) *Evaluator {
	e := &Evaluator{entries: make([]entry, len(triggers))}
	for kind := range e.matches {
		e.matches[kind] = map[string][]entry{}
	}
	triggers = slices.Clone(triggers)
	for i := range triggers {
		c, before := Candidate{&triggers[i], i}, len(e.issues)
		e.issues = c.validate(e.issues)
		e.entries[i] = entry{
			Candidate: c, actorTag: unique.Make(c.ActorTag()).Value(), requiredTag: unique.Make(c.RequiredTag).Value(), priority: c.Priority,
			invalid: len(e.issues) > before, consume: c.Consume, conditional: len(c.When) > 0, cools: c.Cooldown != "", replayUnsafe: c.ReplayUnsafe,
		}
		if c.Kind <= GameplayEvent {
			e.matches[c.Kind][c.Subject()] = append(e.matches[c.Kind][c.Subject()], e.entries[i])
		}
	}
	return e
}

// Issues returns the blocking issues that the triggers have whatever the request.
func (e *Evaluator) Issues() []Issue { return slices.Clone(e.issues) }

// Evaluate picks the trigger that answers a request.
func (e *Evaluator) Evaluate(request Request) Evaluation {
	var result Evaluation
	e.EvaluateInto(&result, request)
	return result
}

// EvaluateInto is Evaluate, but reuses the slices of result and so allocates nothing once they have grown.
func (e *Evaluator) EvaluateInto(result *Evaluation, request Request) {
	*result = Evaluation{Losers: result.Losers[:0], Issues: append(result.Issues[:0], e.issues...)}
	if request.Kind > GameplayEvent {
		return
	}
	winner, matches := -1, e.matches[request.Kind][request.Subject]
	for i := range matches {
		c := &matches[i]
		reason := c.check(&request)
		switch reason {
		case ReplayUnsafe:
			result.Issues = append(result.Issues, Issue{c.Candidate, CodeReplayUnsafe})
		case Eligible:
			reason = Outranked
			if winner < 0 || c.priority > matches[winner].priority {
				winner = i
			}
		}
		result.Losers = append(result.Losers, Loss{c.Candidate, reason})
	}
	if winner >= 0 {
		result.Winner, result.Losers = matches[winner].Candidate, append(result.Losers[:winner], result.Losers[winner+1:]...)
	}
}

// Check tells whether the trigger at an index could answer a request, leaving aside its kind, its subject and
// its rivals. It is for a winner that had to wait for its turn.
func (e *Evaluator) Check(index int, request Request) Reason { return e.entries[index].check(&request) }

func (c *entry) check(request *Request) Reason {
	state := request.State
	if state == nil {
		state = &Facts{}
	}
	switch {
	case c.invalid:
		return Invalid
	case c.consume && state.IsSpent(c.Candidate):
		return Spent
	case c.actorTag != "" && !state.InstigatorHas(c.actorTag):
		return WrongActor
	case c.requiredTag != "" && !state.InstigatorHas(c.requiredTag) && !state.GameHas(c.requiredTag):
		return MissingTag
	case c.conditional && !state.Allows(c.Candidate):
		return ConditionFalse
	case c.cools && state.IsCoolingDown(c.Candidate):
		return CoolingDown
	case request.Replay && c.replayUnsafe:
		return ReplayUnsafe
	default:
		return Eligible
	}
}

// ActorTag returns the tag that the instigator needs, if any. Nobody enters or interacts in a gameplay event,
// so there only a tag that was written counts.
func (t *Trigger) ActorTag() string {
	switch {
	case t.By == "any":
		return ""
	case t.By == "" && t.Kind != GameplayEvent:
		return "Player"
	default:
		return t.By
	}
}
