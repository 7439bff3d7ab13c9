// Package tree compiles steps into the core's flat control flow, for trees and for every other kind of script.
//
// Sequences, selectors, ifs and loops become jumps between steps. Only what must outlive its body or run beside
// another, such as a timeout or a parallel, forks a thread. A verb is a function that returns a Fragment.
package tree

import (
	"reflect"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// maxDepth is how deeply steps may be nested.
const maxDepth = 1000

// Builder compiles steps at one place. Copy it to compile at another.
type Builder struct {
	expr.Scope
	Verbs Verbs
	// Source is that of the step at hand.
	Source *flow.Source
	// NoWaits names what is being compiled if it must not wait, as in "enter".
	NoWaits string
	// Results, if set, gives the variable for each result of the block's own steps, such as a spawn's "entity".
	Results func(name string, typ flow.Type) *core.Variable

	block   *core.Block
	frame   *core.Layout
	instant bool   // the block is run by Engine.Exec
	as      string // of the step at hand, until its verb has taken it
	depth   int
}

// NewBuilder returns a builder at a place of a script.
func NewBuilder(env *expr.Env, verbs Verbs, place *core.Place) *Builder {
	return &Builder{Scope: env.Scope(place), Verbs: verbs}
}

// At returns a copy of the builder at another place.
func (b *Builder) At(place *core.Place) *Builder {
	inner := *b
	inner.Place = place
	return &inner
}

// Waiting compiles steps, as children of the builder's place, into a block that may wait: a script's Body,
// or one for Engine.Fork.
func (b *Builder) Waiting(steps flow.Steps) *core.Block {
	inner := *b
	inner.frame, inner.instant = &core.Layout{}, false
	return inner.build(&core.Block{Place: b.Place, Frame: inner.frame}, steps)
}

// Instant compiles steps into a block for Engine.Exec. What names it in the error about a step that waits.
func (b *Builder) Instant(what string, steps flow.Steps) *core.Block {
	inner := *b
	inner.frame, inner.instant, inner.NoWaits = &core.Layout{}, true, what
	return inner.build(&core.Block{Place: b.Place, Frame: inner.frame}, steps)
}

// Shielded is Instant for a block that runs to its end even when its thread is cancelled, such as an exit.
func (b *Builder) Shielded(what string, steps flow.Steps) *core.Block {
	inner := *b
	inner.frame, inner.instant, inner.NoWaits = &core.Layout{}, true, what
	return inner.build(&core.Block{Place: b.Place, Frame: inner.frame, Shielded: true}, steps)
}

// Branch compiles steps into a block that shares the frame of the step at hand, for Engine.Fork or, where the
// step cannot wait, Engine.Exec. What they name stays known to the builder.
func (b *Builder) Branch(steps flow.Steps) *core.Block {
	outer := b.block
	block := b.build(&core.Block{Place: b.Place, Shielded: outer.Shielded, Nested: b.instant}, steps)
	b.block = outer
	return block
}

// build compiles steps as the content of a block.
func (b *Builder) build(block *core.Block, steps flow.Steps) *core.Block {
	b.block = block
	block.Entry = b.Steps(steps).Entry
	return block
}

// CanWait reports whether the step at hand runs on a thread of its own, where it can wait and keep Data.
func (b *Builder) CanWait() bool { return !b.instant && b.NoWaits == "" }

// Steps compiles steps that run from left to right, as children of the builder's place.
func (b *Builder) Steps(steps flow.Steps) Fragment {
	var whole Fragment
	for _, step := range Enabled(steps) {
		whole = whole.Then(b.Step(step))
	}
	if whole.Entry == nil {
		return b.Leaf(core.PartEmpty, func(*core.Engine, *core.Thread) flow.Status { return flow.Done })
	}
	return whole
}

// under is Steps below a place that groups them, such as "then".
func (b *Builder) under(group string, steps flow.Steps) Fragment {
	outer := b.Place
	b.Place = outer.Add(group, "", b.Source.At(group).Head())
	body := b.Steps(steps)
	b.Place = outer
	return body
}

// first returns one of the exits, which all come to lead to the same step, or nil if there is none.
func (x Exits) first() **core.Step {
	if len(x) == 0 {
		return nil
	}
	return x[0]
}

// Enabled returns the steps that are not switched off.
func Enabled(steps flow.Steps) flow.Steps {
	var enabled flow.Steps
	for _, step := range steps {
		if value := reflect.Indirect(reflect.ValueOf(step)); !value.IsValid() {
			continue
		} else if plain, ok := value.Interface().(flow.Step); ok && !plain.Common().Disabled {
			enabled = append(enabled, plain)
		}
	}
	return enabled
}

// Step compiles one step that Enabled has returned, with the test of its `when`.
func (b *Builder) Step(step flow.Step) Fragment { return b.compileStep(step, nil) }

// compileStep is Step. For a step of a random, the `when` and the `weight` go into its option instead.
func (b *Builder) compileStep(step flow.Step, asOption *option) Fragment {
	meta, verb := step.Common(), b.Verbs[reflect.TypeOf(step)]
	place, source, as, results := b.Place, b.Source, b.as, b.Results
	b.Place, b.Source, b.as = place.Add(verb.Name, meta.ID, meta.Source.Start()), meta.Source, meta.As
	b.Place.Spec = step
	b.depth++
	if b.depth > 1 {
		b.Results = nil
	}
	defer func() { b.Place, b.Source, b.as, b.Results, b.depth = place, source, as, results, b.depth-1 }()

	if !b.admits(verb, step) {
		return b.Steps(nil)
	}
	var whole Fragment
	switch gate := b.Condition(meta.When, b.Source.At("when")); {
	case asOption != nil:
		*asOption = option{gate, b.compileWeight(meta.Weight)}
	case meta.Weight != "":
		b.Errorf(flow.CodeUnknownKey, b.Source.At("weight").Head(), "only a step directly under random can have a weight")
	case gate != nil:
		whole = b.Leaf(core.PartGate, func(e *core.Engine, t *core.Thread) flow.Status {
			if gate.Holds(e) {
				return flow.Done
			}
			return gate.Fail(e, t)
		})
	}
	whole = whole.Then(verb.build(b, step))
	b.Place.Entry, b.Place.OnDone, b.Place.OnFailed = whole.Entry, whole.Done.first(), whole.Failed.first()
	if b.as != "" {
		b.Errorf(flow.CodeUnknownKey, b.Source.At("as").Head(), "%s has no result for `as` to name", b.Place.Kind)
	}
	return whole
}

// admits reports whether a step may stand where it does, and reports the error if not.
func (b *Builder) admits(verb Verb, step flow.Step) bool {
	switch {
	case verb.build == nil:
		b.Errorf(flow.CodeUnknownName, b.Place.Pos, "%s is not a step that can stand here", strings.TrimPrefix(reflect.TypeOf(step).String(), "flow."))
	case b.depth > maxDepth:
		b.Errorf(flow.CodeTooLarge, b.Place.Pos, "steps are nested more than %d deep", maxDepth)
	case b.as != "" && !b.CheckIdentifier("a result", b.as, b.Source.At("as").Start()):
	default:
		return (verb.Traits&Waits == 0 || b.MayWait()) && (verb.Traits&Changes == 0 || b.mayChange())
	}
	return false
}

// MayWait reports whether the step at hand may wait, and if not, the error.
func (b *Builder) MayWait() bool {
	if b.NoWaits != "" {
		b.Errorf(flow.CodeCannotWait, b.Place.Pos, "%s waits, and %s cannot", b.Place.Kind, b.NoWaits)
	}
	return b.NoWaits == ""
}

// mayChange reports whether the step at hand may change script state, and if not, the error.
func (b *Builder) mayChange() bool {
	if b.Cosmetic {
		b.Errorf(expr.CodeNotCosmetic, b.Place.Pos, "%s changes script state, and a cosmetic key cannot, since a skip drops it", b.Place.Kind)
	}
	return !b.Cosmetic
}

// temporary returns a new variable of the step at hand, which each activation of its block has for itself.
func (b *Builder) temporary(name string, typ flow.Type) *core.Variable {
	return b.frame.Add(&core.Variable{Name: name, Place: b.Place, Type: typ, Home: core.InFrame, Pos: b.Place.Pos})
}

// TakeAs returns the `as` of the step at hand, which its verb must then bind.
func (b *Builder) TakeAs() (as string) {
	as, b.as = b.as, ""
	return as
}

// Result returns the variable for the result of the step at hand, or nil if nothing can read it. The result has a
// name of its own, by which a graph knows it.
func (b *Builder) Result(name string, typ flow.Type) *core.Variable {
	as := b.TakeAs()
	if b.Results != nil {
		v := b.Results(name, typ)
		if as != "" {
			b.Bind(as, v)
		}
		return v
	}
	if as == "" {
		return nil
	}
	return b.Named(as, typ)
}

// Named returns the variable that a name given by `as` means from here on: the script's own, if it has one of that
// type, so that both sides of an if can give it.
func (b *Builder) Named(name string, typ flow.Type) *core.Variable {
	v := b.Bound(name)
	if v == nil || v.Type != typ {
		v = b.temporary(name, typ)
		v.GivenByAs = true
		b.Bind(name, v)
	} else if v.Home == core.InRun {
		b.mayChange()
	}
	return v
}

// Field compiles a field of the step at hand. The keys lead to it in the source.
func (b *Builder) Field(text flow.Expr, typ flow.Type, keys ...string) expr.Expr {
	return b.Scope.Field(text, typ, b.Source.At(keys...))
}

// InPlace reports whether the step at hand is in a block that Engine.Exec runs.
func (b *Builder) InPlace() bool { return b.instant }
