package editor

import (
	"reflect"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// WithoutTakenIDs returns a copied step without the ids that the project already has, since saves and translations
// tell steps and lines apart by them. A step that was cut therefore keeps its ids.
func WithoutTakenIDs(project *script.Project, step edit.Value) (edit.Value, error) {
	file, copied := readCopied(step.YAML(), "trees", "Copied", "do")
	d, at := edit.Open(file.File), edit.At("trees", "Copied", "do")
	if err := deleteTakenIDs(d, at, copied, project); err != nil || len(d.Edit().Changes) == 0 {
		return step, err
	}
	return d.Copy(at)
}

// readCopied reads a copied text as a project of its own, in which it stands under some nested keys. Mistakes are
// ignored, since what is half finished can be copied too.
func readCopied(text string, keys ...string) (*script.File, *script.Project) {
	for _, key := range slices.Backward(keys) {
		text = key + ":\n  " + strings.ReplaceAll(text, "\n", "\n  ")
	}
	file := script.ReadFile("clipboard.yaml", []byte(text))
	project, _ := script.Assemble(fstest.MapFS{}, []*script.File{file})
	return file, project
}

// deleteTakenIDs deletes the ids that a project has from a part of the document of what was copied.
func deleteTakenIDs(d *edit.Document, at edit.Path, copied, project *script.Project) error {
	taken := idsOf(project)
	shared := slices.DeleteFunc(idsOf(copied), func(id string) bool { return !slices.Contains(taken, id) })
	if len(shared) == 0 {
		return nil
	}
	node, err := d.Node(at)
	if err != nil {
		return err
	}
	var operations []operation
	for _, path := range pathsOfIDs(node, at, shared) {
		operations = append(operations, func(d *edit.Document) error { return d.Delete(path) })
	}
	return atOnce(d, operations)
}

// idsOf returns the ids of a project's steps, lines and subtitles.
func idsOf(project *script.Project) []string {
	steps := verbs.StepsIn(reflect.ValueOf(project)) // which looks into no node and no track
	for _, graph := range project.Graphs {
		for _, node := range graph.Nodes {
			if kind, runsStep := node.Is.(flow.StepNode); runsStep {
				steps = append(steps, kind.Step)
			}
		}
	}
	for _, key := range keysOf[cinematics.EventKey](project) {
		steps = append(steps, key.Do...)
	}
	ids := idsIn(steps)
	for _, key := range keysOf[cinematics.SubtitleKey](project) {
		if key.LineID != "" {
			ids = append(ids, key.LineID)
		}
	}
	return ids
}

// idsIn returns the ids of steps and of their lines, at any depth. It leaves out that of an option which is its ask's
// default.
func idsIn(steps flow.Steps) (ids []string) {
	for _, step := range steps {
		if step == nil {
			continue
		}
		ids = append(append(ids, step.Common().ID), idsIn(verbs.Children(step))...)
		switch step := step.(type) {
		case flow.Say:
			ids = append(ids, step.LineID)
		case flow.Ask:
			ids = append(ids, step.LineID)
			for _, option := range step.Options {
				if option.LineID != step.Default {
					ids = append(ids, option.LineID)
				}
			}
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// pathsOfIDs returns where some ids are written within a node.
func pathsOfIDs(node *source.Node, at edit.Path, ids []string) (paths []edit.Path) {
	for i := range node.Children {
		child := &node.Children[i]
		switch {
		case child.Key == nil:
			paths = append(paths, pathsOfIDs(child, at.Item(i), ids)...)
		case child.Key.Text == "id" && slices.Contains(ids, child.Text):
			paths = append(paths, at.Key("id"))
		default:
			paths = append(paths, pathsOfIDs(child, at.Key(child.Key.Text), ids)...)
		}
	}
	return paths
}
