package expr

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// variable returns the script's own variable of that name, or else the global, or nil.
func (s *Scope) variable(name string) *core.Variable {
	if v := s.Bound(name); v != nil {
		return v
	}
	return s.Program.Globals.Find(name)
}

// Knows reports whether a name is a variable's or a declared entity's.
func (s *Scope) Knows(name string) bool {
	return s.variable(name) != nil || s.EntityName(flow.Expr(name)) != nil
}

func self(e *engine) flow.EntityID { return e.RunOf(e.Current).Self }

// Self returns the expression self.
func Self() Expr { return entityExpr(self) }

func (c *compiler) identifier(n *ast.IdentifierNode) Expr {
	if value, ok := c.Markers[n.Value]; ok {
		c.mention(symbol.Name{Kind: symbol.Marker, Owner: c.MarkersOf, Text: n.Value}, symbol.Read, c.at(n))
		return Constant(value)
	}
	if v := c.variable(n.Value); v != nil {
		c.mentionVariable(n.Value, v, symbol.Read, c.at(n))
		return c.Read(n.Value, v)
	}
	if formula := c.formulas.Find(n.Value); formula != nil {
		c.mention(symbol.Name{Kind: symbol.Variable, Text: n.Value}, symbol.Read, c.at(n))
		return c.useChooser(n, formula)
	}
	if name := c.Program.Names.Find(n.Value); name != nil && name.Template != nil {
		c.mention(symbol.Name{Kind: symbol.Entity, Text: n.Value}, symbol.Read, c.at(n))
		return c.namedEntity(name)
	}
	switch n.Value {
	case "self":
		return Self()
	case "yes", "no", "on", "off", "Yes", "No", "True", "False", "TRUE", "FALSE":
		return c.Errorf(flow.CodeUnknownName, c.at(n), "there is no variable or entity %q; within an expression, a bool is true or false", n.Value)
	case "event":
		return c.mismatch(n, "event is no value by itself; use event.target, event.other or one of its fields")
	}
	if c.Program.EntityVars.Find(n.Value) != nil {
		return c.Errorf(flow.CodeUnknownName, c.at(n), "%s is an entity's variable; did you mean \"self.%s\"?", n.Value, n.Value)
	}
	return c.unknownVariable(c.at(n), n.Value)
}

func (s *Scope) unknownVariable(pos flow.Pos, name string) Expr {
	own := append(slices.Sorted(maps.Keys(s.Markers)), "self")
	for b := s.bindings; b != nil && s.hinting(); b = b.earlier {
		own = append(own, b.name)
	}
	return s.Unknown(pos, "variable or entity", name, own, s.Place.Script.Locals.Names, s.Program.Globals.Names, s.Program.Names.Names)
}

// topic returns a topic that is made when a condition first waits on it.
func (s *Scope) topic(of *core.Topic) core.Topic {
	if *of == 0 {
		*of = s.Program.NewTopic()
	}
	return *of
}

// Read returns an expression that reads a variable other than an entity's.
func (s *Scope) Read(name string, v *core.Variable) Expr {
	index := v.Slot
	switch {
	case s.tracking():
		topic, global := s.topic(&v.Topic), v.Home == core.InGlobals
		return fromSlot(name, v.Type, func(e *engine) *flow.Value {
			if global {
				e.ListenAt(e.Current, topic, 0)
			} else {
				e.ListenAt(e.Current, topic, self(e))
			}
			return e.Slot(e.Current, v)
		})
	case v.Home == core.InGlobals:
		x := fromSlot(name, v.Type, func(e *engine) *flow.Value { return &e.Globals[index] })
		r := setCheck{name + " is not set"}
		switch v.Type { // these spare the call that finds the slot
		case flow.TypeBool:
			x.Bool = func(e *engine) bool { return r.require(e, &e.Globals[index]).Bool() }
		case flow.TypeInt:
			x.Int = func(e *engine) int64 { return r.require(e, &e.Globals[index]).Int() }
		case flow.TypeFloat, flow.TypeDuration:
			x.Float = func(e *engine) float64 { return r.require(e, &e.Globals[index]).Float() }
		}
		x.global = v
		return x
	}
	return fromSlot(name, v.Type, func(e *engine) *flow.Value { return e.Slot(e.Current, v) })
}

