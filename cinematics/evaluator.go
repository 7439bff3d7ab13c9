package cinematics

import (
	"slices"
	"strings"
)

// Evaluate picks the trigger that answers a request. It changes nothing: spending the winner and playing its
// sequence are up to the caller. For many requests, make an Evaluator once.
func Evaluate(triggers []Trigger, request Request) Evaluation {
	return NewEvaluator(triggers).Evaluate(request)
}

// Evaluator is a list of triggers, validated and indexed: a request costs only as much as the triggers that
// match it. It never changes, so goroutines may share it.
type Evaluator struct {
	triggers []Trigger
	ruleOf   []int32 // by trigger
	rules    []rule
	issues   []Issue
	subjects [GameplayEvent + 1]map[string]stretch
	matches  []match // those of one kind and subject lie together
}

// Among many triggers, a request's time goes to fetching memory. So what it reads is small and packed.
type (
	stretch struct{ from, to int32 }
	match   struct{ trigger, rule int32 }
)

// rule is what judging a trigger takes. Most share theirs with many others.
type rule struct {
	actorTag, requiredTag string
	priority              int

	invalid, consume, conditional, cools, replayUnsafe bool
}

// NewEvaluator indexes a copy of the triggers.
func NewEvaluator(triggers []Trigger) *Evaluator {
	e := &Evaluator{triggers: slices.Clone(triggers), ruleOf: make([]int32, len(triggers))}
	known := map[rule]int32{}
	for i := range e.triggers {
		c, before := e.candidate(i), len(e.issues)
		e.issues = c.validate(e.issues)
		r := rule{
			actorTag: c.ActorTag(), requiredTag: c.RequiredTag, priority: c.Priority,
			invalid: len(e.issues) > before, consume: c.Consume, conditional: len(c.When) > 0, cools: c.Cooldown != "", replayUnsafe: c.ReplayUnsafe,
		}
		if _, found := known[r]; !found {
			known[r], e.rules = int32(len(e.rules)), append(e.rules, r)
		}
		e.ruleOf[i] = known[r]
	}
	for kind := range e.subjects {
		e.subjects[kind] = e.index(TriggerKind(kind))
	}
	return e
}

func (e *Evaluator) candidate(index int) Candidate { return Candidate{&e.triggers[index], index} }

// index adds the matches of one kind, and returns where those of each subject are.
func (e *Evaluator) index(kind TriggerKind) map[string]stretch {
	var subjects []string
	groups := map[string][]match{}
	for i := range e.triggers {
		if t := &e.triggers[i]; t.Kind == kind {
			if groups[t.Subject()] == nil {
				subjects = append(subjects, t.Subject())
			}
			groups[t.Subject()] = append(groups[t.Subject()], match{int32(i), e.ruleOf[i]})
		}
	}
	index, packed := make(map[string]stretch, len(subjects)), strings.Join(subjects, "")
	for _, subject := range subjects {
		from := len(e.matches)
		e.matches = append(e.matches, groups[subject]...)
		index[packed[:len(subject)]], packed = stretch{int32(from), int32(len(e.matches))}, packed[len(subject):]
	}
	return index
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
	result.Winner, result.Losers, result.Issues = Candidate{}, result.Losers[:0], append(result.Issues[:0], e.issues...)
	if request.Kind > GameplayEvent {
		return
	}
	at, winner, best := e.subjects[request.Kind][request.Subject], -1, 0
	for i, m := range e.matches[at.from:at.to] {
		c, r := e.candidate(int(m.trigger)), &e.rules[m.rule]
		reason := r.check(c, &request)
		switch reason {
		case ReplayUnsafe:
			result.Issues = append(result.Issues, Issue{c, CodeReplayUnsafe})
		case Eligible:
			reason = Outranked
			if winner < 0 || r.priority > best {
				winner, best = i, r.priority
			}
		}
		result.Losers = append(result.Losers, Loss{c, reason})
	}
	if winner >= 0 {
		result.Winner = result.Losers[winner].Candidate
		result.Losers = append(result.Losers[:winner], result.Losers[winner+1:]...)
	}
}

// Check tells whether the trigger at an index could answer a request, leaving aside its kind, its subject and
// its rivals. It is for a winner that had to wait for its turn.
func (e *Evaluator) Check(index int, request Request) Reason {
	return e.rules[e.ruleOf[index]].check(e.candidate(index), &request)
}

func (r *rule) check(c Candidate, request *Request) Reason {
	state := request.State
	if state == nil {
		state = &Facts{}
	}
	switch {
	case r.invalid:
		return Invalid
	case r.consume && state.IsSpent(c):
		return Spent
	case r.actorTag != "" && !state.InstigatorHas(r.actorTag):
		return WrongActor
	case r.requiredTag != "" && !state.InstigatorHas(r.requiredTag) && !state.GameHas(r.requiredTag):
		return MissingTag
	case r.conditional && !state.Allows(c):
		return ConditionFalse
	case r.cools && state.IsCoolingDown(c):
		return CoolingDown
	case request.Replay && r.replayUnsafe:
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
