package lower

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// taggedLine is a line with a #line: tag.
type taggedLine struct {
	*yarn.Line
	pos flow.Pos
}

// checkLineIDs reports each id that two lines have, and each shadow line that is no copy of its source.
func (l *Lowering) checkLineIDs() {
	l.eachLine(func(line *yarn.Line) {
		id, tagged := line.Tag(yarn.LineTag)
		if first, taken := l.lines[id.Text]; tagged && taken {
			l.duplicate("a line with the id "+id.Text, id.Start, first.pos)
		} else if tagged {
			l.lines[id.Text] = taggedLine{line, l.file.Pos(id.Start)}
		}
		ids := 0
		for _, tag := range line.Tags {
			if strings.HasPrefix(tag.Text, yarn.LineTag) || strings.HasPrefix(tag.Text, yarn.ShadowTag) {
				ids++
				if ids == 2 {
					l.errorf(flow.CodeDuplicateName, tag.Start, "a line has one #line: or #shadow: tag at most")
				}
			}
		}
	})
	l.eachLine(l.checkShadow)
}

func (l *Lowering) checkShadow(line *yarn.Line) {
	id, isShadow := line.Tag(yarn.ShadowTag)
	source, found := l.lines[id.Text]
	switch {
	case !isShadow:
	case !found:
		l.errorf(flow.CodeUnknownName, id.Start, "no line has the tag #line:%s", id.Text)
	case slices.ContainsFunc(line.Parts, func(p yarn.Part) bool { return p.Expr != nil }):
		l.errorf(flow.CodeUnsupported, line.Start, "a shadow line cannot have an {expression}")
	case !slices.EqualFunc(line.Parts, source.Parts, func(a, b yarn.Part) bool { return a.Text == b.Text }):
		l.errorf(flow.CodeBadValue, line.Start, "a shadow line must have the same words as its source, at %s", source.pos)
	}
}

func (l *Lowering) eachLine(visit func(*yarn.Line)) {
	l.eachStatement(func(statement yarn.Statement) {
		if line, isLine := statement.(*yarn.Line); isLine {
			visit(line)
		}
	})
}
