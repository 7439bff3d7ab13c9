package conformance

import (
	"math"
	"strings"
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

// The game here refuses any step that would end with the walker's box in the wall, as simple collision code does.
func TestAWalkKeepsClearOfWallsThatTheGameTestsItself(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		var g *game
		refused := 0
		s.walk = func(who entity, step flow.Vec) bool {
			at := g.place(who)
			if math.Abs(at.X+step.X-50) < 5+4 && math.Abs(at.Y+step.Y) < 40+4 {
				refused++
			} else {
				at.X, at.Y = at.X+step.X, at.Y+step.Y
			}
			return false
		}
		g = k.make(t, s).load(strings.Replace(courtyard, "circle: 4", "box: [8, 8]", 1))
		_, err := g.Launch("Cross")
		g.ok(err)
		g.tick(150).expect("at [100, 0]")
		if refused > 0 {
			t.Errorf("%d steps led into the wall", refused)
		}
	})
}
