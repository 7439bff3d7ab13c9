package headless

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// PlayerTag is the tag by which scripts know the player.
const PlayerTag = relevance.PlayerTag

// PlayerOf returns the entity that a person plays, or 0. It is the oldest that is tagged Player. A game may give that tag
// from Go, so without one it is the entity called player or hero, or else the first external one that is declared.
func PlayerOf(s *stage.Base) flow.EntityID {
	var few [4]flow.EntityID
	if tagged := s.AppendTaggedIDs(few[:0], PlayerTag); len(tagged) > 0 {
		return tagged[0]
	}
	e := stageparts.Of(s).Engine
	for _, name := range [...]string{"player", "hero"} {
		if id := e.Named(name); id != 0 {
			return id
		}
	}
	return firstExternal(e)
}

// HasPlayer reports whether any of some entities or prefabs is declared with the player's tag.
func HasPlayer(templates []*core.Template) bool {
	return slices.ContainsFunc(templates, func(t *core.Template) bool { return slices.Contains(t.Spec.Tags, PlayerTag) })
}

func firstExternal(e *core.Engine) flow.EntityID {
	for _, template := range e.Program.Levels.List[0].Entities {
		if template.Spec.External {
			return e.Named(template.Spec.Name)
		}
	}
	return 0
}
