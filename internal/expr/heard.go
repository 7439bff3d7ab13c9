package expr

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// heard lists the types that `event` may have, the likeliest first. It never changes, so copies of a scope share it.
type heard struct {
	typ     *core.EventType // nil may be any
	earlier *heard
}

// Hear adds a type that `event` may have from here on, as the likeliest. A nil one may be any.
func (s *Scope) Hear(t *core.EventType) {
	if s.heard == nil || s.heard.typ != t {
		s.heard = &heard{t, s.heard}
	}
}

// HearOnly replaces the types that `event` may have. The likeliest is the last.
func (s *Scope) HearOnly(types ...*core.EventType) {
	s.heard = nil
	for _, t := range types {
		s.Hear(t)
	}
}

// hearSince adds what a branch has heard since it began.
func (s *Scope) hearSince(began, latest *heard) {
	var since []*core.EventType
	for ; latest != began && latest != nil; latest = latest.earlier {
		since = append(since, latest.typ)
	}
	for _, t := range slices.Backward(since) {
		s.Hear(t)
	}
}

// eventTypes yields the types that `event` may have, the likeliest first.
func (s *Scope) eventTypes(yield func(*core.EventType) bool) {
	open := false
	for h := s.heard; h != nil; h = h.earlier {
		if open = open || h.typ == nil; h.typ != nil && !yield(h.typ) {
			return
		}
	}
	if open {
		for _, t := range slices.Backward(s.Program.Events.List) {
			if !yield(t) {
				return
			}
		}
	}
}
