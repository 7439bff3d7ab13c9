package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// terms is all that decides whether a trigger that is never spent answers a request.
type terms struct {
	kind                cinematics.TriggerKind
	subject             string
	actor, required     string
	when                string
	isRefusedInPlayback bool
}

func termsOf(t *cinematics.Trigger) terms {
	return terms{t.Kind, t.Subject(), t.ActorTag(), t.RequiredTag, fmt.Sprintf("%q", t.When), t.ReplayUnsafe}
}

// outrankedTriggers warns of each trigger that another beats whenever it could answer.
func (c *checker) outrankedTriggers() {
	beats := func(i, j int) bool {
		return c.Triggers[i].Priority > c.Triggers[j].Priority || c.Triggers[i].Priority == c.Triggers[j].Priority && i < j
	}
	best := map[terms]int{}
	for i := range c.Triggers {
		t := &c.Triggers[i]
		if own := termsOf(t); !t.Consume && t.Cooldown == "" && !strings.Contains(own.when, "(") { // a call may answer differently each time
			if rival, ok := best[own]; !ok || beats(i, rival) {
				best[own] = i
			}
		}
	}
	for i := range c.Triggers {
		t, winner := &c.Triggers[i], i
		for _, easier := range termsOf(t).implied() {
			if rival, ok := best[easier]; ok && beats(rival, winner) {
				winner = rival
			}
		}
		if rival := &c.Triggers[winner]; winner != i {
			why := "has a higher priority"
			if rival.Priority == t.Priority {
				why = "has the same priority and is declared first"
			}
			c.warn(flow.CodeNeverWins, t.Source.Head(), "",
				"the trigger %q never wins: %q answers the same requests, is never spent, and %s", t.ID, rival.ID, why)
		}
	}
}

// implied returns the terms that hold whenever t does.
func (t terms) implied() []terms {
	var all []terms
	for _, actor := range append(lineage(t.actor), "") {
		for _, required := range slices.Concat(lineage(t.required), lineage(t.actor), []string{""}) {
			for _, when := range []string{t.when, "[]"} {
				all = append(all, terms{t.kind, t.subject, actor, required, when, false},
					terms{t.kind, t.subject, actor, required, when, t.isRefusedInPlayback})
			}
		}
	}
	return all
}
