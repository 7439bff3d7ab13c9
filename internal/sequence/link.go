package sequence

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

const (
	// maxNesting is how deeply sub-sequences may be nested.
	maxNesting = 100
	// maxScheduleSize bounds a schedule, which nested and looping sub-sequences can multiply.
	maxScheduleSize = 1_000_000
)

// linkProgress tells how far a sequence has been linked.
type linkProgress uint8

const (
	unlinked linkProgress = iota
	linking
	linked
)

// Link works out what depends on more than one sequence. Call it once all have been compiled.
func (s *Sequencer) Link(env *expr.Env) {
	for _, seq := range s.sequences {
		if seq != nil {
			seq.link(env)
		}
	}
	s.blendOut.declare(env.Program)
}

// link works out a sequence's length and totals, after those of its sub-sequences.
func (seq *sequence) link(env *expr.Env) {
	if seq.linking != unlinked {
		return
	}
	seq.linking = linking
	// A key that closes a cycle is dropped here. The compiler reports cycles for all kinds of script together.
	seq.keys = slices.DeleteFunc(seq.keys, func(k timelineKey) bool { return k.sub != nil && k.sub.child.linking == linking })
	for _, k := range seq.keys {
		if k.sub != nil {
			k.sub.link(env, seq)
		}
	}
	if seq.length == lengthOfKeys {
		seq.length = seq.defaultLength()
	}
	seq.length = max(seq.length, core.SubTicks)
	seq.propertiesByEnd = slices.SortedStableFunc(slices.Values(seq.properties), func(a, b *propertyTrack) int { return cmp.Compare(a.end, b.end) })
	seq.indexSpans()
	seq.addUp(env)
	seq.linking = linked
}

// defaultLength is the time of the last key. If a subtitle without `for` would only start then, it gets time to be read.
func (seq *sequence) defaultLength() int64 {
	length := seq.lastKey
	for _, key := range seq.subtitles {
		if key.end == never && key.start == seq.lastKey {
			length = max(length, key.start+key.readingTime)
		}
	}
	return length
}

// link works out when a sub-sequence that does not loop ends, and lets its parent last until then.
func (sub *subSequence) link(env *expr.Env, parent *sequence) {
	child := sub.child
	child.link(env)
	if child.loop != cinematics.LoopNone {
		return
	}
	if sub.offset > wholeTicks(child.length) {
		scope := env.Scope(sub.step.Place)
		scope.Errorf(flow.CodeBadValue, flow.Pos{}, "the offset lies after the end of %s", child.script.Name)
	}
	sub.offset = min(sub.offset, child.length)
	sub.end = min(sub.end, float64(sub.start)+float64(child.length-sub.offset)/sub.speed)
	end := round(min(sub.end, farFuture))
	if !parent.ambient {
		end = wholeTicks(end)
	}
	parent.lastKey = max(parent.lastKey, end)
}

// addUp works out the totals over a sequence and its sub-sequences, and checks them against the limits.
func (seq *sequence) addUp(env *expr.Env) {
	for _, track := range seq.properties {
		seq.trackCount[track.owner()]++
	}
	seq.visible = !seq.showsNothing()
	moments := float64(len(seq.properties))
	for i := range seq.keys {
		k := &seq.keys[i]
		seq.fitKey(env, k)
		sub := k.sub
		if sub == nil {
			moments += float64(k.repeats(seq.length))
			continue
		}
		passes := 1.0
		if sub.child.loop != cinematics.LoopNone {
			passes = (sub.unrolled(sub.end)-float64(sub.offset))/float64(sub.child.length) + 2
		}
		moments += float64(passes * float64(sub.child.maxMoments+2))
		for o, count := range sub.child.trackCount {
			seq.trackCount[o] = min(seq.trackCount[o]+count, maxScheduleSize)
		}
		seq.visible = seq.visible || sub.child.visible
		seq.depth = max(seq.depth, sub.child.depth+1)
	}
	scope := env.Scope(seq.script.Place)
	if seq.depth == maxNesting+1 {
		scope.Errorf(flow.CodeTooLarge, flow.Pos{}, "sub-sequences are nested more than %d deep", maxNesting)
	}
	if moments > maxScheduleSize {
		scope.Errorf(flow.CodeTooLarge, flow.Pos{}, "with its sub-sequences and their loops, %s has more than %d keys", seq.script.Name, maxScheduleSize)
		// The sequences that play this one are not reported as well.
		seq.trackCount, moments = [owners]int{}, 0
	}
	seq.maxMoments = int(moments)
}

// fitKey refuses a key that would never fire, and cuts a sub-sequence off at the end of its parent.
func (seq *sequence) fitKey(env *expr.Env, k *timelineKey) {
	switch {
	case k.at <= seq.length || k.animationMarker != "":
	case k.at <= wholeTicks(seq.length):
		// It is in the last tick, as in a length of 0.333s with a key at 0.3333s.
		k.at = seq.length
	default:
		scope := env.Scope(k.place)
		scope.Errorf(flow.CodeBadValue, k.place.Pos, "this key comes after the end of %s, so it would never fire", seq.script.Name)
	}
	if k.sub != nil {
		k.sub.start, k.sub.end = k.at, min(k.sub.end, float64(seq.length))
	}
}
