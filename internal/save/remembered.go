package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// remembered saves what the places of each script remember, with that script's outline, whether or not it runs.
func (c *capturer) remembered() {
	var values []flow.Value
	for _, script := range c.Program.Scripts.List {
		values = values[:0]
		for _, v := range script.Remembered.List {
			values = append(values, c.Globals[v.Slot])
		}
		if slices.ContainsFunc(values, flow.Value.IsSet) {
			in := c.script(script)
			c.image.Scripts[in.ref-1].Remembered = c.variables(in.scriptIndex, &script.Remembered, values)
			c.callees(in)
		}
	}
}

// remembered gives each place that is still there what it remembered.
func (m *migrator) remembered() {
	for _, in := range m.scripts {
		if in.script != nil {
			m.fill(in, &in.script.Remembered, m.Globals, in.saved.Remembered)
		} else if len(in.saved.Remembered) > 0 && in.saved.inlinedInto == "" {
			m.warnOfValue("the %s %s is no longer there, so what it remembered is dropped", in.saved.Outline[0].Kind, in.saved.Name)
		}
	}
}
