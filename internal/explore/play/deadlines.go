package play

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// moment is how long before a deadline the player acts "just before" it, in sub-ticks. Keys round it away, so such
// waits do not add up to ever new phases between timers. A replay leaves a whole tick.
const moment = 8

// deadline is a time at which something that counts will happen by itself.
type deadline struct {
	left, span int64        // in sub-ticks: what is left of it, and its whole length
	thread     *core.Thread // set for a thread's timer, whose span is looked up when needed
	owner      int
	frozen     bool
	cooldown   bool // its end only lets the player use something again
	cutscene   bool
}

func inTicks(subTicks int64) int64 { return (subTicks + core.SubTicks/2) / core.SubTicks }

// orderDeadlines sorts the deadlines, adds them to the key, and keeps those that are running.
func (k *keyer) orderDeadlines() {
	order := func(d deadline) uint64 {
		if d.thread == nil {
			return 0
		}
		return d.thread.Ticket
	}
	slices.SortStableFunc(k.deadlines, func(a, b deadline) int { return cmp.Or(cmp.Compare(a.left, b.left), cmp.Compare(order(a), order(b))) })
	for i, d := range k.deadlines {
		if k.untimed {
			break
		}
		k.int(inTicks(d.left)<<24 ^ int64(d.owner))
		if i > 0 && k.deadlines[i-1].left == d.left {
			k.key.add(endOfList)
		}
	}
	k.deadlines = slices.DeleteFunc(k.deadlines, func(d deadline) bool { return d.frozen })
}

// timersRace reports whether the deadlines at hand may meet in an order that the search does not try. It starts a timer
// at once, or just before another is due. That gives every order if the newer timer can overtake only one deadline.
func (k *keyer) timersRace(afterWait bool) bool {
	if len(k.deadlines) < 2 || k.rules.TickByTick {
		return false
	}
	var racing []deadline
	for _, d := range k.deadlines {
		if d.thread != nil {
			d.span = k.spanOf(d.thread)
		}
		if inTicks(min(d.span, 2*core.SubTicks)) <= 1 {
			return false // time passes a tick at a time
		}
		if !d.cooldown {
			racing = append(racing, d)
		}
	}
	overtakes := 0
	for _, older := range racing {
		for _, newer := range racing {
			if older.cutscene || newer.span >= older.span || newer.span-newer.left > older.span-older.left+core.SubTicks/2 {
				continue
			}
			overtakes++
			// A timer that another has just started is the second of its script to overtake.
			if afterWait && newer.left == newer.span && newer.left <= older.left {
				return true
			}
		}
	}
	return overtakes > 1
}

func (k *keyer) spanOf(t *core.Thread) int64 {
	for clock := range k.e.Timers {
		for timer := range k.e.Timers[clock].All() {
			if timer.Thread == t.ID && !k.e.Lapsed(timer) && timer.Ticks != 0 {
				return int64(timer.Ticks) * core.SubTicks
			}
		}
	}
	return t.Due - k.e.Now(t)
}

// maxTickLength is the longest tick, as for a game that scales time.
const maxTickLength = 1000 * core.SubTicks

// pass lets so many sub-ticks go by in a search. Nothing that counts happens before their end, so most pass in long ticks.
func (g *Game) pass(time int64) {
	for time > core.SubTicks {
		length := min(time-core.SubTicks, maxTickLength)
		g.tick(length)
		time -= length
	}
	g.tick(time)
}
