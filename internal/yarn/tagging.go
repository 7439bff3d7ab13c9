package yarn

import "strings"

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

// AddLineIDs returns a file in which each line that has no #line: or #shadow: tag has gained the id that newID gives
// for it. All other bytes stay, in the file's own encoding. The error is a flow.Diagnostics if the file has mistakes.
func AddLineIDs(name string, src []byte, newID func(node *Node, line *Line) string) ([]byte, error) {
	file := Parse(name, src)
	if err := file.Problems.Err(); err != nil {
		return nil, err
	}
	var tagged strings.Builder
	copied := int32(0)
	file.Lines(func(node *Node, line *Line) {
		_, hasID := line.Tag(LineTag)
		_, isShadow := line.Tag(ShadowTag)
		if !hasID && !isShadow {
			tagged.WriteString(file.Text[copied:line.End.Offset] + " #" + LineTag + newID(node, line))
			copied = line.End.Offset
		}
	})
	tagged.WriteString(file.Text[copied:])
	return file.Encode(tagged.String()), nil
}
