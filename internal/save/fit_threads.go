package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

func (f *fitter) allThreads() {
	image := f.image
	for i := range image.Scripts {
		f.scripts = append(f.scripts, newFitting(&image.Scripts[i], f.Program))
	}
	f.remembered()
	f.runs, f.events = make([]*core.Run, len(image.Runs)+1), make([]*core.Event, len(image.Events)+1)
	f.threads, f.parents = make([]*core.Thread, len(image.Threads)+1), make([]bool, len(image.Threads)+1)
	for i := range image.Threads {
		f.parents[image.Threads[i].Parent] = true
	}
	for i := range image.Threads {
		f.threads[i+1] = f.thread(&image.Threads[i])
	}
	for _, run := range f.runs {
		if run != nil {
			f.MoveToEnd(run)
		}
	}
	f.Inbox, f.Held, f.Sliced = f.items(image.Inbox), f.items(image.Held), f.items(image.Sliced)
	for _, event := range f.events {
		if event != nil {
			f.Release(event)
		}
	}
	f.mend()
	f.tidy()
}

func (f *fitter) scriptOf(t *Thread) *fitting { return f.scripts[f.image.Runs[t.Run-1].Script-1] }

// thread returns nil if the thread has no place, or is below one of its run that has none.
func (f *fitter) thread(saved *Thread) *core.Thread {
	in, parent := f.scriptOf(saved), f.threads[saved.Parent]
	switch {
	case saved.Parent == 0 || f.image.Threads[saved.Parent-1].Run != saved.Run:
		return f.root(saved, in, parent)
	case parent == nil:
		return nil
	case saved.Place == 0:
		t := f.NewThread(parent.Run, parent, &core.Block{Entry: f.Program.Stopped})
		t.Frame = 0
		return f.stand(t, saved, in, f.Program.Stopped)
	}
	step := in.find(saved.Spot)
	if step == nil || step.Block == in.script.Body || forker(step.Block) != f.StepOf(parent).Place || !in.counted(saved.Spot, step) {
		f.lose(f.RunOf(parent), saved)
		return nil
	}
	return f.stand(f.NewThread(parent.Run, parent, step.Block), saved, in, step)
}

func (f *fitter) root(saved *Thread, in *fitting, caller *core.Thread) *core.Thread {
	was := &f.image.Runs[saved.Run-1]
	if caller != nil && (in.script == nil || !calls(f.StepOf(caller), in.script)) {
		f.lose(f.RunOf(caller), &f.image.Threads[saved.Parent-1])
		caller = nil
	}
	on := f.Entity(f.IDs.Find(was.Self))
	level, stays := f.level(was.Level)
	// A run whose caller, level or entity has gone is built all the same, so that stopping it runs its clean-up.
	abandoned := saved.Parent != 0 && caller == nil || !stays && on == nil
	if in.script == nil {
		if !abandoned && !f.orphans[f.IDs.Find(was.Self)] {
			f.loseScript(was, in)
		}
		return nil
	}
	t := f.AddRun(was.Serial, in.script, on, level, caller)
	run := f.RunOf(t)
	run.Random, run.Level, f.runs[saved.Run] = was.Random, level, run
	f.fill(in, &in.script.Locals, f.Slots.Block(run.Locals, in.script.Locals.Size()), was.Locals)
	if in.script.InitAdded != nil {
		f.noteAdded(run, in, was.Locals)
	}
	if abandoned || f.orphans[f.IDs.Find(was.Self)] && !in.script.Survives {
		f.stops, f.losses[run] = append(f.stops, run.ID), true
	}
	step := in.find(saved.Spot)
	if step == nil || step.Block != in.script.Body || !in.counted(saved.Spot, step) {
		f.lose(run, saved)
		return nil
	}
	return f.stand(t, saved, in, step)
}

// stand puts a new thread at its step, with all that it holds.
func (f *fitter) stand(t *core.Thread, saved *Thread, in *fitting, step *core.Step) *core.Thread {
	t.Step, t.Ticket, t.Since, t.Waits = step.Index, saved.Ticket, saved.Since, saved.Waits
	flags := saved.flags()
	if step.Call == nil && saved.Calling || saved.Due != 0 && !wakes(step) {
		f.lose(f.RunOf(t), saved)
		t.Step = step.Block.Entry.Index
		return nil
	}
	f.SetFlags(t, bitsOf(flags[:]))
	f.SetEvent(t, f.event(saved.Event))
	if frame := step.Block.Frame; frame != nil {
		f.fill(in, frame, f.Slots.Block(t.Frame, frame.Size()), saved.Frame)
	}
	if len(saved.Data) > 0 && step.Data.Size() > 0 {
		f.fill(in, &step.Data, f.Data(t), saved.Data)
	}
	if saved.Due != 0 {
		f.SetTimer(t, max(f.time(saved.Due), 1), saved.Order)
	}
	for _, letter := range saved.Mail {
		f.KeepEvent(t, f.Events.At(f.event(letter.Event)), letter.Mark)
	}
	for _, pick := range saved.Picks {
		if own := in.find(pick.Spot); own != nil && within(step.Place, own.Place) {
			f.QueueForEach(t, own, core.Index(f.IDs.Find(pick.Entity)))
		}
	}
	return t
}

// wakes reports whether a step can take a wake-up. Without a hook it ends, which suits only a verb.
func wakes(step *core.Step) bool { return step.Wake != nil || step.Place.Spec != nil }

func (f *fitter) event(ref int) int32 {
	if ref == 0 {
		return 0
	}
	if f.events[ref] == nil {
		f.events[ref] = f.newEvent(&f.image.Events[ref-1])
	}
	return f.events[ref].ID
}

func (f *fitter) newEvent(saved *Event) *core.Event {
	typ := f.Program.EventType(saved.Type)
	event := f.NewEvent(typ, f.IDs.Of(saved.Target), f.IDs.Of(saved.Other), nil)
	event.Delivery = core.Delivery{
		Expires: f.time(saved.Expires), Within: saved.Within, Queue: flow.Queue(saved.Queue), NoSubstates: saved.NoSubstates, NoInternal: saved.NoInternal,
	}
	event.Name = 0
	if name, known := f.Program.Names.Index(saved.Name); known && saved.Name != "" {
		event.Name = name + 1
	}
	if level, known := f.Program.Levels.Index(saved.Level); known {
		event.Level = level + 1
	}
	for _, old := range saved.Data {
		if field := typ.Field(old.Name); field >= 0 {
			if value, ok := convert(f.IDs.Value(old.Value), typ.Fields[field].Type); ok {
				f.EventData(event)[field] = value
			}
		}
	}
	return event
}

func (f *fitter) items(saved []Item) (items []core.Item) {
	for _, old := range saved {
		item := core.Item{Kind: core.ItemKind(slices.Index(itemKinds(), old.Kind)), Status: flow.Status(old.Status)}
		if item.Kind <= core.ItemHeldEvent {
			item.Ref = f.event(old.Ref)
			f.Retain(f.events[old.Ref])
		} else if t := f.threads[old.Ref]; t == nil || item.Kind == core.ItemWake && !wakes(f.StepOf(t)) ||
			item.Kind == core.ItemComplete && (f.StepOf(t).Call == nil || f.StepOf(t).Place.Spec == nil) {
			continue
		} else {
			item.Ref, item.Ticket = t.ID, t.Ticket
		}
		items = append(items, item)
	}
	return items
}
