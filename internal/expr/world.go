package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// ofEntity returns a closure that asks something of an entity, which must not have gone.
func ofEntity[T any](entity func(*engine) flow.EntityID, ask func(*engine, *core.Entity) T) func(*engine) T {
	return func(e *engine) (answer T) {
		if found := e.RequireEntity(entity(e)); found != nil {
			answer = ask(e, found)
		}
		return answer
	}
}

// listening makes a waiting condition that reads x listen for a topic's broadcasts.
func (s *Scope) listening(x Expr, topic func() core.Topic) Expr {
	if !s.tracking() {
		return x
	}
	value, known := x.Value(), topic()
	return FromValue(x.Type, func(e *engine) flow.Value {
		e.ListenAt(e.Current, known, 0)
		return value(e)
	})
}

func (t functionTable) addEntities() {
	t.add("entity", func(c *compiler, _ ast.Node, args []Expr) Expr {
		if args[0].IsConstant() {
			return c.bearer(c.Program.Name(args[0].Constant.Text()))
		}
		name := args[0].Text
		return c.listening(entityExpr(func(e *engine) flow.EntityID { return e.NamedIn(e.RunOf(e.Current).Level, name(e)) }), func() core.Topic { return core.TopicNames })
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
	x, named := s.literal(string(text), tEntity)
	if !named {
		x = s.Expression(text, src)
	}
	if x = s.Position(x); x.OK() && x.Type != tVec {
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

// KnownTag returns a closure for the index of the tag that a text names, or -1 if nothing has ever held it.
func (s *Scope) KnownTag(text Expr) func(*engine) int32 {
	if text.IsConstant() && core.CheckTag(text.Constant.Text()) == nil {
		tag := s.Program.Tag(text.Constant.Text())
		return func(*engine) int32 { return tag }
	}
	name := text.Text
	return func(e *engine) int32 {
		if tag, ok := e.Program.Tags.Index(name(e)); ok {
			return tag
		}
		return -1
	}
}

// watchedTag is KnownTag for a condition that waits on who has the tag.
func (s *Scope) watchedTag(text Expr) func(*engine) int32 {
	if !s.tracking() {
		return s.KnownTag(text)
	}
	name := text.Text
	return s.KnownTag(textExpr(func(e *engine) string {
		tag := name(e)
		e.ListenAt(e.Current, core.TagTopic(tag), 0)
		return tag
	}))
}

func (t functionTable) addTags() {
	t.add("tagged", func(c *compiler, _ ast.Node, args []Expr) Expr {
		tag := c.watchedTag(args[0])
		return boolExpr(func(e *engine) bool { return e.HasTag(e.Game(), tag(e)) })
	}, tText)
	t.add("tagged", func(c *compiler, _ ast.Node, args []Expr) Expr {
		tag := c.KnownTag(args[1])
		return boolExpr(ofEntity(c.watched(args[0], core.TopicEntity), func(e *engine, entity *core.Entity) bool { return e.HasTag(entity, tag(e)) }))
	}, tEntity, tText)
	t.add("count_tagged", func(c *compiler, _ ast.Node, args []Expr) Expr {
		tag := c.watchedTag(args[0])
		return intExpr(func(e *engine) int64 { return int64(e.CountTagged(tag(e))) })
	}, tText)
	t.add("count_tagged", func(c *compiler, _ ast.Node, args []Expr) Expr {
		known := c.watchedTag(args[0])
		return intExpr(ofEntity(c.watched(args[1], core.TopicInside), func(e *engine, volume *core.Entity) (count int64) {
			tag := known(e)
			for _, actor := range e.Inside.From(core.Right, core.Index(volume.ID)) {
				if e.HasTag(e.Entities.At(actor), tag) {
					count++
				}
			}
			return count
		}))
	}, tText, tEntity)
}

func (t functionTable) addScripts() {
	t.add("choose", (*compiler).choose, tText)
	t.add("has", func(_ *compiler, _ ast.Node, args []Expr) Expr {
		read := args[0].Value()
		return boolExpr(func(e *engine) bool {
			value, set := e.IfSet(read)
			return set && value != flow.Ref(0)
		})
	}, flow.TypeNone)
	t.add("input_locked", func(c *compiler, _ ast.Node, _ []Expr) Expr {
		return c.listening(boolExpr(func(e *engine) bool { return e.Locks > 0 }), func() core.Topic { return core.TopicLock })
	})
	t.add("running", func(c *compiler, node ast.Node, args []Expr) Expr {
		script := c.script(node, args[0])
		return boolExpr(func(e *engine) bool {
			s := script(e, 0)
			return s != nil && e.Running(s)
		})
	}, tText)
	t.add("running", func(c *compiler, node ast.Node, args []Expr) Expr {
		script := c.script(node, args[1])
		return boolExpr(ofEntity(args[0].Entity, func(e *engine, entity *core.Entity) bool {
			s := script(e, entity.ID)
			return s != nil && e.FindRun(s, entity, 0) != nil
		}))
	}, tEntity, tText)
	t.add("in_state", (*compiler).inState, tEntity, tText, tText)
	t.add("in_state", (*compiler).inState, tText, tText)
}

// script returns a closure for the script that a text names, which also listens for its changes at an entity.
func (c *compiler) script(node ast.Node, text Expr) func(*engine, flow.EntityID) *core.Script {
	if !text.IsConstant() {
		c.Volatile()
		name := text.Text
		return func(e *engine, _ flow.EntityID) *core.Script {
			script, err := core.Lookup(&e.Program.Scripts, "script", name(e))
			if err != nil {
				e.FaultError(err)
			}
			return script
		}
	}
	script := Find(c.Scope, &c.Program.Scripts, "script", text.Constant.Text(), c.at(node))
	if script == nil || !c.tracking() {
		return func(*engine, flow.EntityID) *core.Script { return script }
	}
	topic := c.topic(&script.Topic)
	return func(e *engine, at flow.EntityID) *core.Script {
		e.ListenAt(e.Current, topic, at)
		return script
	}
}

// inState compiles in_state(entity, machine, state) and, for a level's machine, in_state(machine, state).
func (c *compiler) inState(node ast.Node, args []Expr) Expr {
	machine, state := args[len(args)-2], args[len(args)-1]
	if known := c.Program.Scripts.Find(machine.Constant.Text()); known != nil && machine.IsConstant() {
		if known.Kind != flow.KindMachine {
			return c.mismatch(node, "%s is a %s, which has no states", known.Name, known.Kind)
		}
		if state.IsConstant() && !slices.Contains(known.States, state.Constant.Text()) {
			return c.Unknown(c.at(node), "state of "+known.Name+" called", state.Constant.Text(), known.States)
		}
	}
	script, name := c.script(node, machine), state.Text
	in := func(e *engine, entity *core.Entity) bool {
		s := script(e, entity.ID)
		if s == nil {
			return false
		}
		run := e.FindRun(s, entity, core.AnyLevel)
		return run != nil && e.StepOf(e.Threads.At(run.Root)).State == name(e)
	}
	if len(args) == 2 {
		return boolExpr(func(e *engine) bool { return in(e, e.Game()) })
	}
	return boolExpr(ofEntity(args[0].Entity, in))
}
