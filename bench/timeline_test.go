package bench

import (
	"fmt"
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/tanema/gween"
	"github.com/tanema/gween/ease"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// Each channel loops over five keys a second apart. They start in turn over one loop, so that every frame
// has its share of channels that pass a key or start again. One op is one frame.
const (
	channels  = 10_000
	loopTicks = 240
)

const timelineScript = `
prefabs:
  Channel: {variables: {level: 0.0}}
sequences:
  Pulse:
    ambient: true
    loop: true
    length: 4s
    tracks:
      - property: self.%s
        keys:
          - {at: 0s, value: 0}
          - {at: 1s, value: 8, ease: in_out_cubic}
          - {at: 2s, value: 2, ease: in_out_cubic}
          - {at: 3s, value: 5, ease: in_out_cubic}
          - {at: 4s, value: 0, ease: in_out_cubic}
`

type lamp struct{ Glow float64 }

func pulseKey(i int) float64 { return [...]float64{0, 8, 2, 5, 0}[i] }

// pulse is a channel's value so many ticks after its start.
func pulse(ticks int) float64 {
	key, t := ticks%loopTicks/60, float64(ticks%60)/60
	eased := 4 * t * t * t
	if t >= 0.5 {
		eased = 1 - 4*(1-t)*(1-t)*(1-t)
	}
	return pulseKey(key) + (pulseKey(key+1)-pulseKey(key))*eased
}

// headStart is how many ticks a channel has played when the timing starts.
func headStart(channel int) int { return loopTicks - 1 - channel*loopTicks/channels }

// timeChannels times frames, and checks every channel afterwards.
func timeChannels(b *testing.B, frame func(), value func(channel int) float64) {
	frames := 0
	settle()
	for b.Loop() {
		frame()
		frames++
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(frames)/channels, "ns/channel")
	for i := range channels {
		if got, want := value(i), pulse(headStart(i)+frames); !(math.Abs(got-want) < 1e-3) {
			b.Fatalf("channel %d is at %v, want %v", i, got, want)
		}
	}
}

func pulsingCrowd(b *testing.B, property string, listener bool) (*crowd, ecs.ID) {
	c := newCrowd(b, fmt.Sprintf(timelineScript, property), channels, listener, func(s *plugin.Stage) {
		plugin.Property(s, "glow", func(l *lamp) *float64 { return &l.Glow })
	})
	id := ecs.ComponentID[lamp](c.world)
	for _, entity := range c.entities {
		c.world.Add(entity, id)
		check(b, c.On(entity).Set("level", flow.Float(0)))
	}
	for i, entity := range c.entities {
		_, err := c.On(entity).Play("Pulse")
		if check(b, err); headStart(i+1) != headStart(i) {
			check(b, c.Update())
		}
	}
	return c, id
}

// tweens counts in ticks, which a float32 adds up exactly.
func tweens() []*gween.Sequence {
	all := make([]*gween.Sequence, channels)
	for i := range all {
		all[i] = gween.NewSequence()
		for key := range 4 {
			all[i].Add(gween.New(float32(pulseKey(key)), float32(pulseKey(key+1)), 60, ease.InOutCubic))
		}
		all[i].SetLoop(-1)
		for range headStart(i) {
			all[i].Update(1)
		}
	}
	return all
}

// wave is a channel as one would write it for this one ease: a cubic about the middle of the way to the next key.
type wave struct {
	middle, half float64
	tick, key    int32 // the tick counts from the middle
}

func newWave(channel int) (w wave) {
	w.aim(0)
	for range headStart(channel) {
		w.step()
	}
	return w
}

//go:noinline
func (w *wave) aim(key int32) {
	from, to := pulseKey(int(key)), pulseKey(int(key)+1)
	*w = wave{middle: (from + to) / 2, half: (to - from) / 2, tick: -30, key: key}
}

func (w *wave) step() {
	if w.tick++; w.tick == 30 {
		w.aim((w.key + 1) % 4)
	}
}

func (w *wave) value() float64 {
	x := float64(w.tick) * (1.0 / 30)
	size := math.Abs(x)
	return w.middle + w.half*x*(3+size*(size-3))
}

func BenchmarkTimeline(b *testing.B) {
	b.Run("variable/impl=stagecraft", func(b *testing.B) {
		c, _ := pulsingCrowd(b, "level", true)
		timeChannels(b, func() { check(b, c.Update()) }, func(i int) float64 { return c.On(c.entities[i]).Get("level").Float() })
	})
	b.Run("variable/impl=gween", func(b *testing.B) {
		all, levels := tweens(), make([]float32, channels)
		timeChannels(b, func() {
			for i, sequence := range all {
				levels[i], _, _ = sequence.Update(1)
			}
		}, func(i int) float64 { return float64(levels[i]) })
	})
	b.Run("variable/impl=hand", func(b *testing.B) {
		waves, levels := make([]wave, channels), make([]float64, channels)
		for i := range waves {
			waves[i] = newWave(i)
		}
		timeChannels(b, func() {
			levels := levels[:len(waves)]
			for i := range waves {
				waves[i].step()
				levels[i] = waves[i].value()
			}
		}, func(i int) float64 { return levels[i] })
	})
	for _, name := range []string{"component", "component-no-listener"} {
		b.Run(name+"/impl=stagecraft", func(b *testing.B) {
			c, id := pulsingCrowd(b, "glow", name == "component")
			timeChannels(b, func() { check(b, c.Update()) }, func(i int) float64 { return (*lamp)(c.world.Get(c.entities[i], id)).Glow })
		})
	}
	// A wave is plain data, so it can be a component, and a query finds both.
	b.Run("component/impl=hand", func(b *testing.B) {
		world, entities := ecs.NewWorld(), make([]ecs.Entity, channels)
		lampID, waveID := ecs.ComponentID[lamp](&world), ecs.ComponentID[wave](&world)
		for i := range entities {
			entities[i] = world.NewEntity(lampID, waveID)
			*(*wave)(world.Get(entities[i], waveID)) = newWave(i)
		}
		filter := world.Cache().Register(ecs.All(lampID, waveID))
		timeChannels(b, func() {
			query := world.Query(&filter)
			for query.Next() {
				w := (*wave)(query.Get(waveID))
				w.step()
				(*lamp)(query.Get(lampID)).Glow = w.value()
			}
		}, func(i int) float64 { return (*lamp)(world.Get(entities[i], lampID)).Glow })
	})
	// A tween holds pointers, so it cannot live in a component: it finds its entity's, as a track does.
	b.Run("component/impl=gween", func(b *testing.B) {
		world, all, entities := ecs.NewWorld(), tweens(), make([]ecs.Entity, channels)
		id := ecs.ComponentID[lamp](&world)
		for i := range entities {
			entities[i] = world.NewEntity(id)
		}
		timeChannels(b, func() {
			for i, sequence := range all {
				level, _, _ := sequence.Update(1)
				(*lamp)(world.Get(entities[i], id)).Glow = float64(level)
			}
		}, func(i int) float64 { return (*lamp)(world.Get(entities[i], id)).Glow })
	})
}
