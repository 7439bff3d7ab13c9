package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxChoices bounds the choosers that one evaluation can go through, since each case may choose again.
const maxChoices = 10_000

// chooser is a flow.Chooser or a Formula. It is compiled when it is first used, once for each way in which it is used.
type chooser struct {
	label     string // for messages
	build     func(use *usage) Expr
	compiled  map[mode]compiledChooser
	compiling bool // set meanwhile, to find a chooser that depends on itself
}

type compiledChooser struct {
	result Expr
	usage  *usage
}

func newChooser(label string, build func(use *usage) Expr) *chooser {
	return &chooser{label: label, build: build, compiled: map[mode]compiledChooser{}}
}

// DeclareChooser makes a chooser known. It reports false if one of that name is.
func (env *Env) DeclareChooser(spec *flow.Chooser) bool {
	if env.choosers.Find(spec.Name) != nil {
		return false
	}
	env.choosers.Add(spec.Name, newChooser("the chooser "+spec.Name, func(use *usage) Expr { return env.buildChooser(spec, use) }))
	return true
}

// CheckChoosers compiles the choosers and formulas that nothing has used, for their errors.
func (env *Env) CheckChoosers() {
	for _, ch := range slices.Concat(env.choosers.List, env.formulas.List) {
		env.compileChooser(ch, mode{})
	}
}

func (c *compiler) choose(node ast.Node, args []Expr) Expr {
	if !args[0].IsConstant() {
		return c.mismatch(node, "choose needs a chooser's name in quotes, so that its type is known")
	}
	ch := Find(c.Scope, &c.choosers, "chooser", args[0].Constant.Text(), c.at(node))
	if ch == nil {
		return Expr{}
	}
	c.Phrases.noteShown(args[0].Constant.Text())
	return c.useChooser(node, ch)
}

// useChooser returns a chooser's value, and counts what it reads as read by the expression at hand.
func (c *compiler) useChooser(node ast.Node, ch *chooser) Expr {
	if ch.compiling {
		return c.Errorf(flow.CodeCycle, c.at(node), "%s depends on itself", ch.label)
	}
	if c.usage == nil {
		return c.compileChooser(ch, mode{}).result
	}
	compiled := c.compileChooser(ch, c.usage.mode)
	c.usage.volatile = c.usage.volatile || compiled.usage.volatile
	c.usage.awaitsEntity = c.usage.awaitsEntity || compiled.usage.awaitsEntity
	c.usage.effects += min(compiled.usage.effects, 1)
	c.usage.choices += compiled.usage.choices
	return compiled.result
}

func (env *Env) compileChooser(ch *chooser, m mode) compiledChooser {
	compiled, known := ch.compiled[m]
	if !known {
		ch.compiling = true
		compiled.usage = &usage{mode: m, choices: 1}
		compiled.result = ch.build(compiled.usage)
		ch.compiling, ch.compiled[m] = false, compiled
	}
	return compiled
}

func (env *Env) buildChooser(spec *flow.Chooser, use *usage) Expr {
	place := &core.Place{Script: env.Program.Scripts.List[0], Kind: "chooser", Name: spec.Name, Pos: spec.Source.Head()}
	s := env.Scope(place)
	s.usage = use
	if len(spec.Cases) == 0 {
		return s.Errorf(flow.CodeMissingKey, place.Pos, "the chooser %s has no cases", spec.Name)
	}
	typ := spec.Cases[0].Value.Type()
	conditions := make([]*Condition, len(spec.Cases))
	for i, option := range spec.Cases {
		conditions[i] = s.condition(option.When, option.Source.At("when"), use)
		typ = Common(typ, option.Value.Type())
		if typ == flow.TypeNone {
			return s.Errorf(flow.CodeTypeMismatch, option.Source.At("value").Start(), "the values of the chooser %s must be set, and of one type", spec.Name)
		}
	}
	values := make([]func(*engine) flow.Value, len(spec.Cases))
	var phrases []func(*engine) flow.Value
	for i, option := range spec.Cases {
		value := convert(Constant(option.Value), typ)
		if typ == flow.TypeText {
			var fills []Expr
			value, fills = s.textAndFills(flow.Expr(option.Value.Text()), option.Source.At("value"))
			phrases = append(phrases, writtenPhrase(option.Value.Text(), fills).Value())
		}
		if typ == flow.ListOf(flow.TypeText) {
			value = s.filledList(option.Value, option.Source.At("value"))
		}
		values[i] = value.Value()
	}
	if use.choices > maxChoices {
		use.choices = 1 // it is reported once, and not again by each chooser that uses this one
		return s.Errorf(flow.CodeTooLarge, place.Pos, "the chooser %s can go through more than %d others", spec.Name, maxChoices)
	}
	x := FromValue(typ, firstCase(spec, conditions, values))
	if typ == flow.TypeText {
		x.phrased = FromValue(typ, firstCase(spec, conditions, phrases)).Text
	}
	return x
}

// filledList returns a list of texts in which each ${...} is filled in.
func (s *Scope) filledList(list flow.Value, src *flow.Source) Expr {
	items := make([]Expr, list.Len())
	for i := range items {
		items[i] = s.Text(flow.Expr(list.Index(i).Text()), src.Item(i))
	}
	return s.listOf(flow.ListOf(flow.TypeText), items, src.Start())
}

// firstCase returns a closure that gives the value of the first case that holds.
func firstCase(spec *flow.Chooser, conditions []*Condition, values []func(*engine) flow.Value) func(*engine) flow.Value {
	return func(e *engine) flow.Value {
		for i := 0; i < len(conditions) && !e.Faulted(); i++ {
			if caseHolds(e, conditions[i]) {
				return values[i](e)
			}
		}
		if !e.Faulted() {
			e.Faultf(flow.CodeBadValue, "no case of the chooser %s holds", spec.Name)
		}
		return flow.Value{}
	}
}

// caseHolds is Holds, except that a case which is undecided leaves the whole choice so.
func caseHolds(e *engine, c *Condition) bool {
	if c == nil || c.undecidable == nil {
		return c.Holds(e)
	}
	holds, decided := decide(e, c.undecidable)
	if !decided {
		e.Missing(entityAbsent)
		return false
	}
	return holds && !e.Faulted() || c.Deny(e)
}
