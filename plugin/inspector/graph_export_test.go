package inspector

import "github.com/stagecraft/stagecraft/internal/editor"

// NodeLabels returns what the palette offers for the graph that is shown.
func NodeLabels(in *Inspector) (labels []string) {
	for _, node := range in.editing.graphs.canvas.NewNodes(in.editing.draft.Project, in.gameActions(), editor.Pin{}) {
		labels = append(labels, node.Label)
	}
	return labels
}
