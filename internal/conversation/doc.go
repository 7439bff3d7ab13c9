// Package conversation compiles jump and detour, and the steps that only Yarn writes.
//
// A tree that jumps or detours, as any Yarn node may, is wrapped in a [Node]. Its run's root thread stands at that
// step, and its steps run below it. A detour starts another run below the thread that takes it. A jump cancels all
// below the conversation's first node, and that node starts the destination in its place. So however often a
// conversation jumps, it is one run with one other below it, and whoever started the first sees the whole.
package conversation

import "github.com/stagecraft/stagecraft/internal/core"

type (
	engine = core.Engine
	thread = core.Thread
)
