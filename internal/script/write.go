package script

import (
	"io"

	"go.yaml.in/yaml/v4"

	"github.com/stagecraft/stagecraft/flow"
)

const declarationsHeader = "What the game adds to scripts, for tools that run without it. The game writes this file; do not edit it."

// WriteDeclarations writes actions and functions as a script file.
func WriteDeclarations(w io.Writer, actions []flow.Action, functions []flow.Function) error {
	actionsByName, functionsByName := mappingNode(), mappingNode()
	for _, action := range actions {
		declared, fields := mappingNode(), mappingNode()
		for _, f := range action.Fields {
			put(fields, f.Name, textNode(f.Type.String()))
		}
		putIfAny(declared, "fields", fields)
		if action.Waits {
			put(declared, "waits", &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
		}
		if action.Result != flow.TypeNone {
			put(declared, "result", textNode(action.Result.String()))
		}
		put(actionsByName, action.Name, declared)
	}
	for _, function := range functions {
		declared, params := mappingNode(), &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, typ := range function.Params {
			params.Content = append(params.Content, textNode(typ.String()))
		}
		putIfAny(declared, "params", params)
		put(declared, "returns", textNode(function.Returns.String()))
		put(functionsByName, function.Name, declared)
	}
	root := mappingNode()
	root.HeadComment = declarationsHeader
	putIfAny(root, "actions", actionsByName)
	putIfAny(root, "functions", functionsByName)
	text, err := yaml.Dump(root)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

func mappingNode() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func put(mapping *yaml.Node, key string, value *yaml.Node) {
	mapping.Content = append(mapping.Content, textNode(key), value)
}

func putIfAny(mapping *yaml.Node, key string, collection *yaml.Node) {
	if len(collection.Content) > 0 {
		put(mapping, key, collection)
	}
}
