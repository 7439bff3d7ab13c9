package director

import "slices"

// agenda tells, for each member, a time before which it is not due, on the clock that no freeze holds.
type agenda struct {
	dues    []int64
	soonest []int64 // by page: none of its dues is earlier
}

const agendaPage = 32

// unknown stands for a due time that has to be worked out. It has always come.
const unknown = 0

func (a *agenda) clear() { a.dues, a.soonest = a.dues[:0], a.soonest[:0] }

func (a *agenda) add() {
	if len(a.dues)%agendaPage == 0 {
		a.soonest = append(a.soonest, never)
	}
	a.dues = append(a.dues, never)
	a.set(len(a.dues)-1, unknown)
}

func (a *agenda) set(member int, due int64) {
	a.dues[member], a.soonest[member/agendaPage] = due, min(a.soonest[member/agendaPage], due)
}

// next returns the first member, from one on, whose time has come, or else their number.
func (a *agenda) next(from int, now int64) int {
	for page := from / agendaPage; page < len(a.soonest); page++ {
		if a.soonest[page] > now {
			continue
		}
		first, end := page*agendaPage, min((page+1)*agendaPage, len(a.dues))
		for i := max(from, first); i < end; i++ {
			if a.dues[i] <= now {
				return i
			}
		}
		a.soonest[page] = slices.Min(a.dues[first:end])
	}
	return len(a.dues)
}
