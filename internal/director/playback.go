package director

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// playback compiles the verb of that name.
func (d *Director) playback(b *tree.Builder, s cinematics.Playback) tree.Fragment {
	place, src := b.Place, b.Source.At("playback")
	type order struct {
		control Control
		value   evaluate
	}
	var orders []order
	add := func(control Control, text flow.Expr, typ flow.Type) {
		if text != "" {
			orders = append(orders, order{control, b.Scope.Field(text, typ, src.At(string(control))).Value()})
		}
	}
	add(Speed, s.Speed, flow.TypeFloat)
	add(Seek, s.Seek, flow.TypeDuration)
	add(Pause, s.Pause, flow.TypeBool)
	if s.Loop != nil {
		orders = append(orders, order{Loop, expr.Constant(flow.Int(int64(*s.Loop))).Value()})
	}
	if s.Skip {
		orders = append(orders, order{Skip, expr.Expr{}.Value()})
	}
	if orders == nil {
		b.Errorf(flow.CodeMissingKey, place.Pos, "playback needs one of pause, seek, speed, loop and skip")
	}
	target := d.controlled(b, s, src)
	return b.Leaf("", func(e *core.Engine, t *core.Thread) flow.Status {
		d.e = e
		var values [5]flow.Value
		for i, o := range orders {
			values[i] = o.value(e)
		}
		run := target(e, t)
		if e.Faulted() {
			return flow.Failed
		} else if run == nil {
			return e.Fail(t, place, "the sequence does not play")
		}
		p, _ := d.find(run.ID)
		for i, o := range orders {
			if err := p.control(o.control, values[i]); err != nil {
				return e.FaultError(err)
			}
		}
		return flow.Done
	})
}

// controlled compiles which run a playback step means.
func (d *Director) controlled(b *tree.Builder, s cinematics.Playback, src *flow.Source) func(*core.Engine, *core.Thread) *core.Run {
	if s.Sequence == "" {
		if b.Place.Script.Kind != flow.KindSequence {
			b.Errorf(flow.CodeMissingKey, b.Place.Pos, "outside a sequence, playback needs the name of one")
		}
		return (*core.Engine).RunOf
	}
	name, on := b.Text(s.Sequence, src.At("sequence")), expr.Self()
	if name.IsConstant() {
		findSequence(&b.Scope, name.Constant.Text(), src.At("sequence").Start())
	}
	if s.On != "" {
		on = b.Scope.Field(s.On, flow.TypeEntity, src.At("on"))
	}
	return func(e *core.Engine, _ *core.Thread) (run *core.Run) {
		script, err := core.Lookup(&e.Program.Scripts, "sequence", name.Text(e))
		if err != nil {
			e.FaultError(err)
		} else if script.Kind == flow.KindSequence {
			if entity := e.Entity(on.Entity(e)); entity != nil {
				run = d.Find(script, entity)
			}
			if run == nil && s.On == "" {
				run = d.Find(script, nil)
			}
		}
		return run
	}
}
