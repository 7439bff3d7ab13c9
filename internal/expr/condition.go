package expr

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Condition is a list of expressions that must all hold. The nil Condition always does.
type Condition struct {
	// Volatile is set if it can change without anything being announced.
	Volatile bool
	// Test evaluates it and no more. A fast path may call it in place of Holds, and Deny if it gives false or a fault.
	Test func(*engine) bool

	undecidable func(*engine) flow.Value // for a waiting condition, Test before an absent entity is taken for false

	place  *core.Place
	reason string
	reads  []read
	detail func(*engine) string
}

// Condition compiles a list of conditions. It returns nil for none.
func (s *Scope) Condition(list []flow.Expr, src *flow.Source) *Condition {
	return s.condition(list, src, &usage{})
}

// Awaited is Condition for one that a script waits on. It does not hold, and is no error, while it depends on a named
// entity that is absent.
func (s *Scope) Awaited(list []flow.Expr, src *flow.Source) *Condition {
	return s.condition(list, src, &usage{mode: mode{waiting: true}})
}

// Watching is Awaited for one whose evaluation also makes the current thread listen for changes of what it read.
// The list must have compiled without errors, and not be volatile.
func (s *Scope) Watching(list []flow.Expr, src *flow.Source) *Condition {
	return s.condition(list, src, &usage{mode: mode{waiting: true, tracking: true}})
}

func (s *Scope) condition(list []flow.Expr, src *flow.Source, use *usage) *Condition {
	if len(list) == 0 {
		return nil
	}
	inner := *s
	inner.usage = use
	c := &Condition{place: s.Place}
	texts := make([]string, len(list))
	for i, text := range list {
		item := src
		if len(list) > 1 || src != nil && src.List {
			item = src.Item(i)
		}
		x := inner.Field(text, flow.TypeBool, item)
		if i == 0 {
			c.Test = x.Bool
		} else {
			c.Test = both(c.Test, x.Bool)
		}
		texts[i] = string(text)
	}
	if use.awaitsEntity {
		c.undecidable = boolExpr(c.Test).Value()
		c.Test = func(e *engine) bool {
			holds, decided := decide(e, c.undecidable)
			return holds && decided
		}
	}
	c.Volatile, c.reads, c.detail = use.volatile, use.reads, c.Values
	c.reason = "the condition " + strings.Join(texts, " and ") + " does not hold"
	return c
}

// Holds evaluates the condition, under the running script's missing-variable policy. After false, check Faulted.
func (c *Condition) Holds(e *engine) bool { return c == nil || c.holds(e) }

func (c *Condition) holds(e *engine) bool { return c.Test(e) && !e.Faulted() || c.Deny(e) }

// Deny ends an evaluation in which Test has failed or gone wrong, and returns false.
func (c *Condition) Deny(e *engine) bool {
	if e.Faulted() {
		e.ApplyMissingPolicy(c.place, e.ScriptOf(e.RunOf(e.Current)).Limits.MissingVariable)
	}
	return false
}

// Watch evaluates a Watching condition only to listen again, reporting nothing, and says whether it holds.
func (c *Condition) Watch(e *engine, t *core.Thread) (holds bool) {
	e.Peek(t, func() { holds = c.Test(e) && !e.Faulted() })
	return holds
}

// Fail records that the condition did not hold, unless it was a fault, and returns Failed.
func (c *Condition) Fail(e *engine, t *core.Thread) flow.Status {
	if e.Faulted() {
		return flow.Failed
	}
	return e.FailWith(t, c.place, flow.CodeConditionFalse, c.reason, c.detail)
}

// Mention reports, as an Info, that the condition did not hold where that is no failure.
func (c *Condition) Mention(e *engine, t *core.Thread) {
	if e.Verbose && !e.Faulted() {
		e.Reportf(flow.Info, flow.CodeConditionFalse, t, c.place, "%s", c.Why(e))
	}
}

// Discard tells the diagnostics and the trace that a listener lets an event pass, since the condition does not hold.
func (c *Condition) Discard(e *engine, t *core.Thread, event *core.Event) {
	c.Mention(e, t)
	if e.Tracer != nil {
		e.Tracer.Note(core.Note{Kind: core.NoteDiscard, Thread: t, Place: c.place, Event: event, Detail: c.Why(e)})
	}
}

// Why says that the condition does not hold, and with which values.
func (c *Condition) Why(e *engine) string { return c.reason + c.Values(e) }

// Values returns " (gold = 3, ...)" for what the condition reads in the current thread, or "".
func (c *Condition) Values(e *engine) string {
	var values []string
	for _, r := range c.reads {
		e.Peek(e.Current, func() {
			value, set := e.IfSet(r.value)
			text := r.text + " = " + e.Format(value)
			if value.Type() == flow.TypeText {
				text = r.text + " = '" + value.Text() + "'"
			}
			if !set {
				text = r.text + " is not set"
			}
			if !e.Faulted() && !slices.Contains(values, text) {
				values = append(values, text)
			}
		})
	}
	if values == nil {
		return ""
	}
	return " (" + strings.Join(values, ", ") + ")"
}
