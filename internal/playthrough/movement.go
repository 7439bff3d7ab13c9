package playthrough

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// writeWalk pushes the player whenever its velocity changes, and puts it on the very spot whenever it stops or jumps.
func (w *writer) writeWalk() {
	const tolerance, longestStride = 0.002, 32
	var stride sense.Vec
	for i, p := range w.path {
		last := w.path[max(i-1, 0)]
		way := sense.Vec(p.at).Sub(sense.Vec(last.at))
		switch {
		case i == 0 || last.locked || p.player != last.player || way.Length() > longestStride:
			w.teleport(p.tick, p.player, p.at, "")
			stride = sense.Vec{}
		case !way.Near(stride, tolerance):
			w.addFor(p.tick, "push: {entity: ", p.player, ", velocity: "+point(flow.Vec(way.Mult(w.tickRate)), 3)+"}", "")
			stride = way
		}
		switch {
		case stride == (sense.Vec{}):
		case p.locked:
			w.addFor(p.tick+1, "push: {entity: ", p.player, ", velocity: [0, 0]}", "")
		case i+1 == len(w.path) || w.path[i+1].tick > p.tick+1:
			w.teleport(p.tick+1, p.player, p.at, "")
			stride = sense.Vec{}
		}
	}
}

func (w *writer) teleport(tick int64, entity string, to flow.Vec, about string) {
	decimals := 0
	if w.thorough {
		decimals = 3
	}
	before := len(w.steps)
	w.addFor(tick, "teleport: {entity: ", entity, ", to: "+point(to, decimals)+"}", about)
	if before > 0 && w.steps[before] == w.steps[before-1] {
		w.steps = w.steps[:before]
	}
}

// writeSensed puts an entity where it met another.
func (w *writer) writeSensed(in input) {
	touches := in.sensed == core.SensedTouch || in.sensed == core.SensedSeparate
	switch {
	case in.byPlayer && w.walks:
	case in.sensed == core.SensedInteract:
		w.teleport(in.tick, in.entity, in.at, "")
	case w.thorough || in.byPlayer && !touches:
		what := [...]string{core.SensedEnter: "into ", core.SensedExit: "out of ", core.SensedTouch: "against ", core.SensedSeparate: "away from "}
		w.teleport(in.tick, in.entity, w.pastTheEdge(in), what[in.sensed]+in.about)
	}
	if in.sensed == core.SensedInteract {
		w.addFor(in.tick, "interact: ", in.entity, "", in.about)
	}
}

// pastTheEdge returns where an entity was, or if that is to be rounded, a little further along the player's way.
func (w *writer) pastTheEdge(in input) flow.Vec {
	at, found := slices.BinarySearchFunc(w.path, in.tick, func(p waypoint, tick int64) int { return int(p.tick - tick) })
	if w.thorough || !found || at == 0 {
		return in.at
	}
	way := sense.Vec(in.at).Sub(sense.Vec(w.path[at-1].at))
	return flow.Vec(sense.Vec(in.at).Add(way.Mult(1.5 / math.Max(way.Length(), 1e-9))))
}
