// Compare reads the output of go test -bench, and prints each workload's medians beside its fastest peer's.
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:/impl=(\S+?))?(?:-\d+)?\s+\d+\s+(.*)$`)

// workload holds every reading of one benchmark, by impl and then by unit.
type workload struct {
	name     string
	impls    []string
	readings map[string]map[string][]float64
}

func main() {
	if err := compare(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare(in io.Reader, out io.Writer) error {
	workloads, err := read(in)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\ttime\tfastest peer\tits time\tspeed-up\tby hand\t")
	for _, w := range workloads {
		for _, impl := range w.impls {
			if variant, ours := strings.CutPrefix(impl, "stagecraft"); ours {
				fmt.Fprintln(table, w.name+variant+"\t"+w.row(impl))
			}
		}
	}
	return table.Flush()
}

func read(in io.Reader) (workloads []*workload, err error) {
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		match := resultLine.FindStringSubmatch(lines.Text())
		if match == nil {
			continue
		}
		at := slices.IndexFunc(workloads, func(w *workload) bool { return w.name == match[1] })
		if at < 0 {
			at, workloads = len(workloads), append(workloads, &workload{name: match[1], readings: map[string]map[string][]float64{}})
		}
		w, impl := workloads[at], cmp.Or(match[2], "stagecraft")
		if w.readings[impl] == nil {
			w.impls, w.readings[impl] = append(w.impls, impl), map[string][]float64{}
		}
		for pair := range slices.Chunk(strings.Fields(match[3]), 2) {
			value, err := strconv.ParseFloat(pair[0], 64)
			if err != nil || len(pair) < 2 {
				return nil, fmt.Errorf("%q is no benchmark's result", lines.Text())
			}
			w.readings[impl][pair[1]] = append(w.readings[impl][pair[1]], value)
		}
	}
	return workloads, lines.Err()
}

func (w *workload) median(impl, unit string) float64 {
	values := slices.Sorted(slices.Values(w.readings[impl][unit]))
	if len(values) == 0 {
		return 0
	}
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

func (w *workload) row(impl string) string {
	own, hand, peer, best := w.median(impl, "ns/op"), w.median("hand", "ns/op"), "", 0.0
	for _, other := range w.impls {
		if took := w.median(other, "ns/op"); other != "hand" && !strings.HasPrefix(other, "stagecraft") && (peer == "" || took < best) {
			peer, best = other, took
		}
	}
	ratio := ""
	if peer != "" && w.name == "Volumes" {
		// Every impl includes the physics step, which is all that "hand" does.
		ratio = fmt.Sprintf("%.2fx", (best-hand)/(own-hand))
	} else if peer != "" {
		ratio = fmt.Sprintf("%.2fx", best/own)
	}
	var notes []string
	for _, unit := range slices.Sorted(maps.Keys(w.readings[impl])) {
		if value := w.median(impl, unit); unit != "ns/op" && unit != "B/op" && unit != "MB/s" && (value != 0 || unit != "allocs/op") {
			notes = append(notes, fmt.Sprintf("%.5g %s", value, unit))
		}
	}
	return strings.Join([]string{duration(own), peer, duration(best), ratio, duration(hand), strings.Join(notes, ", ")}, "\t")
}

// duration keeps three figures of a time.
func duration(nanoseconds float64) string {
	if nanoseconds == 0 {
		return ""
	}
	if nanoseconds < 999 {
		return fmt.Sprintf("%.3gns", nanoseconds)
	}
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", nanoseconds), 64)
	return time.Duration(rounded).String()
}
