package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

const arrow = "->"

// Connect adds a wire to the graph at a path, after its others. An end is a node, or node.pin.
func (d *Document) Connect(graph Path, from, to string) error {
	for _, end := range []string{from, to} {
		if strings.TrimSpace(end) == "" || strings.Contains(end, arrow) {
			return fmt.Errorf("%q cannot be an end of a wire", end)
		}
	}
	if p, err := d.now.find(graph.Key("wires")); err == nil {
		for _, item := range itemsOf(p.node) {
			if cutAt(resolved(item).Text, isWire(from, to)) >= 0 {
				return d.now.errorAt(item.Start, "there is already a wire from %s to %s", from, to)
			}
		}
	}
	return d.Insert(graph.Key("wires").End(), String(from+" "+arrow+" "+to))
}

// Disconnect deletes a wire. One in the middle of a chain, a -> b -> c -> d, leaves two chains.
func (d *Document) Disconnect(graph Path, from, to string) error {
	return d.inSteps(func() error {
		found, err := d.cutWire(graph, isWire(from, to))
		if err == nil && !found {
			return fmt.Errorf("%s: %v has no wire from %s to %s", d.now.Name, graph, from, to)
		}
		return err
	})
}

// DeleteNode deletes a node of the graph at a path, with its position and the wires to it and from it.
func (d *Document) DeleteNode(graph Path, name string) error {
	touches := func(wire flow.Wire) bool {
		return inGroup(wire.From, name) || inGroup(wire.To, name)
	}
	return d.inSteps(func() error {
		position := graph.Key("layout", name)
		if _, missing := d.Node(position); missing == nil {
			if err := d.Delete(position); err != nil {
				return err
			}
		}
		for {
			found, err := d.cutWire(graph, touches)
			if err != nil {
				return err
			}
			if !found {
				return d.Delete(graph.Key("nodes", name))
			}
		}
	})
}

// isWire returns a test for one wire, with or without the pins out and in.
func isWire(from, to string) func(flow.Wire) bool {
	return func(wire flow.Wire) bool {
		return strings.TrimSuffix(wire.From, ".out") == strings.TrimSuffix(from, ".out") && strings.TrimSuffix(wire.To, ".in") == strings.TrimSuffix(to, ".in")
	}
}

// cutAt returns the index of the first arrow of a chain whose wire passes a test, or -1.
func cutAt(chain string, test func(flow.Wire) bool) int {
	ends := strings.Split(chain, arrow)
	for i := 1; i < len(ends); i++ {
		if test(flow.Wire{From: strings.TrimSpace(ends[i-1]), To: strings.TrimSpace(ends[i])}) {
			return i - 1
		}
	}
	return -1
}

// cutWire deletes the first wire that passes a test, and reports whether there was one.
func (d *Document) cutWire(graph Path, test func(flow.Wire) bool) (bool, error) {
	wires := graph.Key("wires")
	p, missing, err := d.now.follow(wires.End())
	if err != nil || len(missing) != 1 {
		return false, err
	}
	for i, item := range itemsOf(p.node) {
		chain := resolved(item).Text
		cut := cutAt(chain, test)
		if cut < 0 {
			continue
		}
		ends := strings.Split(chain, arrow)
		left := slices.DeleteFunc([][]string{ends[:cut+1], ends[cut+1:]}, func(part []string) bool { return len(part) < 2 })
		spell := func(part []string) Value { return String(strings.TrimSpace(strings.Join(part, arrow))) }
		if len(left) == 0 {
			return true, d.Delete(wires.Item(i))
		}
		err := d.Set(wires.Item(i), spell(left[0]))
		if err == nil && len(left) == 2 {
			err = d.Insert(wires.Item(i+1), spell(left[1]))
		}
		return true, err
	}
	return false, nil
}
