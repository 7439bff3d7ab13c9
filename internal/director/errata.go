package director

import (
	"fmt"
	"sort"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
)

// errata lists the moments that an edit has moved across the playhead, by their places in the schedule: first those
// that have fired, rising, and then those that are owed, falling. It is a text, so that it is saved as any value is.
type errata string

const (
	fired        = 'f'
	owed         = 'o'
	erratumWidth = 8
)

func erratum(kind byte, moment int) string { return fmt.Sprintf("%c%07d", kind, moment) }

func (list errata) len() int { return len(list) / erratumWidth }

func (list errata) at(i int) (kind byte, moment int) {
	entry := string(list[i*erratumWidth:][:erratumWidth])
	moment, _ = strconv.Atoi(entry[1:]) // only a damaged save has no number here, and 0 does no harm
	return entry[0], moment
}

func (list errata) hasFired(moment int) bool {
	_, found := sort.Find(list.len(), func(i int) int {
		if kind, other := list.at(i); kind == fired {
			return moment - other
		}
		return -1
	})
	return found
}

func (p *player) errata() errata { return errata(p.slot(fieldErrata).Text()) }

func (p *player) setErrata(list errata) {
	if *p.slot(fieldErrata) = (flow.Value{}); list != "" {
		*p.slot(fieldErrata) = flow.Text(string(list))
	}
}

// owes reports whether an edit has moved a moment behind the playhead that has yet to happen.
func (p *player) owes() bool {
	list := p.errata()
	return len(list) >= erratumWidth && list[(list.len()-1)*erratumWidth] == owed
}

// repay makes the moments that are owed happen, in order, and reports whether the playhead is then free.
func (p *player) repay(how manner) bool {
	for p.owes() {
		list, moments := p.errata(), p.seq.schedule(p.is(flagBackward))
		_, i := list.at(list.len() - 1)
		p.setErrata(list[:(list.len()-1)*erratumWidth])
		if i < 0 || i >= len(moments) {
			continue
		}
		if p.poseAll(); !p.drain() {
			return false
		}
		if p.perform(&moments[i], how); !p.drain() || p.is(flagHolding) {
			return false
		}
	}
	return true
}

// passed returns how many moments of its schedule lie behind the playhead.
func (p *player) passed() int {
	here, _ := p.here()
	return before(p.seq.schedule(p.is(flagBackward)), p.get(fieldTime), p.heading()) + min(int(p.get(fieldDone)), len(here))
}
