package cinematics_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

type verdicts struct {
	winner int
	losers []string
	issues []string
}

// scan is the evaluator as the manual words it, with no index.
func scan(triggers []cinematics.Trigger, request cinematics.Request, facts *cinematics.Facts) verdicts {
	has := func(tags []string, tag string) bool {
		return slices.ContainsFunc(tags, func(held string) bool { return strings.HasPrefix(held+".", tag+".") })
	}
	v := verdicts{winner: -1}
	var unsafe []string
	reasons := map[int]cinematics.Reason{}
	for i, t := range triggers {
		subject := []string{t.Volume, t.Interactable, t.Event}[t.Kind]
		for j, field := range []string{t.ID, t.Sequence, subject} {
			if field == "" {
				code := []string{"trigger-id", "sequence", []string{"volume", "interactable", "event"}[t.Kind]}[j]
				v.issues = append(v.issues, strconv.Itoa(i)+"missing-"+code)
			}
		}
		if t.By == "" {
			t.By = []string{"Player", "Player", "any"}[t.Kind]
		}
		switch {
		case t.Kind != request.Kind || subject != request.Subject:
		case t.ID == "" || t.Sequence == "" || subject == "":
			reasons[i] = cinematics.Invalid
		case t.Consume && facts.Spent[t.ID]:
			reasons[i] = cinematics.Spent
		case t.By != "any" && !has(facts.Tags, t.By):
			reasons[i] = cinematics.WrongActor
		case t.RequiredTag != "" && !has(slices.Concat(facts.Tags, facts.GameTags), t.RequiredTag):
			reasons[i] = cinematics.MissingTag
		case slices.Contains(t.When, "false"):
			reasons[i] = cinematics.ConditionFalse
		case t.Cooldown != "" && facts.CoolingDown[t.ID]:
			reasons[i] = cinematics.CoolingDown
		case request.Replay && t.ReplayUnsafe:
			reasons[i] = cinematics.ReplayUnsafe
			unsafe = append(unsafe, strconv.Itoa(i)+"replay-unsafe")
		default:
			reasons[i] = cinematics.Outranked
			if v.winner < 0 || t.Priority > triggers[v.winner].Priority {
				v.winner = i
			}
		}
	}
	for i := range triggers {
		if reason, ok := reasons[i]; ok && i != v.winner {
			v.losers = append(v.losers, strconv.Itoa(i)+reason.String())
		}
	}
	v.issues = append(v.issues, unsafe...)
	return v
}

func TestEvaluatorAgreesWithAPlainScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	name := func() string { return pick("a", "a", "a", "b", "") }
	tag := func() string { return pick("Player", "Player.One", "Key", "Key.Red", "Keys") }
	seen := map[cinematics.Reason]bool{}
	var result cinematics.Evaluation
	for round := range 3000 {
		facts := &cinematics.Facts{
			Tags: []string{tag(), tag()}, GameTags: []string{tag()}, Spent: map[string]bool{}, CoolingDown: map[string]bool{},
			When: func(t *cinematics.Trigger) bool { return t.When[0] == "true" },
		}
		triggers := make([]cinematics.Trigger, r.IntN(30))
		for i := range triggers {
			id := "t" + strconv.Itoa(i)
			facts.Spent[id], facts.CoolingDown[id] = r.IntN(3) == 0, r.IntN(3) == 0
			triggers[i] = cinematics.Trigger{
				ID: pick(id, id, id, id, ""), Kind: cinematics.TriggerKind(r.IntN(3)), Sequence: name(),
				Volume: name(), Interactable: name(), Event: name(), RequiredTag: pick("", tag()), By: pick("", "any", tag()),
				Consume: r.IntN(2) == 0, ReplayUnsafe: r.IntN(3) == 0, Priority: r.IntN(4) - 2,
				When: [][]flow.Expr{nil, {"true"}, {"false"}}[r.IntN(3)], Cooldown: flow.Expr(pick("", "1s")),
			}
		}
		request := cinematics.Request{Kind: cinematics.TriggerKind(r.IntN(3)), Subject: name(), Replay: r.IntN(2) == 0, State: facts}
		cinematics.NewEvaluator(triggers).EvaluateInto(&result, request)
		got := verdicts{winner: -1}
		if result.Won() {
			got.winner = result.Winner.Index
		}
		for _, l := range result.Losers {
			got.losers, seen[l.Reason] = append(got.losers, strconv.Itoa(l.Index)+l.Reason.String()), true
		}
		for _, issue := range result.Issues {
			got.issues = append(got.issues, strconv.Itoa(issue.Index)+string(issue.Diagnostic().Code))
		}
		want := scan(triggers, request, facts)
		if got.winner != want.winner || !slices.Equal(got.losers, want.losers) || !slices.Equal(got.issues, want.issues) {
			t.Fatalf("round %d:\n got %v\nwant %v", round, got, want)
		}
	}
	if len(seen) != int(cinematics.Outranked) {
		t.Errorf("only these reasons came up: %v", seen)
	}
}

func TestEvaluateIntoAllocatesNothing(t *testing.T) {
	e := cinematics.NewEvaluator(cinematics.CouncilTriggers())
	request := cinematics.Request{Kind: cinematics.GameplayEvent, Subject: "GameplayEvent.Cinematic.CouncilIntro",
		Replay: true, State: &cinematics.Facts{}}
	var result cinematics.Evaluation
	if n := testing.AllocsPerRun(10, func() { e.EvaluateInto(&result, request) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if len(result.Issues) != 1 || result.Issues[0].Diagnostic().Severity != flow.Warning {
		t.Errorf("issues %v, want one warning", result.Issues)
	}
}
