package replay

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

func (p *Player) value(own *entry) flow.Value {
	if own.Value == nil {
		return flow.Value{}
	}
	return p.ids.Value(*own.Value)
}

// run returns the run with a serial number, or nil.
func (p *Player) run(serial uint64) *core.Run {
	if _, known := p.runs[serial]; !known && serial > p.seenRuns {
		for run := range p.Engine.Runs.All() {
			if core.Serial(run.ID) > p.seenRuns {
				p.runs[core.Serial(run.ID)] = run.ID
			}
		}
		p.seenRuns = p.Engine.RunSerial
	}
	return p.Engine.Run(p.runs[serial])
}

// input undoes entryOf. It reports false for one that was about a call that had ended.
func (p *Player) input(own *entry) (in core.Input, live bool) {
	e := p.Engine
	in = core.Input{
		Op: own.Op, Name: own.Name, Entity: p.ids.Of(own.Entity), Other: p.ids.Of(own.Other),
		Status: own.Status, Value: p.value(own), Args: p.ids.Args(own.Args),
	}
	if own.Delivery != nil {
		if in.Delivery = *own.Delivery; in.Delivery.Within != 0 {
			in.Delivery.Within = e.StateTicket(e.Current)
		}
	}
	if own.Sensed != nil {
		in.Sensed = *own.Sensed
		in.Sensed.A, in.Sensed.B = in.Entity, in.Other
	}
	if own.Steps != nil {
		p.err = decodeSpec(own.Steps, &in.Steps)
	}
	switch run := p.run(own.Run); {
	case run == nil:
	case own.Thread == 0:
		in.Run = run.ID
	default:
		if t := p.positions.threadAt(e, run, own.Thread); t != nil {
			in.Thread, in.Ticket = t.ID, t.Ticket
		}
	}
	return in, (own.Thread == 0 || in.Thread != 0) && p.err == nil
}

// apply makes an input. Its error was the game's to see, and is the same now.
func (p *Player) apply(own *entry) {
	e := p.Engine
	in, live := p.input(own)
	if !live {
		return
	}
	switch in.Op {
	case core.OpSense:
		e.Sense(in.Sensed)
	case core.OpComplete:
		e.Complete(core.Call{Ticket: in.Ticket, Thread: in.Thread, Epoch: e.Epoch}, in.Status)
	case core.OpEmit:
		_ = e.Emit(e.Program.EventType(in.Name), in.Entity, in.Other, in.Args, &in.Delivery)
	case core.OpLaunch:
		// What the game has launched it often goes on to control, so that spares a search.
		var outcome core.Outcome
		if e.Launch(in.Name, in.Entity, in.Args, &outcome) == nil {
			p.runs[core.Serial(outcome.Run)] = outcome.Run
		}
	case core.OpAdopt:
		if entity, err := e.AddExternal(in.Name, in.Value.Text(), core.Argument(in.Args, "level").Text()); err == nil {
			p.ids.Add(entity.ID)
		}
	case core.OpSpawn:
		_, _ = e.Spawn(in.Value.Text(), in.Name, core.Pose{At: in.Sensed.Point, Rotation: in.Sensed.Impulse}, in.Args)
	case core.OpRemove:
		e.Remove(in.Entity)
	case core.OpBeginTick, core.OpLifecycle, core.OpFlow, core.OpTimers, core.OpEndTick:
		p.phase(in.Op)
	default:
		_ = e.Command(in)
	}
}

func (p *Player) phase(op core.Op) {
	switch e := p.Engine; {
	case p.depth > 0 || e.Ticking == (op == core.OpBeginTick):
		p.diverge("the phase %q comes out of turn", op)
	case op == core.OpBeginTick:
		e.BeginTick()
	case op == core.OpLifecycle:
		e.Lifecycle()
	case op == core.OpFlow:
		e.Flow()
	case op == core.OpTimers:
		e.FireTimers()
	default:
		e.EndTick()
	}
}
