package editor

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// NewNode is a node that the palette offers.
type NewNode struct {
	Label, Doc string
	value      edit.Value
	// hasInputs and hasOutputs tell which wires it can take.
	hasInputs, hasOutputs bool
	// reader is the field that reads a value which is dropped on empty space. Its Key is "" if there is none.
	reader Reader
}

// firstNodeValues are what the kinds of node start with, so that most work as soon as they are placed.
var firstNodeValues = map[string]edit.Value{
	"query": edit.Number(0), "gate": edit.String("open"), "counter": edit.Number(0), "timer": edit.Seconds(1),
	"join": edit.List(edit.String("a"), edit.String("b")), "input": edit.String("start"), "output": edit.String("done"),
}

// NewNodes returns the nodes that fit the loose end of a wire from a pin, or all for the zero Pin: the kinds of node,
// the steps, some actions of the game's, and a node for each declared event and each other graph.
func (g Graph) NewNodes(project *script.Project, actions []flow.Action, from Pin) (nodes []NewNode) {
	for _, entry := range verbs.Nodes() {
		node := NewNode{Label: entry.Name, Doc: entry.Doc, value: NewOf(entry).Value, reader: mainReader(entry)}
		if value, known := firstNodeValues[entry.Name]; known {
			node.value = edit.Map(edit.Entry(entry.Name, value))
		}
		hasPins := entry.Name != "query" && entry.Name != "graph"
		node.hasInputs, node.hasOutputs = hasPins && entry.Name != "input", hasPins && entry.Name != "output"
		nodes = append(nodes, node)
	}
	entries := verbs.Steps()
	for _, step := range NewSteps(actions) {
		node := NewNode{Label: step.Name, Doc: step.Doc, value: step.Value, hasInputs: true, hasOutputs: true}
		if at := slices.IndexFunc(entries, func(entry *verbs.Entry) bool { return entry.Name == step.Name }); at >= 0 {
			node.reader = mainReader(entries[at])
		}
		nodes = append(nodes, node)
	}
	for _, event := range project.Events {
		nodes = append(nodes, NewNode{
			Label: "on " + event.Name, Doc: "Start a chain when this event comes.", hasInputs: true, hasOutputs: true,
			value: edit.Map(edit.Entry("on", edit.String(event.Name))),
		})
	}
	for _, inner := range project.Graphs {
		if inner.Name != g.Name {
			nodes = append(nodes, NewNode{
				Label: "graph " + inner.Name, Doc: "Hold this graph as a subgraph.",
				hasInputs: hasNode[flow.InputNode](inner), hasOutputs: hasNode[flow.OutputNode](inner),
				value: edit.Map(edit.Entry("graph", edit.String(inner.Name))),
			})
		}
	}
	return slices.DeleteFunc(nodes, func(node NewNode) bool {
		return from.Kind == OutputPin && !node.hasInputs || from.Kind == InputPin && !node.hasOutputs || from.Kind == ValuePin && node.reader.Key == ""
	})
}

func hasNode[Kind flow.NodeKind](graph flow.Graph) bool {
	return slices.ContainsFunc(graph.Nodes, func(node flow.Node) bool { return reflect.TypeOf(node.Is) == reflect.TypeFor[Kind]() })
}

// AddNode prepares a new node, wired to a pin unless that is the zero Pin, and returns its name. The last operation
// is made in the same edit.
func (s *Session) AddNode(g Graph, node NewNode, from Pin, last func(d *edit.Document, name string) error) (string, edit.Result, error) {
	name := freeName(nameFor(node.Label), func(name string) bool { return g.KindOf(name) != nil })
	insert := func(d *edit.Document) error { return d.Insert(g.NodePath(name), node.value) }
	prepare := func(wire func(*edit.Document) error) (edit.Result, error) {
		return s.Prepare(g.File, InOrder(insert, wire, func(d *edit.Document) error { return last(d, name) }))
	}
	if from.Kind == ValuePin {
		result, err := s.prepareReading(g, from, name, node.reader, prepare)
		return name, result, err
	}
	result, err := prepare(InOrder())
	if err != nil || from.Kind == 0 {
		return name, result, err
	}
	// Only the compiler knows which pins the node has.
	if compiled := compiledGraph(s.Project.After(result), g.Name); compiled != nil {
		if pin := UsualPin(compiled, name, from.Opposite()); pin.Kind != 0 {
			result, err = prepare(func(d *edit.Document) error { return g.Connect(d, from, pin) })
		}
	}
	return name, result, err
}

// InOrder returns an operation that makes several, up to the first that fails.
func InOrder(operations ...func(*edit.Document) error) func(*edit.Document) error {
	return func(d *edit.Document) error {
		for _, operation := range operations {
			if err := operation(d); err != nil {
				return err
			}
		}
		return nil
	}
}

// compiledGraph returns one of a project's graphs, or nil.
func compiledGraph(project *edit.Project, name string) *core.Script {
	if project.Index.Linked == nil {
		return nil
	}
	if graph := project.Index.Linked.Program.Scripts.Find(name); graph != nil && graph.Pins != nil {
		return graph
	}
	return nil
}

// nameFor makes a node's name from the last word of its label, such as door_opened for "on Door.Opened".
func nameFor(label string) string {
	words := strings.FieldsFunc(label[strings.LastIndex(label, " ")+1:], func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if len(words) == 0 {
		return "node"
	}
	for i, word := range words {
		words[i] = wording.SnakeCase(word)
	}
	return strings.Join(words, "_")
}

// freeName returns a name, or if that is taken the same with the first number that is not.
func freeName(wanted string, taken func(string) bool) string {
	name := wanted
	for number := 2; taken(name); number++ {
		name = strings.TrimRight(wanted, "0123456789") + strconv.Itoa(number)
	}
	return name
}
