package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// A skip lets no time pass for other scripts. This file warns where a key of a cutscene would notice that, and
// timers.go finds what scripts do only after a timer.

// timedUse is something that a script will do once a timer has run out.
type timedUse struct {
	*index.Use
	due       float64 // the cutscene's time by which the timer has run out, at the earliest
	startedAt int     // how many hold keys the cutscene had passed when it set the script going
}

// skipChecker goes through the keys of one cutscene, in the order in which they run.
type skipChecker struct {
	*checker
	timers   *timers
	cutscene string
	pending  map[symbol.Name]timedUse // of the scripts that earlier keys have set going
	launched map[string]bool          // the scripts with timers that earlier keys have launched
	key      sequence.EventKey
	holds    int // how many hold keys have been passed, each of which takes a time that is not known
}

// unequalSkips warns of the keys whose effect depends on another script's timer.
func (c *checker) unequalSkips() {
	timers := newTimers(c.index)
	for _, spec := range c.Sequences {
		if spec.Ambient || spec.Unskippable || spec.Freeze { // a freeze stops those timers for who watches, too
			continue
		}
		s := &skipChecker{checker: c, timers: timers, cutscene: spec.Name, pending: map[symbol.Name]timedUse{}, launched: map[string]bool{}}
		for _, key := range c.index.Linked.Sequencer.EventKeys(c.program, c.program.Scripts.Find(spec.Name)) {
			if !key.Cosmetic {
				s.checkKey(key)
			}
		}
	}
}

func (s *skipChecker) checkKey(key sequence.EventKey) {
	s.key = key
	for step := range key.Place.All {
		verb := verbs.For(step.Spec)
		if verb.Name == "wait_for" || verb.Name == "wait_until" {
			// A skip waits here, so the author has seen to it that the other scripts have their time.
			clear(s.pending)
			clear(s.launched)
			continue
		}
		uses := s.timers.usesAt[step]
		for _, use := range uses {
			s.checkUse(use, uses)
		}
		if verb.Timing == verbs.Waits {
			s.holds++
			continue // a script that it runs is a part of the hold, and so is hurried
		}
		for _, use := range uses {
			s.noteStart(use)
		}
	}
}

// checkUse warns if a use in a key comes after a pending one when the cutscene is watched, and before it in a skip.
func (s *skipChecker) checkUse(use *index.Use, ofStep []*index.Use) {
	if verbs.For(use.Place.Spec).Name == "launch" && use.Kind == symbol.Script && use.At.Kind == index.AtDefault && s.launched[use.Text] {
		s.warnOfSkip(use, "%s still runs from an earlier key, so this launch fails", use.Text)
		return
	}
	later, found := s.pending[use.Name]
	if !found && use.Access == symbol.Read && (s.key.Seconds > 0 || s.holds > 0) {
		later.Use, found = s.timers.clocks[use.Name]
	}
	if !found || s.key.Seconds < later.due && s.holds == later.startedAt {
		return
	}
	reads := slices.ContainsFunc(ofStep, func(u *index.Use) bool { return u.Name == use.Name && u.Access == symbol.Read })
	changes := slices.ContainsFunc(ofStep, func(u *index.Use) bool { return u.Name == use.Name && isChange(u) })
	switch {
	case later.Access == symbol.Hear:
		if use.Access == symbol.Emit {
			s.warnOfSkip(use, "%s misses %s, for which it listens only after a timer", later.Script(), use.Text)
		}
	case reads != changes: // a step that does both, as in `gold: gold + 5`, mostly comes to the same in either order
		s.warnOfSkip(use, "this key runs before %s changes %s, which it does after a timer", later.Script(), use.Text)
	}
}

func (s *skipChecker) warnOfSkip(use *index.Use, format string, args ...any) {
	s.warn(flow.CodeSkipDiffers, use.Pos, use.Script(),
		"when %s is skipped, %s; wait for that script in a hold key, or make its steps keys of the cutscene",
		s.cutscene, fmt.Sprintf(format, args...))
}

// noteStart notes what the scripts that a use sets going will do after their timers.
func (s *skipChecker) noteStart(use *index.Use) {
	if use.Kind == symbol.Script && use.Access == symbol.Stop {
		delete(s.launched, use.Text)
		maps.DeleteFunc(s.pending, func(_ symbol.Name, later timedUse) bool { return later.Script() == use.Text })
		return
	}
	for _, later := range s.timers.startedBy(use) {
		if _, taken := s.pending[later.Name]; !taken {
			s.pending[later.Name] = timedUse{later.Use, s.key.Seconds + later.due, s.holds}
		}
	}
	if use.Kind == symbol.Script && use.Access == symbol.Start && use.At.Kind == index.AtDefault {
		s.launched[use.Text] = s.timers.endsByItself(use.Text)
	}
}
