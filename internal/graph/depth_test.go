package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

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
