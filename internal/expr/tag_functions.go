package expr

import (
	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/internal/core"
)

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
