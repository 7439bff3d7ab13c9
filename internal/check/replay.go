package check

import (
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// divergingReplays warns of the triggers that replay playback refuses although their sequence changes script state.
func (c *checker) divergingReplays() {
	var e *effects
	for _, t := range c.Triggers {
		if !t.ReplayUnsafe {
			continue
		}
		if e == nil {
			e = newEffects(c)
		}
		if change := e.of(t.Sequence); change != "" {
			c.warn(flow.CodeReplayDiverges, place{pos: t.Source.At("replay_safe").Head()},
				"replay playback refuses the trigger %q, so it goes on without this change to script state: %s", t.ID, change)
		}
	}
}

// effects finds what sequences change.
type effects struct {
	sequences map[string]*cinematics.Sequence
	variables map[string]bool // globals, and entity variables after a dot
	found     map[string]string
}

func newEffects(c *checker) *effects {
	e := &effects{sequences: map[string]*cinematics.Sequence{}, variables: map[string]bool{}, found: map[string]string{}}
	for i := range c.Sequences {
		e.sequences[c.Sequences[i].Name] = &c.Sequences[i]
	}
	for _, v := range c.Variables {
		e.variables[v.Name] = true
	}
	for entity := range c.entitiesAndPrefabs {
		for _, v := range entity.Variables {
			e.variables["."+v.Name] = true
		}
	}
	return e
}

// of describes a change that a sequence or one of its parts makes, or returns "".
func (e *effects) of(name string) string {
	change, known := e.found[name]
	if sequence := e.sequences[name]; !known && sequence != nil {
		e.found[name] = ""
		change = e.own(sequence)
		for _, key := range subsequences(sequence) {
			if change == "" {
				change = e.of(key.Play)
			}
		}
		e.found[name] = change
	}
	return change
}

func (e *effects) own(sequence *cinematics.Sequence) (change string) {
	note := func(what string, src *flow.Source) {
		if change == "" {
			change = strings.TrimSuffix(sequence.Name+" "+what+" at "+src.Start().String(), " at ")
		}
	}
	for _, track := range sequence.Tracks {
		if track, ok := byValue(track).(cinematics.PropertyTrack); ok && !track.Restore && e.outlasts(sequence, track.Property) {
			note("animates "+track.Property, track.Source)
		}
	}
	walk(sequence, visitor{step: func(step flow.Step) {
		switch step := step.(type) {
		case flow.Set:
			for _, value := range step.Values {
				if e.outlasts(sequence, value.Name) {
					note("sets "+value.Name, step.Source)
				}
			}
		case flow.Unset:
			note("unsets a variable", step.Source)
		case flow.Tag, flow.Untag:
			note("changes a tag", step.Common().Source)
		case flow.Emit:
			note("emits "+string(step.Event), step.Source)
		case flow.Run, flow.Play, flow.Launch, flow.Stop:
			note("starts or stops a script", step.Common().Source)
		case flow.Spawn, flow.Despawn, flow.Enable, flow.Disable, flow.Load, flow.Unload:
			note("adds, removes or switches an entity", step.Common().Source)
		}
	}})
	return change
}

// outlasts tells whether target is a variable that is still there when the sequence has ended.
func (e *effects) outlasts(sequence *cinematics.Sequence, target string) bool {
	for _, own := range sequence.Variables {
		if own.Name == target {
			return false
		}
	}
	return e.variables[target[max(strings.LastIndexByte(target, '.'), 0):]]
}

func subsequences(sequence *cinematics.Sequence) (keys []cinematics.SequenceKey) {
	for _, track := range sequence.Tracks {
		if track, ok := byValue(track).(cinematics.SequenceTrack); ok {
			keys = append(keys, track.Keys...)
		}
	}
	return keys
}
