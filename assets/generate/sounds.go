package main

import "math"

// A bar is a chord, as a bass note and three above it, and up to three notes of the tune. Zero is a rest.
type bar struct {
	chord [4]int
	tune  [3]int
}

// waltz is the keeper's tune, on a harp over strings.
func waltz(beat float64, bars ...bar) tape {
	p := newTape(3 * beat * float64(len(bars)))
	for i, b := range bars {
		at := 3 * beat * float64(i)
		p.add(at, 4*beat, 0.22, bowed(b.chord[0], 4*beat)).add(at, 4*beat, 0.08, bowed(b.chord[2], 4*beat))
		for half, note := range []int{0, 1, 2, 3, 2, 1} {
			p.add(at+float64(half)*beat/2, 2, 0.2, harp(b.chord[note]))
		}
		for j, note := range b.tune {
			if note > 0 {
				p.add(at+float64(j)*beat, 2.5, 0.42, struck(pitch(note), 1.6, 1, 2, 4))
			}
		}
	}
	return p.echo()
}

func march() tape {
	p := newTape(9.6)
	for i, chord := range [][3]int{{38, 57, 62}, {38, 58, 62}, {43, 58, 64}, {45, 57, 61}} {
		at := 2.4 * float64(i)
		for _, note := range chord {
			p.add(at, 3.2, 0.25, bowed(note, 3.2))
		}
		p.add(at, 1.5, 0.8, struck(pitch(chord[0]), 4, 1, 1.5, 2)).add(at+1.8, 1, 0.4, struck(pitch(chord[0]), 6, 1, 1.5, 2))
		p.add(at+1.2, 2, 0.16, harp(chord[2]+12))
	}
	return p.echo()
}

func arpeggio(step float64, notes ...int) tape {
	p := newTape(step*float64(len(notes)) + 0.8)
	for i, note := range notes {
		p.add(step*float64(i), 0.8, 1, struck(pitch(note), 5, 1, 2, 3))
	}
	return p
}

func knock(hz, decay, seconds float64) tape {
	return newTape(seconds).add(0, seconds, 1, struck(hz, decay, 1, 1.7, 2.9)).add(0, seconds, 0.7, hiss(0.4, burst(0.001, 3*decay)))
}

func sounds() map[string][]byte {
	dm, bb, f, c, gm, a := [4]int{50, 57, 62, 65}, [4]int{46, 53, 58, 62}, [4]int{53, 57, 60, 65}, [4]int{48, 55, 60, 64},
		[4]int{43, 55, 58, 62}, [4]int{45, 52, 57, 61}
	d, g, bm := [4]int{50, 57, 62, 66}, [4]int{43, 55, 59, 62}, [4]int{47, 54, 59, 62}
	surf := func(t float64) float64 { return 1 - 0.7*math.Cos(2*math.Pi*t/4) }
	creak := func(t float64) float64 {
		return (math.Mod(t*(70+50*t+8*math.Sin(19*t)), 1) - 0.5) * math.Sin(math.Pi*t/1.1)
	}
	return map[string][]byte{
		"waiting": waltz(0.72, bar{dm, [3]int{74, 0, 77}}, bar{bb, [3]int{74, 0, 0}}, bar{f, [3]int{72, 77, 81}}, bar{c, [3]int{79, 0, 0}},
			bar{gm, [3]int{82, 81, 79}}, bar{dm, [3]int{77, 0, 74}}, bar{a, [3]int{76, 0, 73}}, bar{dm, [3]int{74, 0, 0}}).wav(0.6),
		"morning": waltz(0.6, bar{d, [3]int{74, 0, 78}}, bar{g, [3]int{74, 0, 0}}, bar{bm, [3]int{74, 78, 83}},
			bar{g, [3]int{83, 81, 79}}, bar{a, [3]int{76, 0, 73}}, bar{d, [3]int{74, 0, 0}}).wav(0.6),
		"trial": march().wav(0.7),
		"rain":  newTape(4).add(0, 4.03, 0.5, hiss(0.7, burst(0.03, 0))).add(0, 4.03, 1, hiss(0.04, surf)).wav(0.5),
		"thunder": newTape(3).add(0, 3, 1, hiss(0.02, burst(0.08, 1.3))).add(0, 1, 0.5, hiss(0.3, burst(0.005, 7))).
			add(0.5, 2.5, 0.7, hiss(0.01, burst(0.2, 1.5))).wav(0.9),
		"bell":   newTape(2.5).add(0, 2.5, 1, chime(67, 1.6)).wav(0.7),
		"door":   newTape(1.6).add(0, 1.1, 0.5, creak).add(1.1, 0.5, 1, struck(62, 9, 1, 1.6, 2.7)).wav(0.7),
		"light":  newTape(0.9).add(0, 0.05, 1, hiss(0.9, burst(0.001, 60))).add(0.08, 0.8, 1, hiss(0.1, burst(0.15, 5))).wav(0.6),
		"spit":   newTape(1).add(0, 1, 1, hiss(0.9, func(t float64) float64 { return math.Exp(-2*t - 9*math.Mod(t*t*9+t*7, 1)) })).wav(0.6),
		"bump":   knock(110, 14, 0.6).add(0.05, 0.55, 0.5, chime(81, 7)).wav(0.7),
		"gavel":  knock(190, 16, 0.5).wav(0.9),
		"locked": knock(85, 22, 0.4).add(0.14, 0.25, 0.8, struck(95, 24, 1, 2.3, 6.1)).wav(0.7),
		"step":   knock(130, 60, 0.09).wav(0.3),
		"found":  arpeggio(0.09, 74, 77, 81, 86).wav(0.5),
		"blip":   newTape(0.06).add(0, 0.06, 1, struck(pitch(69), 40, 1, 2)).wav(0.25),
	}
}
