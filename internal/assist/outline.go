package assist

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Declaration is one entry of a file's outline.
type Declaration struct {
	*index.Use
	// Extent covers all of it, and its Use's Span only its name.
	Extent   source.Span
	Children []Declaration
}

// Outline returns what a file declares, each within what it is written inside.
func Outline(ix *index.Index, file *script.File) []Declaration {
	var all []Declaration
	for i := range ix.Uses {
		use := &ix.Uses[i]
		isRepeated := len(all) > 0 && all[len(all)-1].Span == use.Span // through an alias
		if use.Pos.File == file.Name && use.Access == symbol.Define && use.Span.End > use.Span.Start && !isRepeated {
			whole := extentOf(ix, file, use)
			all = append(all, Declaration{Use: use, Extent: source.Span{Start: min(whole.Start, use.Span.Start), End: max(whole.End, use.Span.End)}})
		}
	}
	slices.SortStableFunc(all, func(a, b Declaration) int { return a.Extent.Start - b.Extent.Start })
	return nest(all)
}

// nest makes each declaration a child of the one before it that it lies within.
func nest(flat []Declaration) (top []Declaration) {
	for len(flat) > 0 {
		outer, next := flat[0], 1
		for next < len(flat) && flat[next].Extent.End <= outer.Extent.End && flat[next].Extent != outer.Extent {
			next++
		}
		outer.Children = nest(flat[1:next])
		top, flat = append(top, outer), flat[next:]
	}
	return top
}

func extentOf(ix *index.Index, file *script.File, use *index.Use) source.Span {
	if script.IsYarn(file.Name) && use.Kind == symbol.Script {
		for _, yarnFile := range ix.Linked.Project.Yarn {
			if yarnFile.Name != file.Name {
				continue
			}
			for _, node := range yarnFile.Syntax().Nodes {
				if span := (source.Span{Start: int(node.Start.Offset), End: int(node.End.Offset)}); span.Contains(use.Span.End) {
					return span
				}
			}
		}
	}
	nodes := source.Path(file.Documents, use.Span.Start)
	switch last := len(nodes) - 1; {
	case last < 1:
	case nodes[last].Key != nil && nodes[last].Key.Contains(use.Span.Start):
		return nodes[last].Entry()
	case use.Kind == symbol.Trigger:
		return nodes[last-1].Span
	}
	return use.Span
}
