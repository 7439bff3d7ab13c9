package expr

import (
	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// ofEntity returns a closure that asks something of an entity. It is a fault if the entity has gone.
func ofEntity[T any](entity func(*engine) flow.EntityID, ask func(*engine, *core.Entity) T) func(*engine) T {
	return func(e *engine) (answer T) {
		if found := e.RequireEntity(entity(e)); found != nil {
			answer = ask(e, found)
		}
		return answer
	}
}

// listening makes a waiting condition that reads x listen for a topic's broadcasts.
func (s *Scope) listening(x Expr, topic core.Topic) Expr {
	if !s.tracking() {
		return x
	}
	value := x.Value()
	return FromValue(x.Type, func(e *engine) flow.Value {
		e.ListenAt(e.Current, topic, 0)
		return value(e)
	})
}

func (t functionTable) addEntities() {
	t.add("entity", func(c *compiler, _ ast.Node, args []Expr) Expr {
		if args[0].IsConstant() {
			return c.namedEntity(c.Program.Name(args[0].Constant.Text()))
		}
		name := args[0].Text
		x := entityExpr(func(e *engine) flow.EntityID { return e.NamedIn(e.RunOf(e.Current).Level, name(e)) })
		x = c.listening(x, core.TopicNames)
		x.named = true
		return x
	}, tText)
	t.add("name", func(_ *compiler, _ ast.Node, args []Expr) Expr {
		return textExpr(ofEntity(args[0].Entity, func(_ *engine, entity *core.Entity) string { return entity.Name }))
	}, tEntity)
	t.add("alive", func(c *compiler, _ ast.Node, args []Expr) Expr {
		entity := c.watched(args[0], core.TopicEntity)
		return boolExpr(func(e *engine) bool { return e.Alive(entity(e)) })
	}, tEntity)
	t.add("enabled", func(c *compiler, _ ast.Node, args []Expr) Expr {
		return boolExpr(ofEntity(c.watched(args[0], core.TopicEntity), func(_ *engine, entity *core.Entity) bool {
			return entity.Flags&core.EntityDisabled == 0
		}))
	}, tEntity)
	t.add("position", func(c *compiler, _ ast.Node, args []Expr) Expr { return c.Position(args[0]) }, tEntity)
	t.add("rotation", func(c *compiler, _ ast.Node, args []Expr) Expr {
		c.Volatile()
		return floatExpr(ofEntity(args[0].Entity, func(e *engine, entity *core.Entity) float64 {
			return finite(e, e.World.Pose(entity.ID).Rotation)
		}))
	}, tEntity)
	for _, a := range []flow.Type{tEntity, tVec} {
		for _, b := range []flow.Type{tEntity, tVec} {
			t.add("distance", func(c *compiler, _ ast.Node, args []Expr) Expr {
				return lengthOf(arithmetic("-", c.Position(args[0]), c.Position(args[1])))
			}, a, b)
		}
	}
	t.add("inside", (*compiler).inside, tEntity, tEntity)
}

// Position returns a vec as it is, and for an entity its position.
func (s *Scope) Position(x Expr) Expr {
	if x.Type != tEntity {
		return x
	}
	s.Volatile()
	return vecExpr(ofEntity(x.Entity, func(e *engine, entity *core.Entity) flow.Vec {
		at := e.World.Pose(entity.ID).At
		return flow.Vec{X: finite(e, at.X), Y: finite(e, at.Y)}
	}))
}

// Point compiles a field that takes a vec, or an entity for its position.
func (s *Scope) Point(text flow.Expr, src *flow.Source) Expr {
	return s.Position(s.PointOrEntity(text, src))
}

// PointOrEntity is Point, but it leaves an entity as it is, for a step that follows it.
func (s *Scope) PointOrEntity(text flow.Expr, src *flow.Source) Expr {
	if s.refusePlus(string(text), tVec, src) {
		return Expr{}
	}
	x, named := s.literal(string(text), tEntity, src)
	if !named {
		x = s.expressionFor(tVec, text, src)
	}
	if x.OK() && x.Type != tVec && x.Type != tEntity {
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s is %s, and a vec or an entity is needed here", text, article(x.Type))
	}
	return x
}

func (c *compiler) inside(_ ast.Node, args []Expr) Expr {
	first, second, tracking := args[0].Entity, args[1].Entity, c.tracking()
	return boolExpr(func(e *engine) bool {
		actor, volume := first(e), second(e)
		if e.RequireEntity(actor) == nil || e.RequireEntity(volume) == nil {
			return false
		}
		// Both are told of a change. The script's own entity has fewer others listening at it.
		if tracking && volume == self(e) {
			e.ListenAt(e.Current, core.TopicInside, volume)
		} else if tracking {
			e.ListenAt(e.Current, core.TopicInside, actor)
		}
		return e.Inside.Find(core.Index(actor), core.Index(volume)) != 0
	})
}
