package script

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
)

// ReadSteps reads one step or a list of them. The name stands for the file in positions.
func ReadSteps(name string, src []byte) (flow.Steps, flow.Diagnostics) {
	r := newReader(name, src)
	var steps flow.Steps
	for _, document := range r.documents() {
		plans().form(reflect.TypeFor[flow.Steps](), nil).read(r, &document, reflect.ValueOf(&steps).Elem())
	}
	return steps, r.finish().Problems
}
