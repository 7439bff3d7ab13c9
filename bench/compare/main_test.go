package main

import (
	"strings"
	"testing"
)

func TestTheRatioIsOfMediansAgainstTheFastestPeer(t *testing.T) {
	var out strings.Builder
	err := compare(strings.NewReader(`goos: linux
BenchmarkTree/n-10/impl=stagecraft-2  10  100 ns/op  0 allocs/op
BenchmarkTree/n-10/impl=stagecraft-2  10  900 ns/op  0 allocs/op
BenchmarkTree/n-10/impl=stagecraft-2  10  200 ns/op  0 allocs/op
BenchmarkTree/n-10/impl=slow-2  10  9000 ns/op
BenchmarkTree/n-10/impl=quick-2  10  1234 ns/op
BenchmarkTree/n-10/impl=hand-2  10  5 ns/op
BenchmarkVolumes/impl=stagecraft-2  10  150 ns/op  3 allocs/op
BenchmarkVolumes/impl=sensors-2  10  300 ns/op
BenchmarkVolumes/impl=hand-2  10  100 ns/op
`), &out)
	got := strings.Join(strings.Fields(out.String()), " ")
	if err != nil || !strings.HasSuffix(got, "Tree/n-10 200ns quick 1.23µs 6.17x 5ns Volumes 150ns sensors 300ns 4.00x 100ns 3 allocs/op") {
		t.Errorf("got %q, %v", got, err)
	}
}