// namedEntity returns the entity that has a name when it is evaluated, which may be none.
func (s *Scope) namedEntity(name *core.Name) Expr {
	x := entityExpr(func(e *engine) flow.EntityID { return e.EntityWithName(name) })
	if s.tracking() {
		x.Entity = func(e *engine) flow.EntityID {
			e.ListenAtName(e.Current, core.TopicEntity, name)
			return e.EntityWithName(name)
		}
	}
	x.named = true
	return x
}

// watched makes a waiting condition listen for a topic at the entity that x gives.
func (s *Scope) watched(x Expr, topic core.Topic) func(*engine) flow.EntityID {
	entity := x.Entity
	if !s.tracking() {
		return entity
	}
	return func(e *engine) flow.EntityID {
		id := entity(e)
		if id != 0 {
			e.ListenAt(e.Current, topic, id)
		}
		return id
	}
}

// member compiles owner.name and list[index].
func (c *compiler) member(n *ast.MemberNode) Expr {
	property, ok := n.Property.(*ast.StringNode)
	if !ok {
		return c.index(n)
	}
	if owner, ok := n.Node.(*ast.IdentifierNode); ok {
		if x, own := c.ownMember(owner, property.Value, c.at(property)); own {
			return x
		}
	}
	if name := c.Program.Names.Find(n.String()); name != nil && name.Template != nil {
		c.mention(symbol.Name{Kind: symbol.Entity, Text: name.Text}, symbol.Read, c.at(leftmost(n)))
		return c.namedEntity(name)
	}
	owner := c.compile(n.Node)
	switch {
	case owner.Type == flow.TypeEntity:
		v, game := c.entityMember(property.Value, symbol.Read, c.at(property))
		if game != nil {
			return c.property(c.awaitEntity(owner), game, n.String())
		}
		return c.entityVar(c.awaitEntity(owner), v, n.String())
	case owner.Type == flow.TypeVec && property.Value == "x":
		vec := owner.Vec
		return c.fold(floatExpr(func(e *engine) float64 { return vec(e).X }), owner)
	case owner.Type == flow.TypeVec && property.Value == "y":
		vec := owner.Vec
		return c.fold(floatExpr(func(e *engine) float64 { return vec(e).Y }), owner)
	case owner.OK():
		return c.mismatch(property, "%s is %s, which has no %s", n.Node, article(owner.Type), property.Value)
	}
	return Expr{}
}

// leftmost returns the first name of a dotted one.
func leftmost(node ast.Node) ast.Node {
	if member, ok := node.(*ast.MemberNode); ok {
		return leftmost(member.Node)
	}
	return node
}

// ownMember resolves a dotted name that belongs to the script: event.x, a result such as hit.damage, or a node's output.
func (c *compiler) ownMember(node *ast.IdentifierNode, member string, pos flow.Pos) (x Expr, own bool) {
	owner := symbol.Name{Kind: symbol.Variable, Owner: c.Place.Script.Name, Text: node.Value}
	if owner.Text == "event" {
		return c.eventField(member, pos), true
	}
	if v := c.Bound(owner.Text + "." + member); v != nil {
		x, own = c.Read(owner.Text+"."+member, v), true
	} else if c.Members != nil {
		owner.Kind = symbol.Node
		x, own = c.Members(c.Scope, owner.Text, member, pos)
	}
	if own {
		c.mention(owner, symbol.Read, c.at(node))
	}
	return x, own
}

func (s *Scope) entityVar(owner Expr, v *core.Variable, text string) Expr {
	if v == nil {
		return Expr{}
	}
	entity, missing := owner.Entity, text+" is not set"
	if s.tracking() {
		entity = s.watched(owner, s.topic(&v.Topic))
	}
	return FromValue(v.Type, func(e *engine) (value flow.Value) {
		if found := e.RequireEntity(entity(e)); found != nil {
			value = e.EntityVar(found, v)
		}
		if value.Type() == flow.TypeNone {
			e.Missing(missing)
		}
		return value
	})
}
