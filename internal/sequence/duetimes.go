package sequence

import "slices"

// dueTimes holds, for each active sequence, a time before which it need not advance, on the clock that no freeze stops.
// They are grouped in pages, so that a tick passes over a page in which none is due with one comparison.
type dueTimes struct {
	times    []int64
	earliest []int64 // by page: no time in it is earlier
}

const duePageSize = 32

// dueNow is a due time that has always come. It makes the next tick work out the real one.
const dueNow = 0

func (d *dueTimes) clear() { d.times, d.earliest = d.times[:0], d.earliest[:0] }

// add adds a sequence that is due now.
func (d *dueTimes) add() {
	if len(d.times)%duePageSize == 0 {
		d.earliest = append(d.earliest, never)
	}
	d.times = append(d.times, never)
	d.set(len(d.times)-1, dueNow)
}

func (d *dueTimes) set(index int, due int64) {
	page := index / duePageSize
	d.times[index], d.earliest[page] = due, min(d.earliest[page], due)
}

// next returns the first sequence, from an index on, whose time has come, or else their number.
func (d *dueTimes) next(from int, now int64) int {
	for page := from / duePageSize; page < len(d.earliest); page++ {
		if d.earliest[page] > now {
			continue
		}
		first, end := page*duePageSize, min((page+1)*duePageSize, len(d.times))
		for i := max(from, first); i < end; i++ {
			if d.times[i] <= now {
				return i
			}
		}
		d.earliest[page] = slices.Min(d.times[first:end])
	}
	return len(d.times)
}
