package expr

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Formula is a name that expressions read like a global, and whose value is worked out each time: a smart variable of Yarn's.
type Formula struct {
	Name   string
	Value  flow.Expr // empty if an error has been reported about it, so that its uses cause no more
	Source *flow.Source
}

// DeclareFormula makes a formula known. Like a chooser, it is compiled when it is first used.
func (env *Env) DeclareFormula(f Formula) {
	place := &core.Place{Script: env.Program.Scripts.List[0], Kind: "variable", Name: f.Name, Pos: f.Source.Head()}
	if f.Value != "" {
		declaration := env.Scope(place)
		declaration.mention(symbol.Name{Kind: symbol.Variable, Text: f.Name}, symbol.Define, place.Pos)
	}
	env.formulas.Add(f.Name, newChooser("the smart variable $"+f.Name, func(use *usage) Expr {
		if f.Value == "" {
			return Expr{}
		}
		s := env.Scope(place)
		s.usage = use
		x := s.Expression(f.Value, f.Source)
		if use.choices > maxChoices {
			use.choices = 1 // it is reported once, and not again by each formula that uses this one
			return s.Errorf(flow.CodeTooLarge, f.Source.Head(), "the smart variable $%s can go through more than %d others", f.Name, maxChoices)
		}
		return x
	}))
}
