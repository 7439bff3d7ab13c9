package verbs

import (
	"maps"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// scenarioVerbs are the steps that only scenarios have. Each compiles to a step that waits: the runner in package
// headless does what it asks, and resumes it.
func scenarioVerbs() []*Entry {
	return []*Entry{
		{
			Name: "tick", Doc: "Let a number of ticks, or a duration, pass.",
			Example:  "tick: 2s",
			Details:  "A whole number counts ticks. Each tick steps the physics and updates the stage.",
			Compiler: compiledBy(tick),
		},
		{
			Name: "expect", Doc: "Fail the scenario unless the condition holds.",
			Example:  "expect: gold == 5",
			Compiler: compiledBy(expect),
		},
		{
			Name: "expect_log", Doc: "Fail the scenario unless exactly these lines were logged since the last expect_log.",
			Example:  "expect_log: [one, two]",
			Compiler: compiledBy(Request[flow.ExpectLog]),
		},
		{
			Name: "expect_line", Doc: "Fail the scenario unless a say or an ask is up with the given who, text, options and unavailable options.",
			Example:  "expect_line: {who: Odo, text: Good evening.}",
			Details:  "Only the fields that you give are compared.",
			Compiler: compiledBy(Request[flow.ExpectLine]),
		},
		{
			Name: "expect_diagnostic", Doc: "Fail the scenario unless this code was reported.",
			Example:  "expect_diagnostic: run-failed",
			Details:  "A warning or an error whose code is never expected fails the scenario at its end.",
			Compiler: compiledBy(Request[flow.ExpectDiagnostic]),
		},
		{
			Name: "interact", Doc: "Make an entity use the nearest interactable.",
			Example:  "interact: hero",
			Compiler: compiledBy(interact),
		},
		{
			Name: "press", Doc: "Press and release a named input.",
			Example:  "press: Whistle",
			Compiler: compiledBy(Request[flow.Press]),
		},
		{
			Name: "answer", Doc: "Pick an option by its text or its number from 1, or dismiss a line.",
			Example:  "answer: The far bank",
			Details:  "A text picks the first option that has it. A number in quotes is a text. Any number dismisses a `say`.",
			Compiler: compiledBy(answer),
		},
		{
			Name: "advance", Doc: "Dismiss lines, a tick apart, until a choice is up or none is left.",
			Example:  "advance: true",
			Compiler: compiledBy(advance),
		},
		{
			Name: "language", Doc: "Show text in a language, such as de.",
			Example:  "language: de",
			Compiler: compiledBy(Request[flow.Language]),
		},
		{
			Name: "skip", Doc: "Skip the cutscene that plays.",
			Example:  "skip: true",
			Compiler: compiledBy(Request[flow.Skip]),
		},
		{
			Name: "complete", Doc: "Complete the oldest outstanding call of an action.",
			Example:  "complete: shake",
			Details:  "That is the oldest call that the scenario has not completed, even if it was cancelled.",
			Compiler: compiledBy(complete),
			Refers:   []Reference{{Field: "Action", Kind: symbol.Action, Access: symbol.Read}},
		},
		{
			Name: "chance", Doc: "Fix the next random draw, as a share from 0 up to 1.",
			Example:  "chance: 0.75",
			Details:  "Of four equally likely outcomes, 0.75 picks the last. Several `chance` steps fix the next draws in order.",
			Compiler: compiledBy(chance),
		},
		{
			Name: "replay", Doc: "Switch replay playback on or off.",
			Example:  "replay: true",
			Details:  "See [replay playback](triggers.md#replay-playback).",
			Compiler: compiledBy(Request[flow.Replay]),
		},
		{
			Name: "pause", Doc: "Pause the game, or let it go on.",
			Example:  "pause: true",
			Compiler: compiledBy(Request[flow.Pause]),
		},
		{
			Name: "save_and_restore", Doc: "Save, and restore into a fresh world.",
			Example:  "save_and_restore: true",
			Compiler: compiledBy(Request[flow.SaveAndRestore]),
		},
	}
}

// WithScenarioVerbs returns the compilers for a scenario: those of scripts, and those of its own verbs.
func WithScenarioVerbs(ofScripts tree.Verbs) tree.Verbs {
	compilers := maps.Clone(ofScripts)
	// Each of these is an outside cause of its own, as the same call from a game is.
	tree.Precede[flow.Emit](compilers, (*core.Engine).NewCause)
	tree.Precede[flow.Launch](compilers, (*core.Engine).NewCause)
	for _, entry := range Steps() {
		if entry.ScenarioOnly {
			entry.register(compilers, entry)
		}
	}
	return compilers
}

func interact(b *tree.Builder, s flow.Interact) tree.Fragment {
	entity := b.Field(s.Entity, flow.TypeEntity, "interact").Entity
	return requestWith(b, expr.FromValue(flow.TypeEntity, func(e *core.Engine) flow.Value {
		id := entity(e)
		e.RequireEntity(id)
		return flow.Ref(id)
	}))
}

func answer(b *tree.Builder, s flow.Answer) tree.Fragment {
	if number, ok := s.Number(); ok && number < 1 {
		b.Errorf(flow.CodeTypeMismatch, b.Source.At("answer").Start(), "answer takes an option's text, or its number from 1, not %d", number)
	}
	return Request(b, s)
}

func chance(b *tree.Builder, s flow.Chance) tree.Fragment {
	return requestWith(b, b.Field(s.Share, flow.TypeFloat, "chance"))
}

// advance leaves its name to a game that has an action called so.
func advance(b *tree.Builder, s flow.Advance) tree.Fragment {
	if b.Program.Actions.Find("advance") != nil {
		return call(b, flow.Call{Meta: s.Meta, Action: "advance"})
	}
	return Request(b, s)
}

func complete(b *tree.Builder, s flow.Complete) tree.Fragment {
	expr.Find(&b.Scope, &b.Program.Actions, "action", s.Action, b.Source.At("complete").Start())
	return Request(b, s)
}

// Request compiles a step of scenarios that has nothing to work out: the runner reads its spec.
func Request[S flow.Step](b *tree.Builder, _ S) tree.Fragment {
	return requestWith(b, expr.Constant(flow.Bool(true)))
}

// requestWith returns a step that waits for the runner, with one value as its Data.
func requestWith(b *tree.Builder, x expr.Expr) tree.Fragment {
	if b.InPlace() {
		b.MayWait()
	}
	value := x.Value()
	whole := b.Leaf("", func(e *core.Engine, t *core.Thread) flow.Status {
		v := value(e)
		if e.Faulted() {
			return flow.Failed
		}
		e.Data(t)[0] = v
		return flow.Waiting
	})
	tree.Keep(whole.Entry, "value", x.Type)
	return whole
}

// tick asks for a number of ticks. An int counts ticks; any other number is a duration.
func tick(b *tree.Builder, s flow.Tick) tree.Fragment {
	src := b.Source.At("tick")
	x := b.Guess(s.For, src)
	if x.Type == flow.TypeInt {
		return requestWith(b, x)
	}
	seconds := b.Scope.Field(s.For, flow.TypeDuration, src).Float
	return requestWith(b, expr.FromValue(flow.TypeInt, func(e *core.Engine) flow.Value { return flow.Int(e.Program.Ticks(seconds(e))) }))
}

// expect hands the runner why its condition does not hold, or "".
func expect(b *tree.Builder, s flow.Expect) tree.Fragment {
	cond := b.Condition([]flow.Expr{s.Cond}, b.Source.At("expect"))
	return requestWith(b, expr.FromValue(flow.TypeText, func(e *core.Engine) flow.Value {
		if cond.Holds(e) {
			return flow.Text("")
		}
		return flow.Text(cond.Why(e))
	}))
}
