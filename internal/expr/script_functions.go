package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

func (t functionTable) addScripts() {
	t.add("choose", (*compiler).choose, tText)
	t.add("has", func(_ *compiler, _ ast.Node, args []Expr) Expr {
		read := args[0].Value()
		return boolExpr(func(e *engine) bool {
			value, set := ifSet(e, read)
			return set && value != flow.Ref(0)
		})
	}, flow.TypeNone)
	t.add("input_locked", func(c *compiler, _ ast.Node, _ []Expr) Expr {
		return c.listening(boolExpr(func(e *engine) bool { return e.Locks > 0 }), core.TopicLock)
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
	t.add("quest", (*compiler).quest, tText)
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

// knownScript returns the one script that an argument is sure to name, or nil.
func (c *compiler) knownScript(name Expr) *core.Script {
	if !name.IsConstant() || IsRepeated(c.Env, &c.Program.Scripts, name.Constant.Text()) {
		return nil
	}
	return c.Program.Scripts.Find(name.Constant.Text())
}

// inState compiles in_state(entity, machine, state) and, for a level's machine, in_state(machine, state).
func (c *compiler) inState(node ast.Node, args []Expr) Expr {
	machine, state := args[len(args)-2], args[len(args)-1]
	if known := c.knownScript(machine); known != nil {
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

// questStatus is the type of quest(name). It is an enum, so that comparing it with a misspelt status is an error.
var questStatus = flow.Enum{Name: "QuestStatus", Members: []string{
	string(flow.QuestUnknown), string(flow.QuestActive), string(flow.QuestDone), string(flow.QuestFailed),
}}.Type()

// quest compiles quest(name).
func (c *compiler) quest(node ast.Node, args []Expr) Expr {
	const noQuest = "%s is not a quest; a quest is a machine that has a title under quest"
	if known := c.knownScript(args[0]); known != nil && known.QuestResult == nil {
		return c.mismatch(node, noQuest, known.Name)
	}
	script := c.script(node, args[0])
	return Expr{Type: questStatus, Text: func(e *engine) string {
		quest := script(e, 0)
		if quest != nil && quest.QuestResult != nil {
			return string(e.QuestStatus(quest))
		}
		if quest != nil {
			e.Faultf(flow.CodeBadValue, noQuest, quest.Name)
		}
		return string(flow.QuestUnknown)
	}}
}
