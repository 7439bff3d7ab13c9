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
			c.image.Scripts[in.ref-1].Remembered = c.variables(in.chart, &script.Remembered, values)
		}
	}
}

// remembered gives each place that is still there what it remembered.
func (f *fitter) remembered() {
	for _, in := range f.scripts {
		if in.script != nil {
			f.fill(in, &in.script.Remembered, f.Globals, in.saved.Remembered)
		}
	}
}
