package sequence_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// plot is a random sequence. Its times are in tenths of a second.
type plot struct {
	name   string
	length int
	loop   string
	keys   []plotKey
	parts  []plotPart
}

type plotKey struct {
	name string
	at   int
}

type plotPart struct {
	child      *plot
	at, offset int
	speed      float64
}

type author struct {
	*rand.Rand
	script strings.Builder
	names  int
	holds  bool
}

const world = `
variables: {a: 0.0, b: 1.0, n: 0, heard: 0, echo: 0.0, steps: 0, word: x, far: [0, 0]}
events: {Ping: {}}
prefabs: {Extra: {variables: {heat: 0.0}}}
entities:
  crate: {at: [0, 0], variables: {heat: 2.0}}
  hero: {at: [0, 300], shape: {circle: 4}, body: dynamic, variables: {heat: 3.0}}
start: [Listen, Count]
trees:
  Listen: {do: {while: true, do: [{wait_for: Ping}, {set: {heard: heard + 1, echo: a}}]}}
  Count: {do: {while: true, do: [{wait_for: {event: Animation.Marker, at: crate}}, {set: {steps: steps + 1}}]}}
sequences:
`

const readings = "${a} ${b} ${n} ${heard} ${echo} ${steps} ${word} ${far} ${position(who)} ${rotation(who)} ${who.heat} ${position(extra)} ${random()}"

func (a *author) pick(from ...string) string { return from[a.IntN(len(from))] }

func tenths(n int) string { return fmt.Sprintf("%dms", n*100) }

// write adds a sequence and its sub-sequences to the script.
func (a *author) write(depth int, options string) *plot {
	a.names++
	p := &plot{name: fmt.Sprint("S", a.names), length: 1 + a.IntN(10), loop: "false"}
	if depth > 0 {
		p.loop = a.pick("false", "false", "true", "ping_pong")
		options = "ambient: true, loop: " + p.loop
	}
	var tracks []string
	for range 1 + a.IntN(6) {
		switch kind := a.IntN(7); {
		case kind < 2:
			tracks = append(tracks, a.property(p))
		case kind < 4:
			tracks = append(tracks, a.events(p))
		case kind < 6 && depth < 2:
			tracks = append(tracks, a.part(p, depth))
		default:
			tracks = append(tracks, "{camera: [{at: 0s, look: who, zoom: 2}]}", "{subtitles: [{at: 0s, text: '${n}'}]}",
				"{animation: [{at: 0s, role: who, clip: walk, loop: true, every: 300ms, markers: [{at: 100ms, name: step}]}]}")
		}
	}
	fmt.Fprintf(&a.script, "  %s: {length: %s, %s, roles: {who: crate, extra: {spawn: Extra}}, tracks: [\n    %s]}\n",
		p.name, tenths(p.length), options, strings.Join(tracks, ",\n    "))
	return p
}

func (a *author) property(p *plot) string {
	target := a.pick("a", "a", "b", "n", "word", "far", "who.position", "who.rotation", "who.heat", "who.glow", "extra.position")
	var keys []string
	for range 1 + a.IntN(3) {
		value := a.pick(fmt.Sprint(a.IntN(400)), "n + 1")
		if target == "far" || strings.HasSuffix(target, "position") {
			value = fmt.Sprintf("[%d, %d]", a.IntN(50), a.IntN(50))
		}
		keys = append(keys, fmt.Sprintf("{at: %s, value: %s, ease: %s}",
			tenths(a.IntN(p.length+2)), value, a.pick("linear", "step", "spline", "bezier", "in_out_cubic", "out_elastic")))
	}
	return fmt.Sprintf("{property: %s, end: %s, keys: [%s]}", target, a.pick("keep", "keep", "restore"), strings.Join(keys, ", "))
}

