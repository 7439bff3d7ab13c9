package inspector

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/journal"
)

// eventLog is the entries of the journal that match a query. Among the notable ones, an event that keeps repeating
// has one item, at its latest occurrence.
type eventLog struct {
	query     query
	items     []logItem // oldest first
	read      uint64    // the entries up to this one are final, and have been added
	forgotten int       // how many items have been dropped from the front
	groups    map[journal.EventGroup]*repeats
}

// logItem is an entry, and the number of events that it stands for.
type logItem struct {
	id    uint64
	times int
}

// repeats is how often the events of one group have occurred, and which of them have items.
type repeats struct {
	count  int
	listed []uint64
}

// update adds the entries up to last.
func (l *eventLog) update(j *journal.Journal, last uint64, tick int64) {
	// What becomes of an event that is still queued may change whether it is notable. So the items from the first such
	// event on are provisional, and are made again each time.
	for len(l.items) > 0 && l.items[len(l.items)-1].id > l.read {
		l.items = l.items[:len(l.items)-1]
	}
	final := true
	for entry := range j.After(l.read) {
		if entry.ID > last {
			break
		}
		final = final && (entry.Status != flow.Waiting || tick > entry.Tick+1)
		if final {
			l.read = entry.ID
		}
		switch {
		case !l.query.matches(entry):
		case l.query.depth != depthNotable:
			l.items = append(l.items, logItem{entry.ID, 1})
		case final:
			l.addNotable(entry.ID, j.GroupOf(entry))
		case !l.isFrequent(j.GroupOf(entry)):
			l.items = append(l.items, logItem{entry.ID, 1})
		}
	}
	for len(l.items) > 0 && j.At(l.items[0].id) == nil {
		l.items, l.forgotten = l.items[1:], l.forgotten+1
	}
}

func (l *eventLog) isFrequent(group journal.EventGroup) bool {
	return l.groups[group] != nil && l.groups[group].count > journal.MaxRepeats
}

// addNotable adds an event. If it is frequent, its item replaces the earlier ones of its group.
func (l *eventLog) addNotable(id uint64, group journal.EventGroup) {
	if l.groups == nil {
		l.groups = map[journal.EventGroup]*repeats{}
	}
	if l.groups[group] == nil {
		l.groups[group] = &repeats{}
	}
	r, item := l.groups[group], logItem{id, 1}
	r.count++
	if l.isFrequent(group) {
		for _, earlier := range r.listed {
			l.remove(earlier)
		}
		r.listed, item.times = r.listed[:0], r.count
	}
	r.listed, l.items = append(r.listed, id), append(l.items, item)
}

func (l *eventLog) remove(id uint64) {
	at, found := slices.BinarySearchFunc(l.items, id, func(item logItem, id uint64) int { return cmp.Compare(item.id, id) })
	if found {
		l.items = slices.Delete(l.items, at, at+1)
	}
}
