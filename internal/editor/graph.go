package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
)

// Graph is one graph of the text, as its author wrote it and as it compiled. It lasts until the text changes.
type Graph struct {
	*flow.Graph
	Script *core.Script
	File   string
	Path   edit.Path
}

// PinKind tells what passes through a pin.
type PinKind uint8

// The kinds of pin.
const (
	InputPin  PinKind = iota + 1 // events arrive
	OutputPin                    // events leave
	ValuePin                     // expressions read it
)

// Pin is one pin of a node. The zero Pin is none.
type Pin struct {
	Node, Name string
	Kind       PinKind
}

// String spells the pin as a wire or an expression does.
func (p Pin) String() string {
	if p.Kind == InputPin && p.Name == "in" || p.Kind == OutputPin && p.Name == "out" {
		return p.Node
	}
	return p.Node + "." + p.Name
}

// Opposite returns the kind of pin at the other end of a wire from this one.
func (p Pin) Opposite() PinKind {
	if p.Kind == InputPin {
		return OutputPin
	}
	return InputPin
}

// pinAt is the reverse of Pin.String for an end of a wire.
func pinAt(end string, kind PinKind) Pin {
	node, name, dotted := strings.Cut(end, ".")
	switch {
	case dotted:
	case kind == InputPin:
		name = "in"
	default:
		name = "out"
	}
	return Pin{node, name, kind}
}

// UsualPin returns the pin of a kind that a wire takes when it is dropped on a node as a whole, or the zero Pin.
func UsualPin(graph *core.Script, node string, kind PinKind) Pin {
	pins := graph.Pins(node)
	names := pins.Outputs
	if kind == InputPin {
		names = pins.Inputs
	}
	if len(names) == 0 {
		return Pin{}
	}
	first := slices.IndexFunc(names, func(name string) bool { return name != "reset" })
	return Pin{node, names[max(first, 0)], kind}
}

// NodePath returns where a node stands.
func (g Graph) NodePath(name string) edit.Path { return g.Path.Key("nodes", name) }

// KindOf returns what a node does, or nil if there is none of that name.
func (g Graph) KindOf(name string) flow.NodeKind {
	at := slices.IndexFunc(g.Nodes, func(node flow.Node) bool { return node.Name == name })
	if at < 0 {
		return nil
	}
	return g.Nodes[at].Is
}

// CheckWire returns why no wire can join two pins, in either order, or nil.
func (g Graph) CheckWire(a, b Pin) error {
	from, to := inOrder(a, b)
	switch {
	case a.Kind == ValuePin || b.Kind == ValuePin:
		return errors.New("a value carries no events; drag from it to a node that should read it")
	case a.Kind == InputPin && b.Kind == InputPin:
		return errors.New("both are inputs; a wire joins an output to an input")
	case a.Kind == b.Kind:
		return errors.New("both are outputs; a wire joins an output to an input")
	}
	for _, wire := range g.Wires {
		if pinAt(wire.From, OutputPin) == from && pinAt(wire.To, InputPin) == to {
			return fmt.Errorf("there is already a wire from %v to %v", from, to)
		}
	}
	return nil
}

func inOrder(a, b Pin) (from, to Pin) {
	if a.Kind == InputPin {
		return b, a
	}
	return a, b
}

// Connect adds a wire between an output and an input, in either order.
func (g Graph) Connect(d *edit.Document, a, b Pin) error {
	// A graph's first wire goes above its layout, which is of least interest to a reader.
	_, noWires := d.Node(g.Path.Key("wires"))
	layout, noLayout := d.Node(g.Path.Key("layout"))
	from, to := inOrder(a, b)
	if noWires != nil && noLayout == nil {
		graph, _ := d.Node(g.Path) // it holds the layout
		for i := range graph.Children {
			if &graph.Children[i] == layout {
				return d.Insert(g.Path.KeyAt("wires", i), edit.List(edit.String(from.String()+" -> "+to.String())))
			}
		}
	}
	return d.Connect(g.Path, from.String(), to.String())
}

// BrokenWires returns the wires that name a node or a pin which is not there.
func (g Graph) BrokenWires() (broken []flow.Wire) {
	for _, wire := range g.Wires {
		from, to := pinAt(wire.From, OutputPin), pinAt(wire.To, InputPin)
		if !slices.Contains(g.Script.Pins(from.Node).Outputs, from.Name) || !slices.Contains(g.Script.Pins(to.Node).Inputs, to.Name) {
			broken = append(broken, wire)
		}
	}
	return broken
}

// Disconnect deletes wires.
func (g Graph) Disconnect(d *edit.Document, wires ...flow.Wire) error {
	for _, wire := range wires {
		if err := d.Disconnect(g.Path, wire.From, wire.To); err != nil {
			return err
		}
	}
	return nil
}

// WiresAt returns the wires that start or end at a pin.
func (g Graph) WiresAt(pin Pin) []flow.Wire {
	return slices.DeleteFunc(slices.Clone(g.Wires), func(wire flow.Wire) bool {
		return pinAt(wire.From, OutputPin) != pin && pinAt(wire.To, InputPin) != pin
	})
}

// SetPositions writes where some nodes stand.
func (g Graph) SetPositions(d *edit.Document, positions []flow.NodePosition) error {
	if len(positions) == 0 {
		return nil
	}
	layout := g.Path.Key("layout")
	if node, err := d.Node(layout); err != nil || len(node.Children) == 0 {
		entries := make([]edit.Value, len(positions))
		for i, position := range positions {
			entries[i] = edit.Entry(position.Node, edit.Vec(position.At))
		}
		return d.Set(layout, edit.Map(entries...))
	}
	return d.Together(func() error {
		for _, position := range positions {
			if err := d.Set(layout.Key(position.Node), edit.Vec(position.At)); err != nil {
				return err
			}
		}
		return nil
	})
}
