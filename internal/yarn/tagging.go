package yarn

// The prefixes of the tags that identify lines.
const (
	LineTag   = "line:"
	ShadowTag = "shadow:"
)

// Lines calls visit for each line, option and member of a line group, in the order written.
func (f *File) Lines(visit func(node *Node, line *Line)) {
	for _, node := range f.Nodes {
		Walk(node.Body, func(statement Statement) {
			if line, isLine := statement.(*Line); isLine {
				visit(node, line)
			}
		})
	}
}
