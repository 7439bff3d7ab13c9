package editor

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Reader is a field of a node that can read another node's value.
type Reader struct {
	Key string
	set func(d *edit.Document, node edit.Path, expression edit.Value) error
}

func fieldReader(spec reflect.Type, key string) Reader {
	return Reader{key, func(d *edit.Document, node edit.Path, v edit.Value) error { return d.SetField(node, spec, key, v) }}
}

// entryReader is a Reader for one entry of the mapping under a node's verb.
func entryReader(verb, key string) Reader {
	return Reader{key, func(d *edit.Document, node edit.Path, v edit.Value) error { return d.Set(node.Key(verb, key), v) }}
}

// mainReader returns the field that a new node of a kind most needs an expression for, or the zero Reader.
func mainReader(entry *verbs.Entry) Reader {
	for _, field := range script.MembersOf(entry.Spec) {
		if (field.Required || field.Whole) && field.Type == reflect.TypeFor[flow.Expr]() || entry.Spec == reflect.TypeFor[flow.QueryNode]() {
			return fieldReader(entry.Spec, field.Name)
		}
	}
	return Reader{}
}

// Readers returns the fields of a node that take an expression.
func (g Graph) Readers(node string, actions []flow.Action) (readers []Reader) {
	spec := reflect.TypeOf(g.KindOf(node))
	switch kind := g.KindOf(node).(type) {
	case nil:
		return nil
	case flow.QueryNode:
		if len(kind.Outputs) == 1 && kind.Outputs[0].Name == "value" {
			return []Reader{mainReader(verbs.For(kind))}
		}
		for _, output := range kind.Outputs {
			readers = append(readers, entryReader("query", output.Name))
		}
	case flow.StepNode:
		spec = reflect.TypeOf(kind.Step)
		call, _ := kind.Step.(flow.Call)
		if at := slices.IndexFunc(actions, func(action flow.Action) bool { return action.Name == call.Action }); at >= 0 {
			for _, field := range actions[at].Fields {
				readers = append(readers, entryReader(call.Action, field.Name))
			}
		}
	}
	for _, field := range script.MembersOf(spec) {
		switch {
		case field.Type == reflect.TypeFor[flow.Expr]() && field.Name != "weight":
			readers = append(readers, fieldReader(spec, field.Name))
		case field.Name == "when":
			readers = append(readers, Reader{"when", func(d *edit.Document, node edit.Path, v edit.Value) error {
				return d.Insert(node.Key("when").End(), v)
			}})
		}
	}
	return readers
}

// Read prepares the edit that makes a field of a node read a value, and then makes another operation. It refuses a
// value that the field cannot take.
func (s *Session) Read(g Graph, value Pin, node string, field Reader, last func(*edit.Document) error) (edit.Result, error) {
	return s.prepareReading(g, value, node, field, func(set func(*edit.Document) error) (edit.Result, error) {
		return s.Prepare(g.File, InOrder(set, last))
	})
}

// prepareReading writes a value into a field as an expression or, if the field turns out to be a text, within ${...}.
func (s *Session) prepareReading(g Graph, value Pin, node string, field Reader, prepare func(func(*edit.Document) error) (edit.Result, error)) (edit.Result, error) {
	for _, spelling := range []string{value.String(), "${" + value.String() + "}"} {
		result, err := prepare(func(d *edit.Document) error { return field.set(d, g.NodePath(node), edit.Expr(spelling)) })
		if err != nil {
			return result, err
		}
		after := s.Project.After(result)
		graph := compiledGraph(after, g.Name)
		if graph == nil || !slices.ContainsFunc(graph.Arrows, func(arrow core.Arrow) bool {
			return arrow.Data && arrow.From.Name == value.Node && arrow.FromPin == value.Name && arrow.To.Name == node
		}) {
			continue
		}
		// Other mistakes are left to be marked, such as the empty fields of a new node.
		return result, firstMessage(s.Project.NewErrors(after), func(code flow.Code) bool {
			return code == flow.CodeTypeMismatch || code == flow.CodeCycle
		})
	}
	return edit.Result{}, fmt.Errorf("%s of %s cannot read %v", field.Key, node, value)
}
