package save

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// These leave room to count on for centuries.
const (
	maxSerial = 1 << 39
	maxTime   = 1 << 61
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

func refers[T any](ref int, list []T) bool { return ref > 0 && ref <= len(list) }

func isTime(t int64) bool { return t >= 0 && t < maxTime }

// Validate checks that an image from a file agrees with itself, so that only what depends on a program is left to Migrate.
func (image *Image) Validate() error {
	switch {
	case image.TickRate < 1 || image.TickRate > core.MaxTickRate || image.TickLength < 0 || image.TickLength > core.MaxScale*core.SubTicks:
		return damaged("its tick rate or time scale is out of range")
	case image.PlayTime < 0 || !isTime(image.Tick) || !isTime(image.Clocks[0]) || !isTime(image.Clocks[1]):
		return damaged("its time is out of range")
	case max(image.EntitySerial, image.RunSerial) > maxSerial || image.Reserved > image.EntitySerial || image.Tickets > maxTime:
		return damaged("its counters are out of range")
	case max(len(image.Entities), len(image.Runs)) >= core.MaxRecords:
		return damaged("it has too many entities or runs")
	}
	for _, script := range image.Scripts {
		if !script.Outline.Valid() {
			return damaged("the outline of %s is no tree", script.Name)
		}
		for place, callee := range script.Callees {
			if !refers(place-1, script.Outline[1:]) || !refers(callee, image.Scripts) {
				return damaged("%s calls a script that is not there", script.Name)
			}
		}
	}
	for _, check := range []func() error{image.validateEntities, image.validateRuns, image.validateThreads, image.validateItems} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (image *Image) hasEntity(serial uint64) bool {
	_, found := sort.Find(len(image.Entities), func(i int) int { return cmp.Compare(serial, image.Entities[i].Serial) })
	return found
}

// repeats reports whether a number comes twice.
func repeats(numbers []uint64) bool {
	slices.Sort(numbers)
	return len(slices.Compact(numbers)) < len(numbers)
}

func (image *Image) validateEntities() error {
	badTag := func(tag string) bool { return core.CheckTag(tag) != nil }
	var last uint64
	for _, entity := range image.Entities {
		if entity.Serial <= last || entity.Serial > image.EntitySerial || !refers(entity.Template, image.Templates) || slices.ContainsFunc(entity.Tags, badTag) {
			return damaged("entity %d makes no sense", entity.Serial)
		}
		last = entity.Serial
	}
	for _, entity := range image.Entities {
		for _, other := range slices.Concat(entity.Inside, entity.Touching) {
			if other == entity.Serial || !image.hasEntity(other) {
				return damaged("entity %d is at one that is not there", entity.Serial)
			}
		}
	}
	if slices.ContainsFunc(image.Tags, badTag) {
		return damaged("a tag makes no sense")
	}
	return nil
}

func (image *Image) validateRuns() error {
	serials := make([]uint64, len(image.Runs))
	for i := range image.Runs {
		run := &image.Runs[i]
		if run.Serial == 0 || run.Serial > image.RunSerial || !refers(run.Script, image.Scripts) || run.Self != 0 && !image.hasEntity(run.Self) {
			return damaged("run %d makes no sense", run.Serial)
		}
		serials[i] = run.Serial
	}
	if repeats(serials) {
		return damaged("two runs have one number")
	}
	return nil
}

func (image *Image) validateThreads() error {
	rooted, tickets := make([]bool, len(image.Runs)+1), make([]uint64, len(image.Threads))
	for i := range image.Threads {
		t := &image.Threads[i]
		if !refers(t.Run, image.Runs) || t.Parent < 0 || t.Parent > i || t.Ticket == 0 || t.Ticket > image.Tickets ||
			!image.hasValidParent(t, !rooted[t.Run]) || !image.hasValidContents(t) {
			return damaged("thread %d makes no sense", i+1)
		}
		rooted[t.Run], tickets[i] = true, t.Ticket
	}
	if repeats(tickets) {
		return damaged("two threads have one ticket")
	}
	return nil
}

func (image *Image) hasValidParent(t *Thread, root bool) bool {
	if t.Parent == 0 {
		return root && t.Place != 0
	}
	parent := &image.Threads[t.Parent-1]
	return !parent.Idle && parent.Place != 0 && root != (parent.Run == t.Run) && (t.Place != 0 || !root)
}

func (image *Image) hasValidContents(t *Thread) bool {
	places := image.Scripts[image.Runs[t.Run-1].Script-1].Outline
	return (t.Place == 0 || refers(t.Place, places)) && isTime(t.Due) && (t.Event == 0 || refers(t.Event, image.Events)) &&
		(!t.Idle && t.Place != 0 || t.Due == 0 && !t.Calling && !t.Locking && !t.Freezing) && (t.Exempt || !t.Freezing) &&
		!slices.ContainsFunc(t.Skips, func(s Skip) bool { return !refers(s.Place, places) }) &&
		!slices.ContainsFunc(t.Handovers, func(h Handover) bool { return !refers(h.Place, places) }) &&
		!slices.ContainsFunc(t.KeptEvents, func(l KeptEvent) bool { return !refers(l.Event, image.Events) }) &&
		!slices.ContainsFunc(t.EachQueue, func(p QueuedEntity) bool { return !refers(p.Place, places) || !image.hasEntity(p.Entity) })
}

func (image *Image) validateItems() error {
	for _, item := range slices.Concat(image.Inbox, image.Held, image.Sliced) {
		index := slices.Index(itemKinds(), item.Kind)
		kind, fine := core.ItemKind(index), false
		if index >= 0 && kind <= core.ItemHeldEvent {
			fine = refers(item.Ref, image.Events)
		} else if index >= 0 && refers(item.Ref, image.Threads) && flow.Status(item.Status) <= max(flow.Done, flow.Failed, flow.Waiting, flow.Cancelled) {
			t := &image.Threads[item.Ref-1]
			fine = t.Idle == (kind == core.ItemSlice) && (t.Place == 0) == (kind == core.ItemStopped)
		}
		if !fine {
			return damaged("its queue makes no sense")
		}
	}
	if slices.ContainsFunc(image.Sliced, func(item Item) bool { return item.Kind != itemKinds()[core.ItemSlice] }) {
		return damaged("its queue makes no sense")
	}
	return nil
}
