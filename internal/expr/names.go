package expr

import (
	"cmp"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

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
	if v := c.variable(n.Value); v != nil {
		return c.Read(n.Value, v)
	}
	if name := c.Program.Names.Find(n.Value); name != nil && name.Template != nil {
		return c.bearer(name)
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
	own := []string{"self"}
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
		switch r := (reader{name + " is not set"}); v.Type {
		case flow.TypeBool:
			x.Bool = func(e *engine) bool { return r.set(e, &e.Globals[index]).Bool() }
		case flow.TypeInt:
			x.Int = func(e *engine) int64 { return r.set(e, &e.Globals[index]).Int() }
		case flow.TypeFloat, flow.TypeDuration:
			x.Float = func(e *engine) float64 { return r.set(e, &e.Globals[index]).Float() }
		}
		x.global = v
		return x
	}
	return fromSlot(name, v.Type, func(e *engine) *flow.Value { return e.Slot(e.Current, v) })
}

func (s *Scope) bearer(name *core.Name) Expr {
	if s.tracking() {
		return entityExpr(func(e *engine) flow.EntityID {
			e.ListenAtName(e.Current, core.TopicEntity, name)
			return e.EntityWithName(name)
		})
	}
	return entityExpr(func(e *engine) flow.EntityID { return e.EntityWithName(name) })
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

func (c *compiler) member(n *ast.MemberNode) Expr {
	property, ok := n.Property.(*ast.StringNode)
	if !ok {
		return c.Errorf(flow.CodeSyntax, c.at(n), "%s is not something that scripts' expressions can say", n)
	}
	if owner, ok := n.Node.(*ast.IdentifierNode); ok {
		if x, own := c.ownMember(owner.Value, property.Value, c.at(property)); own {
			return x
		}
	}
	if name := c.Program.Names.Find(n.String()); name != nil && name.Template != nil {
		return c.bearer(name)
	}
	switch owner := c.compile(n.Node); {
	case owner.Type == flow.TypeEntity:
		return c.entityVar(owner, Find(c.Scope, &c.Program.EntityVars.Table, "entity variable", property.Value, c.at(property)), n.String())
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

func (c *compiler) ownMember(owner, member string, pos flow.Pos) (x Expr, own bool) {
	if owner == "event" {
		return c.eventField(member, pos), true
	}
	if v := c.Bound(owner + "." + member); v != nil {
		return c.Read(owner+"."+member, v), true
	}
	if c.Members != nil {
		return c.Members(c.Scope, owner, member, pos)
	}
	return Expr{}, false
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

// eventField returns an expression for event.target, event.other or a field of the current thread's event.
func (s *Scope) eventField(field string, pos flow.Pos) Expr {
	missing := "event." + field + " is not set"
	switch {
	case s.heard == nil:
		return s.Errorf(flow.CodeUnknownName, pos, "there is no event here: it is known after a wait_for, and where an event is handled")
	case field == "target" || field == "other":
		target := field == "target"
		return entityExpr(func(e *engine) flow.EntityID {
			event := e.EventOf(e.Current)
			if event.ID == 0 {
				e.Missing(missing)
			}
			if target {
				return event.Target
			}
			return event.Other
		})
	}
	for t := range s.eventTypes {
		if at := t.Field(field); at >= 0 {
			return eventData(t, at, missing)
		}
	}
	likeliest, known := "", []string{"target", "other"}
	for t := range s.eventTypes {
		if likeliest = cmp.Or(likeliest, t.Name); !s.hinting() {
			break
		}
		for _, f := range t.Fields {
			known = append(known, f.Name)
		}
	}
	return s.Unknown(pos, "field of "+likeliest+" called", field, known)
}

func eventData(likely *core.EventType, at int, missing string) Expr {
	field := likely.Fields[at]
	return FromValue(field.Type, func(e *engine) (value flow.Value) {
		if event := e.EventOf(e.Current); event.ID != 0 && event.Type == likely.Index {
			value = e.Slots.Values[int(event.Data)+at]
		} else if other := e.TypeOf(event).Field(field.Name); event.ID != 0 && other >= 0 {
			value, _ = core.Convert(e.EventData(event)[other], field.Type)
		}
		if value.Type() == flow.TypeNone {
			e.Missing(missing)
		}
		return value
	})
}
