package sequence

import (
	"cmp"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/flow"
)

// An edit can move a key across the playhead of a saved run. To make each key still happen once in that pass, the run
// gets corrections: two lists of indices into its schedule, in rising order. fieldFired lists the moments ahead of the
// playhead that have happened already, and fieldOwed those behind it that have not. An empty list is kept unset.

func momentList(moments []int) flow.Value {
	if len(moments) == 0 {
		return flow.Value{}
	}
	items := make([]flow.Value, len(moments))
	for i, index := range moments {
		items[i] = flow.Int(int64(index))
	}
	return flow.List(flow.TypeInt, items...)
}

func (p *playback) corrections(f field) (moments []int) {
	for item := range p.slot(f).Items() {
		moments = append(moments, int(item.Int()))
	}
	return moments
}

func (p *playback) clearCorrections() {
	*p.slot(fieldFired), *p.slot(fieldOwed) = flow.Value{}, flow.Value{}
}

// firedEarlier reports whether the moment that the playhead has just passed had happened before an edit moved it.
func (p *playback) firedEarlier() bool {
	fired := p.slot(fieldFired)
	if !fired.IsSet() {
		return false
	}
	index := int64(p.momentsPassed() - 1)
	_, found := sort.Find(fired.Len(), func(i int) int { return cmp.Compare(index, fired.Index(i).Int()) })
	return found
}

// performOwed makes the moments that are owed happen, in order, and reports whether the playhead is then free.
func (p *playback) performOwed(how mode) (free bool) {
	owed, schedule := p.corrections(fieldOwed), p.schedule()
	for len(owed) > 0 {
		index := owed[0]
		owed = owed[1:]
		if index < 0 || index >= len(schedule) {
			continue // only a damaged save has such an index
		}
		p.writeTracks()
		if !p.drain() {
			return false
		}
		p.perform(&schedule[index], how)
		if !p.drain() {
			return false
		}
		if p.is(flagHolding) {
			break
		}
	}
	*p.slot(fieldOwed) = momentList(owed)
	return !p.is(flagHolding)
}

// happened tells, for each moment of a schedule of that size, whether it has happened in this pass.
func (p *playback) happened(size, passed int) []bool {
	done := make([]bool, size)
	for i := range min(passed, size) {
		done[i] = true
	}
	for _, f := range []field{fieldFired, fieldOwed} {
		for _, index := range p.corrections(f) {
			if index >= 0 && index < size {
				done[index] = f == fieldFired
			}
		}
	}
	return done
}

// surplus is how many more moments of one signature lay on each side of the playhead before an edit than do now.
// Where one side has lost some and the other has gained, those have moved. The rest were added or removed.
type surplus struct{ behind, ahead int }

func (s *surplus) add(behind bool, n int) {
	if behind {
		s.behind += n
	} else {
		s.ahead += n
	}
}

// correct sets the corrections, given the surplus of each signature of the current fingerprint.
func (p *playback) correct(f *Fingerprint, surpluses []surplus) {
	var fired, owed []int
	schedule, passed := p.schedule(), p.momentsPassed()
	for i := passed; i < len(schedule); i++ {
		// Only what starts something does harm if it happens a second time.
		starts := schedule[i].kind == keyFires || schedule[i].kind == subStarts
		if s := &surpluses[f.Order[i]]; starts && s.behind > 0 && s.ahead < 0 {
			s.behind, s.ahead = s.behind-1, s.ahead+1
			fired = append(fired, i)
		}
	}
	for i := passed - 1; i >= 0; i-- {
		if s := &surpluses[f.Order[i]]; s.behind < 0 && s.ahead > 0 {
			s.behind, s.ahead = s.behind+1, s.ahead-1
			owed = append(owed, i)
		}
	}
	slices.Reverse(owed)
	*p.slot(fieldFired), *p.slot(fieldOwed) = momentList(fired), momentList(owed)
}
