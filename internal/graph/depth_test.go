package graph_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestAHundredQueriesMayReadEachOtherInAnyOrder(t *testing.T) {
	for _, count := range []int{100, 101, 5000} {
		nodes := []string{"q1: {query: 1}"}
		for i := 2; i <= count; i++ {
			nodes = append(nodes, fmt.Sprintf("q%d: {query: q%d.value + 1}", i, i-1))
		}
		for range 2 {
			slices.Reverse(nodes)
			script := "graphs: {G: {nodes: {" + strings.Join(nodes, ", ") + "}}}"
			_, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"a.yaml": {Data: []byte(script)}}, Root: "a.yaml"})
			if refused := err != nil && strings.Contains(err.Error(), "more than 100 queries"); refused != (count > 100) || err != nil && !refused {
				t.Errorf("%d queries, from %s on: %.200v", count, nodes[0], err)
			}
		}
	}
}

func TestSubgraphsThatDoubleAtEachLevelAreRefused(t *testing.T) {
	load := func(levels int) error {
		text := "start: [G0]\ngraphs:\n"
		for i := range levels {
			text += fmt.Sprintf("  G%d: {nodes: {a: {graph: G%d}, b: {graph: G%[2]d}}}\n", i, i+1)
		}
		text += fmt.Sprintf("  G%d: {nodes: {a: {once: {}}}}\n", levels)
		_, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"a.yaml": {Data: []byte(text)}}, Root: "a.yaml"})
		return err
	}
	if err := load(10); err != nil {
		t.Error(err)
	}
	var problems flow.Diagnostics
	if err := load(70); !errors.As(err, &problems) || problems[0].Code != flow.CodeTooLarge || problems[0].Pos.Line == 0 {
		t.Error(err)
	}
}
