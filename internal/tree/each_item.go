package tree

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// eachItem compiles an each over a list. It goes through the list as that was when the loop began.
func eachItem(b *Builder, s flow.Each) Fragment {
	src := b.Source.At("each", "in")
	if s.Tagged != "" || s.Inside != "" {
		b.Errorf(flow.CodeUnknownKey, src.Head(), "each takes a list with in, or entities with tagged and inside, but not both")
	}
	list := b.List(s.In, src)
	read, itemType := list.Value(), list.Type.Item()
	// The copy is of the plain type, so that a save keeps its place when a member is taken out of the enum.
	items, taken := b.temporary("items", list.Type.Plain()), b.temporary("items taken", flow.TypeInt)
	element, unbind := b.element(itemType)
	defer unbind()
	return b.loop(loop{
		body: s.Do,
		start: func(e *core.Engine, t *core.Thread) flow.Status {
			value := read(e)
			*e.Slot(t, items), *e.Slot(t, taken) = value, flow.Int(0)
			return status(!e.Faulted())
		},
		test: func(e *core.Engine, t *core.Thread) flow.Status {
			all := *e.Slot(t, items)
			for next := max(e.Slot(t, taken).Int(), 0); next < int64(all.Len()); next++ {
				item, fits := itemType.Convert(all.Index(int(next)))
				if !fits {
					continue
				}
				*e.Slot(t, taken) = flow.Int(next + 1)
				if element != nil {
					e.Store(t, element, item)
				}
				return flow.Done
			}
			return flow.Failed
		},
	})
}
