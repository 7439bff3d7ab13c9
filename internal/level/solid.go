package level

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// solidLayers matches the names in a level's "solid" with the layers of its map.
type solidLayers struct {
	wanted []string
	known  map[string]bool // the names that "solid" could give
	others map[string]bool // the names of layers that have no cells
}

func newSolidLayers(spec *flow.Level) solidLayers {
	s := solidLayers{known: map[string]bool{}, others: map[string]bool{}}
	for _, name := range spec.Solid {
		s.wanted = append(s.wanted, norm.NFC.String(name))
	}
	return s
}

// offer notes a name that stands for cells, and reports whether they are to be solid.
func (s solidLayers) offer(name string) bool {
	s.known[name] = true
	return slices.Contains(s.wanted, name)
}

// reportMissing reports each name in "solid" that the map has not offered.
func (s solidLayers) reportMissing(spec *flow.Level, d *document) {
	for i, name := range s.wanted {
		pos := d.pos(d.root)
		if spec.Source != nil {
			pos = spec.Source.At("solid").Item(i).Start()
		}
		switch {
		case s.known[name]:
		case s.others[name]:
			d.fail(flow.CodeTypeMismatch, pos,
				"the layer %s is no tile layer or IntGrid layer; to make an object solid, give it the class Solid", wording.Quote(name))
		default:
			d.fail(flow.CodeUnknownName, pos, "%q has no tile layer or IntGrid layer %s%s", d.file, wording.Quote(name), suggest.Hint(name, maps.Keys(s.known)))
		}
	}
}

// addSolids lists the merged shapes of a layer as objects. Each is a copy of layer, moved by offset.
func (l *listing) addSolids(r *reader, merged *merger, layer flow.Object, offset flow.Vec, from origin) {
	layer.Class, layer.Properties = solidClass, bodySettings(layer.Properties)
	from.drawn, from.tiles = true, true
	for _, part := range merged.shapes() {
		o := layer
		o.At, o.Shape = rounded(add(part.at, offset)), part.shape
		var bounds rect
		switch s := part.shape; {
		case s.Polygon != nil:
			o.Kind, bounds = flow.ObjectPolygon, identity().bounds(s.Polygon)
		case s.Segment != nil:
			o.Kind, bounds = flow.ObjectPolyline, identity().bounds(s.Segment)
		case s.Circle > 0:
			o.Kind = flow.ObjectEllipse
		default:
			o.Kind, bounds = flow.ObjectRectangle, centred(scale(s.Box, 0.5))
		}
		radius := flow.Vec{X: o.Shape.Circle + o.Shape.Radius, Y: o.Shape.Circle + o.Shape.Radius}
		o.Min, o.Max = rounded(subtract(add(o.At, bounds.min), radius)), rounded(add(add(o.At, bounds.max), radius))
		// Its place in the layer is the one thing that tells it from the others after the map is edited.
		within := rounded(part.at)
		o.ID = fmt.Sprintf("%s(%v,%v)", layer.Layer, within.X, within.Y)
		if !l.add(r, o, len(o.Shape.Polygon)+len(o.Shape.Segment), from) {
			return
		}
	}
}

// bodySettings returns those of a layer's properties that its solids take.
func bodySettings(properties flow.Properties) flow.Properties {
	return slices.DeleteFunc(slices.Clone(properties), func(p flow.Property) bool {
		return !slices.Contains([]string{"tags", "enabled", "friction", "elasticity"}, strings.ToLower(p.Name))
	})
}
