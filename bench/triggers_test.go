package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/cinematics"
)

// rivals returns triggers of which four answer each event. The best of those lacks its tag, so the second best wins.
func rivals(count int) (triggers []cinematics.Trigger, events []string) {
	for i := range count {
		rank := i / (count / 4)
		t := cinematics.Trigger{
			ID: fmt.Sprint("Trigger.", i), Kind: cinematics.GameplayEvent, Event: fmt.Sprint("Story.", i%(count/4)),
			Sequence: "Scene", Priority: rank, Consume: rank == 1, RequiredTag: []string{"", "", "", "Key"}[rank],
		}
		if triggers = append(triggers, t); rank == 0 {
			events = append(events, strings.Clone(t.Event))
		}
	}
	return triggers, events
}

// timeRequests asks for one event after another, far apart in the list. One op is one request.
func timeRequests(b *testing.B, events []string, winner func(event string) int) {
	next := 0
	for b.Loop() {
		next = (next + 617) % len(events)
		if got, want := winner(events[next]), next+2*len(events); got != want {
			b.Fatalf("trigger %d won, want %d", got, want)
		}
	}
}

func BenchmarkTriggers(b *testing.B) {
	for _, count := range []int{100, 10_000, 100_000} {
		triggers, events := rivals(count)
		b.Run(fmt.Sprintf("n=%d/impl=stagecraft", count), func(b *testing.B) {
			var script strings.Builder
			script.WriteString("sequences: {Scene: {length: 1s}}\ntriggers:\n")
			for _, t := range triggers {
				fmt.Fprintf(&script, "- {id: %s, kind: gameplay_event, event: %s, sequence: Scene, priority: %d, consume: %v, required_tag: '%s'}\n",
					t.ID, t.Event, t.Priority, t.Consume, t.RequiredTag)
			}
			c := newCrowd(b, script.String(), 1, true, nil)
			hero := c.On(c.entities[0])
			timeRequests(b, events, func(event string) int { return hero.Evaluate(cinematics.GameplayEvent, event).Winner.Index })
		})
		// The winners worked out beforehand: what is left, and grows, is the processor's fetching of memory.
		b.Run(fmt.Sprintf("n=%d/impl=hand", count), func(b *testing.B) {
			winners := map[string]int{}
			for i, t := range triggers[2*len(events) : 3*len(events)] {
				winners[t.Event] = i + 2*len(events)
			}
			timeRequests(b, events, func(event string) int { return winners[event] })
		})
		b.Run(fmt.Sprintf("n=%d/impl=scan", count), func(b *testing.B) {
			spent, tags := make([]bool, count), []string{"Player"}
			timeRequests(b, events, func(event string) int {
				best := -1
				for i := range triggers {
					t := &triggers[i]
					if t.Kind == cinematics.GameplayEvent && t.Event == event && !spent[i] &&
						(t.RequiredTag == "" || slices.Contains(tags, t.RequiredTag)) && (best < 0 || t.Priority > triggers[best].Priority) {
						best = i
					}
				}
				return best
			})
		})
	}
}
