package director

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// turn is a thread that waits for its turn, for as long as it has that ticket.
type turn struct {
	thread   *core.Thread
	ticket   uint64
	priority int
	order    uint64
}

func (t turn) lapsed() bool { return t.thread.Ticket != t.ticket }

func compareTurns(a, b turn) int {
	return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.order, b.order))
}

// lineup is a cache of whose turn it is, by priority and then in order.
type lineup struct {
	turns    []turn
	gone     int // at the front
	unsorted bool
}

func (l *lineup) clear() { *l = lineup{turns: l.turns[:0]} }

func (l *lineup) add(t turn) {
	if len(l.turns) == cap(l.turns) {
		l.turns, l.gone = slices.DeleteFunc(slices.Delete(l.turns, 0, l.gone), turn.lapsed), 0
		l.turns = slices.Grow(l.turns, len(l.turns))
	}
	if last := len(l.turns) - 1; last >= l.gone && compareTurns(l.turns[last], t) > 0 {
		l.unsorted = true
	}
	l.turns = append(l.turns, t)
}

func (l *lineup) first() (t turn, ok bool) {
	if l.unsorted {
		l.unsorted = false
		slices.SortFunc(l.turns[l.gone:], compareTurns)
	}
	for ; l.gone < len(l.turns); l.gone++ {
		if !l.turns[l.gone].lapsed() {
			return l.turns[l.gone], true
		}
	}
	return t, false
}

// drop removes what first has returned.
func (l *lineup) drop() { l.gone++ }
