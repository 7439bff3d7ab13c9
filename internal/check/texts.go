package check

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/locale"
)

// textWarnings returns the warnings about the markup of shown texts, and about the project's translations.
func textWarnings(linked *compile.Linked) (warnings flow.Diagnostics) {
	uses := linked.Texts()
	reported := map[flow.Pos]bool{}
	for _, use := range uses {
		if err := use.MarkupError(); err != nil && !use.Optional && !reported[use.Pos] {
			reported[use.Pos] = true
			warnings = append(warnings, flow.Diagnostic{Severity: flow.Warning, Code: flow.CodeBadMarkup, Pos: use.Pos, Message: err.Error()})
		}
	}
	return append(warnings, locale.Audit(linked.Language(), uses, linked.Project.Catalogs)...)
}
