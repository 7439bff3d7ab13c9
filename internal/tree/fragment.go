package tree

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Fragment is a piece of compiled control flow whose exits have not been connected yet. An exit that is never connected
// ends the block with that result.
type Fragment struct {
	Entry        *core.Step
	Done, Failed Exits
	// Waits is set if it surely has waited by the time that it is done.
	Waits bool
}

// Exits are the successor fields of steps that have yet to be set.
type Exits []**core.Step

// To makes every exit lead to a step.
func (x Exits) To(step *core.Step) {
	for _, exit := range x {
		*exit = step
	}
}

// Then returns f followed, if it succeeds, by next. The zero Fragment is no steps.
func (f Fragment) Then(next Fragment) Fragment {
	if f.Entry == nil {
		return next
	}
	f.Done.To(next.Entry)
	return Fragment{f.Entry, next.Done, append(f.Failed, next.Failed...), f.Waits || next.Waits}
}

// Leaf returns a fragment of one step, at the place that is being compiled. Part tells the steps of one place apart in
// saves, and is "" if there is only one. Begin is the step's Begin hook; set its other hooks on the fragment's Entry.
func (b *Builder) Leaf(part string, begin core.Hook) Fragment {
	s := b.Program.NewStep(b.block, b.Place, part)
	s.Begin = begin
	return Fragment{Entry: s, Done: Exits{&s.Done}, Failed: Exits{&s.Failed}}
}

// Fork returns a step that branches: one way if the test returns Done, another if it returns Failed, and a third after
// a fault.
func (b *Builder) Fork(part string, test core.Hook) (s *core.Step, yes, no, broken Exits) {
	leaf := b.Leaf(part, test)
	leaf.Entry.Broken = b.Program.EndFailed
	return leaf.Entry, leaf.Done, leaf.Failed, Exits{&leaf.Entry.Broken}
}

// Traits tell where a verb may stand.
type Traits uint8

// The traits of a verb.
const (
	Waits   Traits = 1 << iota // it may wait
	Changes                    // it changes script state
	Instant                    // it never waits, and holds no step that could
)

// Mode is the cheapest way to run one step by itself.
type Mode uint8

// The modes.
const (
	ModeFork    Mode = iota // Builder.Waiting and Engine.Fork
	ModeCall                // Builder.Waiting and Engine.RunCallChain
	ModeInstant             // Builder.Instant and Engine.Exec
)

// ModeOf returns the mode for a step.
func (b *Builder) ModeOf(step flow.Step) Mode {
	if call, ok := step.(flow.Call); ok && !call.Disabled && len(call.When) == 0 && (call.As == "" || b.Results != nil) {
		return ModeCall
	}
	if b.Verbs[reflect.TypeOf(step)].Traits&Instant != 0 {
		return ModeInstant
	}
	return ModeFork
}

// Verb compiles one type of step.
type Verb struct {
	Name   string
	Traits Traits
	build  func(*Builder, flow.Step) Fragment
}

// Verbs holds the compilers of the verbs that may stand somewhere, by the type of their specs. Package verbs makes it.
type Verbs map[reflect.Type]Verb

// Register adds a verb to a table.
func Register[S flow.Step](verbs Verbs, name string, traits Traits, build func(b *Builder, step S) Fragment) {
	verbs[reflect.TypeFor[S]()] = Verb{name, traits, func(b *Builder, step flow.Step) Fragment { return build(b, step.(S)) }}
}

// Precede makes a verb of a table do something as each of its steps begins.
func Precede[S flow.Step](verbs Verbs, first func(*core.Engine)) {
	verb := verbs[reflect.TypeFor[S]()]
	Register(verbs, verb.Name, verb.Traits, func(b *Builder, step S) Fragment {
		whole := verb.build(b, step)
		begin := whole.Entry.Begin
		whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
			first(e)
			return begin(e, t)
		}
		return whole
	})
}
