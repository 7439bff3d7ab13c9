package main

import (
	"encoding/binary"
	"math"
)

// Nothing here has much above 5 kHz, and a low rate keeps the files small.
const sampleRate = 11025

// A tape is mono sound. What is added past its end wraps around, so that music loops without a seam.
type tape []float64

// A voice gives the level of a sound t seconds after it began.
type voice func(t float64) float64

func newTape(seconds float64) tape { return make(tape, int(seconds*sampleRate)) }

func (p tape) add(at, seconds, gain float64, v voice) tape {
	start, n := int(at*sampleRate), int(seconds*sampleRate)
	for i := range n {
		release := min(1, float64(n-i)/(0.03*sampleRate))
		p[(start+i)%len(p)] += gain * release * v(float64(i)/sampleRate)
	}
	return p
}

// echo sets a loop in a stone room.
func (p tape) echo() tape {
	wet := make(tape, len(p))
	for i, s := range p {
		wet[i] += s
		for tap, delay := range []float64{0.083, 0.19, 0.31, 0.47, 0.71} {
			wet[(i+int(delay*sampleRate))%len(p)] += s * 0.3 / float64(tap+1)
		}
	}
	return wet
}

// wav encodes the tape with its loudest sample at peak.
func (p tape) wav(peak float64) []byte {
	loudest := 0.0
	for _, s := range p {
		loudest = max(loudest, math.Abs(s))
	}
	le := binary.LittleEndian
	out := le.AppendUint32([]byte("RIFF"), uint32(36+2*len(p)))
	out = append(out, "WAVEfmt "...)
	for _, word := range []uint32{16, 1<<16 | 1, sampleRate, 2 * sampleRate, 16<<16 | 2} {
		out = le.AppendUint32(out, word)
	}
	out = le.AppendUint32(append(out, "data"...), uint32(2*len(p)))
	for _, s := range p {
		out = le.AppendUint16(out, uint16(int16(s/loudest*peak*math.MaxInt16)))
	}
	return out
}

func pitch(midi int) float64 { return 440 * math.Exp2(float64(midi-69)/12) }

// struck is something plucked or hit: its partials die away, the high ones first.
func struck(hz, decay float64, partials ...float64) voice {
	return func(t float64) float64 {
		sum := 0.0
		for i, ratio := range partials {
			if hz*ratio < sampleRate/2 {
				sum += math.Sin(2*math.Pi*hz*ratio*t) * math.Exp(-t*decay*(1+0.6*float64(i))) / float64(i+1)
			}
		}
		return sum * min(1, t*400)
	}
}

func harp(midi int) voice { return struck(pitch(midi), 2.2, 1, 2, 3, 4) }

func chime(midi int, decay float64) voice { return struck(pitch(midi), decay, 1, 2.01, 2.4, 3.01, 4.2) }

// bowed swells and falls away over its length.
func bowed(midi int, seconds float64) voice {
	return func(t float64) float64 {
		phase := 2*math.Pi*pitch(midi)*t + 0.35*math.Sin(2*math.Pi*4.6*t)
		return (math.Sin(phase) + 0.4*math.Sin(2*phase) + 0.18*math.Sin(3*phase)) * math.Sin(math.Pi*t/seconds)
	}
}

// hiss is noise, duller as brightness nears 0, that follows an envelope.
func hiss(brightness float64, envelope voice) voice {
	var n int
	var level float64
	return func(t float64) float64 {
		n++
		level += brightness * (float64(noise(n, 7, 2001)-1000)/1000 - level)
		return level * envelope(t) / math.Sqrt(brightness)
	}
}

func burst(attack, decay float64) voice {
	return func(t float64) float64 { return min(1, t/attack) * math.Exp(-t*decay) }
}
