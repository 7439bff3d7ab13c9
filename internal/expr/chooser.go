package expr

import (
	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxChoices bounds the choosers that one evaluation can go through, since each case may choose again.
const maxChoices = 10_000

type chooser struct {
	spec      *flow.Chooser
	compiled  [2]*Expr // plain, and tracking
	compiling bool
	volatile  bool
	opaque    bool
	choices   int
}

// DeclareChooser makes a chooser known. It reports false if one of that name is.
func (env *Env) DeclareChooser(spec *flow.Chooser) bool {
	if env.choosers.Find(spec.Name) != nil {
		return false
	}
	env.choosers.Add(spec.Name, &chooser{spec: spec})
	return true
}

// CheckChoosers compiles the choosers that nothing has used, for their errors.
func (env *Env) CheckChoosers() {
	for _, ch := range env.choosers.List {
		env.compileChooser(ch, false)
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
	if ch.compiling {
		return c.Errorf(flow.CodeCycle, c.at(node), "the chooser %s depends on itself", ch.spec.Name)
	}
	x := c.compileChooser(ch, c.tracking())
	if ch.opaque {
		c.opaque()
	} else if ch.volatile {
		c.Volatile()
	}
	if c.usage != nil {
		c.usage.choices += ch.choices
	}
	return x
}

func (env *Env) compileChooser(ch *chooser, tracking bool) Expr {
	mode := 0
	if tracking {
		mode = 1
	}
	if ch.compiled[mode] == nil {
		ch.compiling = true
		x := env.buildChooser(ch, tracking)
		ch.compiling, ch.compiled[mode] = false, &x
	}
	return *ch.compiled[mode]
}

func (env *Env) buildChooser(ch *chooser, tracking bool) Expr {
	spec := ch.spec
	place := &core.Place{Script: env.Program.Scripts.List[0], Kind: "chooser", Name: spec.Name, Pos: spec.Source.Head()}
	s := env.Scope(place)
	if len(spec.Cases) == 0 {
		return s.Errorf(flow.CodeMissingKey, place.Pos, "the chooser %s has no cases", spec.Name)
	}
	typ, use := spec.Cases[0].Value.Type(), &usage{tracking: tracking}
	conditions := make([]*Condition, len(spec.Cases))
	for i, option := range spec.Cases {
		conditions[i] = s.condition(option.When, option.Source.At("when"), use)
		if typ = Common(typ, option.Value.Type()); typ == flow.TypeNone {
			return s.Errorf(flow.CodeTypeMismatch, option.Source.At("value").Start(), "the values of the chooser %s must be set, and of one type", spec.Name)
		}
	}
	ch.volatile, ch.opaque, ch.choices = use.volatile, use.opaque > 0, use.choices+1
	if ch.choices > maxChoices {
		return s.Errorf(flow.CodeTooLarge, place.Pos, "the chooser %s can go through more than %d others", spec.Name, maxChoices)
	}
	return FromValue(typ, func(e *engine) flow.Value {
		for i := 0; i < len(conditions) && !e.Faulted(); i++ {
			if conditions[i].Holds(e) {
				value, _ := core.Convert(spec.Cases[i].Value, typ)
				return value
			}
		}
		e.Faultf(flow.CodeBadValue, "no case of the chooser %s holds", spec.Name)
		return flow.Value{}
	})
}
