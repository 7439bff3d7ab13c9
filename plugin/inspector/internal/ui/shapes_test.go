package ui

import (
	"math"
	"testing"
)

func TestARectCoversThePixelsOfItsClipAndAtLeastOne(t *testing.T) {
	for _, scale := range []float64{0.75, 1, 1.25, 1.5} {
		for x := range 8 {
			c, rule := Canvas{Scale: scale}, Rect{X: float64(x), W: 1, H: 10}
			c.Clear(Rect{W: 20, H: 20})
			c.Rect(rule, Rule)
			if left, right := c.vertices[0].DstX, c.vertices[1].DstX; float64(left) != math.Round(rule.X*scale) || right-left < 1 {
				t.Errorf("at the scale %v, a rule at %d is drawn from %v to %v", scale, x, left, right)
			}
		}
	}
}
