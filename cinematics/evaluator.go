package cinematics

import "slices"

// Evaluate picks the trigger that answers a request. It changes nothing: spending the winner and playing its
// sequence are up to the caller. For many requests, make an Evaluator once.
func Evaluate(triggers []Trigger, request Request) Evaluation {
	return NewEvaluator(triggers).Evaluate(request)
}

// Evaluator is a list of triggers, validated and indexed: a request costs only as much as the triggers that
// match it. It never changes, so goroutines may share it.
type Evaluator struct {
	triggers []Trigger
	invalid  []bool
	issues   []Issue
	matches  [GameplayEvent + 1]map[string][]int
}

// NewEvaluator indexes a copy of the triggers.
func NewEvaluator(triggers []Trigger) *Evaluator {
	e := &Evaluator{triggers: slices.Clone(triggers), invalid: make([]bool, len(triggers))}
	for kind := range e.matches {
		e.matches[kind] = map[string][]int{}
	}
	for i := range e.triggers {
		c, before := e.candidate(i), len(e.issues)
		e.issues = c.validate(e.issues)
		e.invalid[i] = len(e.issues) > before
		if c.Kind <= GameplayEvent {
			e.matches[c.Kind][c.Subject()] = append(e.matches[c.Kind][c.Subject()], i)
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
	winner := -1
	for place, i := range e.matches[request.Kind][request.Subject] {
		c, reason := e.candidate(i), e.Check(i, &request)
		switch reason {
		case ReplayUnsafe:
			result.Issues = append(result.Issues, Issue{c, CodeReplayUnsafe})
		case Eligible:
			reason = Outranked
			if winner < 0 || c.Priority > result.Winner.Priority {
				winner, result.Winner = place, c
			}
		}
		result.Losers = append(result.Losers, Loss{c, reason})
	}
	if winner >= 0 {
		result.Losers = append(result.Losers[:winner], result.Losers[winner+1:]...)
	}
}

// Check tells whether the trigger at an index could answer a request, leaving aside its kind, its subject and
// its rivals. It is for a winner that had to wait for its turn.
func (e *Evaluator) Check(index int, request *Request) Reason {
	c, state := e.candidate(index), request.State
	if state == nil {
		state = &Facts{}
	}
	switch actor := c.ActorTag(); {
	case e.invalid[index]:
		return Invalid
	case c.Consume && state.IsSpent(c):
		return Spent
	case actor != "" && !state.InstigatorHas(actor):
		return WrongActor
	case c.RequiredTag != "" && !state.InstigatorHas(c.RequiredTag) && !state.GameHas(c.RequiredTag):
		return MissingTag
	case len(c.When) > 0 && !state.Allows(c):
		return ConditionFalse
	case c.Cooldown != "" && state.IsCoolingDown(c):
		return CoolingDown
	case request.Replay && c.ReplayUnsafe:
		return ReplayUnsafe
	default:
		return Eligible
	}
}

func (e *Evaluator) candidate(index int) Candidate { return Candidate{&e.triggers[index], index} }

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