func (a *author) events(p *plot) string {
	var keys []string
	for range 1 + a.IntN(3) {
		a.names++
		key := plotKey{fmt.Sprint("k", a.names), []int{0, p.length, a.IntN(p.length + 1)}[a.IntN(3)]}
		if a.IntN(4) == 0 {
			keys = append(keys, fmt.Sprintf("{at: %s, cosmetic: true, do: {log: 'cosmetic ${random()}'}}", tenths(key.at)))
			continue
		}
		p.keys = append(p.keys, key)
		do, hold := a.pick("{emit: Ping}", "{set: {n: n + 1}}", "{set: {a: a + b}}", "{teleport: {entity: who, to: [9, 9]}}"), a.holds && a.IntN(4) == 0
		if hold {
			do = a.pick("{say: Hello}", "{wait: 100ms}", "{succeed: {timeout: 50ms, do: [{wait: 1s}, {log: late}]}}",
				"{parallel: [[{wait: 100ms}, {set: {n: n * 2}}], [{wait: 50ms}, {set: {n: n + 3}}]]}") + ", " + do
		}
		// A skip writes only the tracks that a key can see.
		seen := a.pick(readings, readings, "${a}", "${who.heat} ${far}", "${word}")
		keys = append(keys, fmt.Sprintf("{at: %s, hold: %v, do: [%s, {log: '%s %s'}]}", tenths(key.at), hold, do, key.name, seen))
	}
	return "{events: [" + strings.Join(keys, ", ") + "]}"
}

func (a *author) part(p *plot, depth int) string {
	part := plotPart{child: a.write(depth+1, ""), at: a.IntN(p.length + 1), speed: []float64{1, 1, 0.5, 2, 3, 1.1}[a.IntN(6)]}
	if a.IntN(3) == 0 {
		part.offset = a.IntN(part.child.length)
	}
	p.parts = append(p.parts, part)
	return fmt.Sprintf("{sequences: [{at: %s, play: %s, offset: %s, speed: %v, with: {who: %s}}]}",
		tenths(part.at), part.child.name, tenths(part.offset), part.speed, a.pick("who", "hero", "crate"))
}

// randomPlot returns a script whose top sequence is S1.
func randomPlot(seed uint64, options string, holds bool) (string, *plot) {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 1)), holds: holds}
	top := a.write(0, options)
	return world + a.script.String(), top
}

// count adds how often each key fires while a sequence goes from one time to another, worked out by plain recursion.
// After a turn, the keys at the first time have fired already.
func (p *plot) count(fired map[string]int, from, to float64, turned bool) {
	const slack = 1e-9
	low, high := min(from, to)-slack, max(from, to)+slack
	same := func(a, b float64) bool { return max(a-b, b-a) < 2*slack }
	for _, key := range p.keys {
		if at := float64(key.at); at >= low && at <= high && (!turned || !same(at, from)) {
			fired[key.name]++
		}
	}
	for _, part := range p.parts {
		length, start, end := float64(part.child.length), float64(part.at), float64(p.length)
		if part.child.loop == "false" {
			end = min(end, start+(length-float64(part.offset))/part.speed)
		}
		if start > high || end < low {
			continue
		}
		inner := func(time float64) float64 {
			return float64(part.offset) + (min(max(time, start), end)-start)*part.speed
		}
		first, last := min(inner(from), inner(to)), max(inner(from), inner(to))
		var passes [][2]float64
		for n := 0.0; len(passes) == 0 || n*length < last-slack; n++ {
			if (n+1)*length <= first+slack && part.child.loop != "false" {
				continue
			}
			pass := [2]float64{max(first-n*length, 0), min(last-n*length, length)}
			if part.child.loop == "ping_pong" && int(n)%2 == 1 {
				pass = [2]float64{length - pass[0], length - pass[1]}
			}
			passes = append(passes, pass)
		}
		for i := range passes {
			pass := passes[i]
			if from > to {
				pass = [2]float64{passes[len(passes)-1-i][1], passes[len(passes)-1-i][0]}
			}
			part.child.count(fired, pass[0], pass[1], i == 0 && turned && from > start-slack && from < end+slack || i > 0 && part.child.loop == "ping_pong")
		}
	}
}
