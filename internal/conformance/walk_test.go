package conformance

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

const courtyard = `
entities:
  joe: {at: [0, 0], shape: {circle: 4}}
  wall: {at: [50, 0], shape: {box: [10, 80]}, body: static}
trees:
  Cross:
    do:
      selector:
        - sequence: [{walk: {entity: joe, to: [100, 0], speed: 60, around: true}}, {log: "at ${position(joe)}"}]
        - log: no way
  IntoTheWall:
    do: {selector: [{walk: {entity: joe, to: [50, 0], speed: 60, around: true}}, {log: no way}]}
`

// The straight way takes 100 ticks, and the one round the wall about 137.
func TestAWalkGoesRoundSolidsWithOrWithoutPhysics(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(courtyard)
		launch := func(script string) {
			_, err := g.Launch(script)
			g.ok(err)
		}
		launch("IntoTheWall")
		g.tick(1).expect("no way")
		launch("Cross")
		g.tick(60).restore(g.save()).tick(70).expect()
		g.tick(15).expect("at [100, 0]")

		g.ok(g.on(g.named("joe")).Teleport(flow.Vec{}))
		g.ok(g.on(g.named("wall")).SetEnabled(false))
		launch("Cross")
		g.tick(102).expect("at [100, 0]")
	})
}
