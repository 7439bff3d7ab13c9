package sequence_test

import (
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestTheCameraStaysWhereItsTargetWasRemovedAndFindsARespawn(t *testing.T) {
	const project = `
prefabs: {Hero: {}}
entities: {hero: {prefab: Hero, at: [500, 500]}}
start: [Follow]
sequences:
  Shot: {length: 10s, tracks: [{camera: [{at: 0s, look: hero}]}]}
  Follow: `
	for name, follow := range map[string]string{
		"by name":           "{length: 10s, tracks: [{camera: [{at: 0s, look: hero}]}]}",
		"by role":           "{length: 10s, roles: {lead: hero}, tracks: [{camera: [{at: 0s, look: lead}]}]}",
		"in a sub-sequence": "{ambient: true, tracks: [{sequences: [{at: 0s, play: Shot}]}]}",
	} {
		t.Run(name, func(t *testing.T) {
			g := load(t, project+follow)
			expect := func(when string, x, y float64) {
				t.Helper()
				g.tick(3)
				var save strings.Builder
				g.must(g.Save(&save))
				g.must(g.Restore(strings.NewReader(save.String())))
				centre, _ := g.Frame().Camera.Over(flow.Vec{}, 1)
				equal(t, "the camera "+when, centre, flow.Vec{X: x, Y: y})
			}
			expect("at the start", 500, 500)
			g.must(g.On(g.entity("hero")).Teleport(flow.Vec{X: 600, Y: 500}))
			expect("after a move", 600, 500)
			g.must(g.On(g.entity("hero")).Despawn())
			expect("after the death", 600, 500)
			_, err := g.Spawn("Hero", plugin.Placement{Name: "hero", At: flow.Vec{X: 50, Y: 50}})
			g.must(err)
			expect("after the respawn", 50, 50)
			g.must(g.On(g.entity("hero")).Teleport(flow.Vec{X: 70, Y: 50}))
			g.tick(1)
			g.ECS.RemoveEntity(g.entity("hero"))
			expect("after the game has removed that one", 70, 50)
		})
	}
}
