package save

import (
	"github.com/stagecraft/stagecraft/internal/core"
)

func (c *capturer) allRuns(owners []*core.Entity) {
	c.timers = make([]core.Timer, len(c.threads))
	for clock := range c.Timers {
		for timer := range c.Timers[clock].All() {
			first := &c.timers[timer.Thread]
			if !c.Lapsed(timer) && (first.Order == 0 || timer.Order < first.Order) {
				*first = timer
			}
		}
	}
	c.image.Runs, c.image.Threads = make([]Run, 0, c.Runs.Len()), make([]Thread, 0, c.Threads.Len())
	var roots []*core.Thread
	for _, owner := range owners {
		for run := range c.RunsOn(owner) {
			c.run(run)
			if root := c.Threads.At(run.Root); root.Parent == 0 {
				roots = append(roots, root)
			}
		}
	}
	for _, root := range roots {
		c.thread(root)
	}
}

// script adds a script's outline to the image, unless it is there.
func (c *capturer) script(script *core.Script) capturedScript {
	in, known := c.scripts[script.Index]
	if !known {
		in = capturedScript{c.outlines.of(c.Program, script), len(c.image.Scripts) + 1}
		c.scripts[script.Index] = in
		c.image.Scripts = append(c.image.Scripts, Script{
			Name: script.Name, Outline: in.outline, Labels: map[int]string{}, Wires: in.wires, Twins: c.outlines.twinsIn(c.Program, script),
		})
	}
	return in
}

// callees adds the outlines of the trees that a script calls, and of those that they call. By these their steps are known
// if an edit moves them.
func (c *capturer) callees(in capturedScript) {
	if c.image.Scripts[in.ref-1].Callees != nil {
		return
	}
	callees := map[int]int{}
	c.image.Scripts[in.ref-1].Callees = callees
	for place, script := range in.callees(c.Program) {
		called := c.script(script)
		callees[place] = called.ref
		c.callees(called)
	}
}

func (c *capturer) run(run *core.Run) {
	script := c.ScriptOf(run)
	in := c.script(script)
	c.callees(in)
	c.image.Runs = append(c.image.Runs, Run{
		Serial: core.Serial(run.ID), Script: in.ref, Self: core.Serial(run.Self), Level: c.levelName(run.Level), Random: run.Random,
		Locals: c.block(in.scriptIndex, &script.Locals, run.Locals), Owns: c.owned(run),
	})
	c.runs[core.Index(run.ID)] = len(c.image.Runs)
}

func (c *capturer) owned(run *core.Run) (serials []uint64) {
	for _, v := range c.ScriptOf(run).Locals.List {
		if id := c.Slots.Values[run.Locals+v.Slot].Entity(); v.Owned && c.Entity(id) != nil {
			serials = append(serials, core.Serial(id))
		}
	}
	return serials
}

func (c *capturer) block(in *scriptIndex, layout *core.Layout, block int32) []Variable {
	if block == 0 {
		return nil
	}
	return c.variables(in, layout, c.Slots.Block(block, layout.Size()))
}

func (c *capturer) thread(t *core.Thread) {
	in, step := c.scripts[c.RunOf(t).Script], c.StepOf(t)
	saved := Thread{
		StepRef: in.refTo(step), Run: c.runs[t.Run], Parent: c.threads[t.Parent], Ticket: t.Ticket, Since: t.Since, Waits: t.Waits,
		Due: t.Due, Order: c.timers[t.ID].Order, Ticks: c.timers[t.ID].Ticks, Event: c.event(c.EventOf(t)), Data: c.block(in.scriptIndex, &step.Data, t.Data),
	}
	if labels := c.image.Scripts[in.ref-1].Labels; labels[saved.Place] == "" {
		labels[saved.Place] = step.Place.Label()
	}
	for _, f := range saved.flags() {
		*f.set = t.Flags&f.flag != 0
	}
	if t.Flags&core.FlagOwnFrame != 0 {
		saved.Frame = c.block(in.scriptIndex, step.Block.Frame, t.Frame)
	}
	for edge, event := range c.KeptEvents.From(core.Left, t.ID) {
		saved.KeptEvents = append(saved.KeptEvents, KeptEvent{c.event(c.Events.At(event)), c.KeptEvents.At(edge).N})
	}
	for edge, entity := range c.EachQueue.From(core.Left, t.ID) {
		saved.EachQueue = append(saved.EachQueue, QueuedEntity{in.refTo(c.Program.Steps[c.EachQueue.At(edge).N]), core.Serial(c.Entities.At(entity).ID)})
	}
	for place, failed := range c.Skipped(t) {
		saved.Skips = append(saved.Skips, Skip{in.refs[place], failed})
	}
	for starter, skipped := range c.HandedOver(t) {
		saved.Handovers = append(saved.Handovers, Handover{in.refs[starter], c.outlines.of(c.Program, skipped.Script).effectOf(skipped)})
	}
	c.image.Threads = append(c.image.Threads, saved)
	c.threads[t.ID] = len(c.image.Threads)
	for child := range c.Children(t) {
		c.thread(child)
	}
}

// event writes a bare event once for each holder, since whether they share a record is chance.
func (c *capturer) event(event *core.Event) int {
	shared := !event.Bare()
	if event.ID == 0 || shared && c.events[event.ID] != 0 {
		return c.events[event.ID]
	}
	typ := c.TypeOf(event)
	saved := Event{
		Type: typ.Name, Target: core.Serial(event.Target), Other: core.Serial(event.Other), Expires: event.Expires, Within: event.Within,
		Queue: uint8(event.Queue), NoSubstates: event.NoSubstates, NoInternal: event.NoInternal,
	}
	if event.Name != 0 {
		saved.Name = c.Program.Names.Names[event.Name-1]
	}
	if event.Level != 0 {
		saved.Level = c.Program.Levels.Names[event.Level-1]
	}
	for i, value := range c.EventData(event) {
		saved.Data = append(saved.Data, Variable{Name: typ.Fields[i].Name, Value: ValueOf(value)})
	}
	c.image.Events = append(c.image.Events, saved)
	if shared {
		c.events[event.ID] = len(c.image.Events)
	}
	return len(c.image.Events)
}

// items leaves out the wake-ups of threads that have moved on.
func (c *capturer) items(items []core.Item) (saved []Item) {
	kinds := itemKinds()
	for _, item := range items {
		if item.Kind <= core.ItemHeldEvent {
			saved = append(saved, Item{Kind: kinds[item.Kind], Ref: c.event(c.EventIn(item))})
		} else if c.ThreadWithTicket(item.Ref, item.Ticket) != nil {
			saved = append(saved, Item{Kind: kinds[item.Kind], Ref: c.threads[item.Ref], Status: uint8(item.Status)})
		}
	}
	return saved
}
