package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

func TestMatchesSideBySideEndAsTheyDoAlone(t *testing.T) {
	together, err := host(8)
	if err != nil {
		t.Fatal(err)
	}
	for seed, want := range together {
		m, err := newMatch(uint64(seed))
		if err != nil {
			t.Fatal(err)
		}
		m.join("Ada", flow.Vec{X: -100})
		m.join("Bo", flow.Vec{X: 100})
		if got, err := m.play(); got != want || err != nil {
			t.Errorf("match %d alone: %q, %v; among others: %q", seed, got, err, want)
		}
	}
	if len(slices.Compact(together)) == 1 {
		t.Error("the seed makes no difference:", together)
	}
}

func TestAPlayerJoinsFromAnotherGoroutine(t *testing.T) {
	m, err := newMatch(1)
	if err != nil {
		t.Fatal(err)
	}
	go m.join("Cy", flow.Vec{X: 100})
	if result, err := m.play(); !strings.HasPrefix(result, "Cy wins") || err != nil {
		t.Error(result, err)
	}
}
