package sequence_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestASaveOfFormat1KeepsItsCorrectionsAndItsQueue(t *testing.T) {
	project, err := os.ReadFile("testdata/format1.yaml")
	g := load(t, string(project))
	g.must(err)
	save, err := os.Open("testdata/format1.save")
	g.must(err)
	defer func() { g.must(save.Close()) }()
	g.must(g.Restore(save))
	var log []string
	for range 600 {
		g.tick(1)
		for _, line := range g.TakeLog() {
			log = append(log, fmt.Sprint(g.Stage.Tick(), " ", line))
		}
	}
	equal(t, "the log, which the first release gave too,", strings.Join(log, ", "), "91 first, 91 second, 152 middle, 422 rung, 452 next")
	equal(t, "the number of warnings", len(g.Diagnostics), 0)
}
