package sense_test

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// A field leaves out the tests of actors that stay within their safe moves, which a new field for each tick cannot.
func TestSkippedTestsMissNoCrossing(t *testing.T) {
	d, crossed := newDice(4), 0
	star := figure(flow.Shape{Polygon: []flow.Vec{{Y: -30}, {X: 4, Y: -4}, {X: 30}, {X: 4, Y: 4}, {Y: 30}, {X: -4, Y: 4}, {X: -30}, {X: -4, Y: -4}}})
	for round := range 300 {
		var field sense.Field
		actor, place := &d.model(8).figure, d.pose(30)
		if round%3 == 0 {
			actor = figure(flow.Shape{Circle: 3})
		}
		proxy := field.Add(sense.Actor, 9, place)
		field.Shape(sense.Actor, proxy, actor)
		volumes := [...]*sense.Figure{&d.model(25).figure, box(30, 0.1), box(25, 25), star}
		var poses [len(volumes)]sense.Pose
		var proxies [len(volumes)]sense.Proxy
		var inside [len(volumes)]bool
		for i, volume := range volumes {
			if poses[i] = d.pose(30); round%2 == 0 {
				poses[i].Angle = 0
			}
			proxies[i] = field.Add(sense.Volume, flow.EntityID(i), poses[i])
			field.Shape(sense.Volume, proxies[i], volume)
		}
		speed := d.vec(2)
		for tick := range 150 {
			from, before := place, poses
			if d.IntN(15) == 0 {
				speed = d.vec(2).Sub(place.At.Mult(0.02))
			}
			place.At = place.At.Add(speed)
			field.Move(sense.Actor, proxy, place)
			if i := d.IntN(40); i < len(volumes) {
				poses[i].At = poses[i].At.Add(d.vec(9))
				field.Move(sense.Volume, proxies[i], poses[i])
			}
			var got [len(volumes)]sense.Crossing
			for _, c := range field.Step(nil, everyone) {
				got[c.Volume] = c
			}
			for i, volume := range volumes {
				fresh := pass(actor, from, place, volume, before[i], poses[i])
				ends := fresh.Enter && !fresh.Exit
				if enter, exit := fresh.Enter && !inside[i], !ends && (inside[i] || fresh.Enter); got[i].Enter != enter || got[i].Exit != exit {
					t.Fatalf("round %d, tick %d, volume %d: got %+v, want enter %v and exit %v", round, tick, i, got[i], enter, exit)
				}
				if inside[i] = ends; got[i].Enter {
					crossed++
				}
			}
		}
	}
	if crossed < 1000 {
		t.Errorf("only %d entries", crossed)
	}
}
