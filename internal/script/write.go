package script

import (
	"io"

	"go.yaml.in/yaml/v4"

	"github.com/stagecraft/stagecraft/flow"
)

const declarationsHeader = "What the game adds to scripts, for tools that run without it. The game writes this file; do not edit it."

// WriteDeclarations writes the project's enums, actions, functions, state classes, properties and kinds of track as a script file.
func (p *Project) WriteDeclarations(w io.Writer) error {
	actions, functions, properties, tracks := mappingNode(), mappingNode(), mappingNode(), mappingNode()
	for _, action := range p.Actions {
		declared := mappingNode()
		putIfAny(declared, "fields", fieldsNode(action.Fields))
		if action.Waits {
			put(declared, "waits", &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
		}
		if action.Result != flow.TypeNone {
			put(declared, "result", textNode(action.Result.String()))
		}
		put(actions, action.Name, declared)
	}
	for _, function := range p.Functions {
		declared, params := mappingNode(), &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, typ := range function.Params {
			params.Content = append(params.Content, textNode(typ.String()))
		}
		putIfAny(declared, "params", params)
		put(declared, "returns", textNode(function.Returns.String()))
		put(functions, function.Name, declared)
	}
	for _, property := range p.Properties {
		put(properties, property.Name, textNode(property.Type.String()))
	}
	for _, kind := range p.Tracks {
		put(tracks, kind.Name, fieldsNode(kind.Fields))
	}
	root := mappingNode()
	root.HeadComment = declarationsHeader
	putIfAny(root, "enums", enumsNode(p.Enums))
	putIfAny(root, "actions", actions)
	putIfAny(root, "functions", functions)
	putIfAny(root, "classes", classesNode(p.Classes))
	putIfAny(root, "properties", properties)
	putIfAny(root, "tracks", tracks)
	text, err := yaml.Dump(root)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

func fieldsNode(fields []flow.Field) *yaml.Node {
	types := mappingNode()
	for _, f := range fields {
		declared := textNode(f.Type.String())
		if f.Required {
			declared = mappingNode()
			put(declared, "type", textNode(f.Type.String()))
			put(declared, "required", &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
		}
		put(types, f.Name, declared)
	}
	return types
}

func enumsNode(enums []flow.Enum) *yaml.Node {
	byName := mappingNode()
	for _, enum := range enums {
		put(byName, enum.Name, textsNode(enum.Members))
	}
	return byName
}

func textsNode(texts []string) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, text := range texts {
		list.Content = append(list.Content, textNode(text))
	}
	return list
}

func classesNode(classes []flow.StateClass) *yaml.Node {
	byName := mappingNode()
	for _, class := range classes {
		declared := mappingNode()
		putIfAny(declared, "events", textsNode(class.Events))
		if class.Updates {
			put(declared, "updates", &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
		}
		put(byName, class.Name, declared)
	}
	return byName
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
