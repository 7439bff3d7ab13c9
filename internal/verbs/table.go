// Package verbs compiles the steps that hold no other steps.
package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

type (
	engine = core.Engine
	thread = core.Thread
)

// Table returns the verbs that every script has, other than the director's.
func Table() tree.Verbs {
	const waits, changes, acts = tree.Waits, tree.Changes, tree.Changes | tree.Instant
	verbs := tree.Composites()
	tree.Register(verbs, "wait", waits, wait)
	tree.Register(verbs, "wait_for", waits, waitFor)
	tree.Register(verbs, "wait_until", waits, waitUntil)
	tree.Register(verbs, "run", waits|changes, run)
	tree.Register(verbs, "play", waits|changes, play)
	tree.Register(verbs, "launch", acts, launch)
	tree.Register(verbs, "stop", acts, stop)
	tree.Register(verbs, "set", acts, set)
	tree.Register(verbs, "unset", acts, unset)
	tree.Register(verbs, "log", tree.Instant, log)
	tree.Register(verbs, "emit", acts, emit)
	tree.Register(verbs, "tag", acts, func(b *tree.Builder, s flow.Tag) tree.Fragment { return tag(b, s, true) })
	tree.Register(verbs, "untag", acts, func(b *tree.Builder, s flow.Untag) tree.Fragment { return tag(b, flow.Tag(s), false) })
	tree.Register(verbs, "spawn", acts, spawn)
	tree.Register(verbs, "despawn", acts, despawn)
	tree.Register(verbs, "enable", acts, func(b *tree.Builder, s flow.Enable) tree.Fragment { return enable(b, s.Entity, true) })
	tree.Register(verbs, "disable", acts, func(b *tree.Builder, s flow.Disable) tree.Fragment { return enable(b, s.Entity, false) })
	tree.Register(verbs, "load", acts, func(b *tree.Builder, s flow.Load) tree.Fragment { return level(b, s.Level, true) })
	tree.Register(verbs, "unload", acts, func(b *tree.Builder, s flow.Unload) tree.Fragment { return level(b, s.Level, false) })
	tree.Register(verbs, "teleport", acts, teleport)
	tree.Register(verbs, "push", acts, push)
	tree.Register(verbs, "walk", waits|changes, walk)
	tree.Register(verbs, "call", 0, call)
	return verbs
}
