package dialogue

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/markup"
)

// Text is a compiled text that the player reads.
type Text struct {
	Written string
	Fills   *core.Variable // where the values of its ${...} are kept; nil if it has none

	context string
	dialect markup.Dialect
}

func (x *Text) source() locale.Text {
	return locale.Text{Written: x.Written, Context: x.context, Dialect: x.dialect}
}

// kept returns the values of the text's ${...} that a thread has kept.
func (x *Text) kept(e *core.Engine, t *core.Thread) string {
	if x.Fills == nil {
		return ""
	}
	return e.Slot(t, x.Fills).Text()
}

// Translator turns texts into what is shown, in the game's language. It outlasts a reload.
type Translator struct{ locale.Translator }

// Show returns a text as the player reads it, with the fills that a thread has kept for it.
func (g *Translator) Show(e *core.Engine, t *core.Thread, x *Text) string {
	return g.Render(x.source(), x.kept(e, t)).Text
}

// CompileFills returns what works out the values of a text's ${...}, or nil if it has none.
func CompileFills(s *expr.Scope, written flow.Expr, src *flow.Source) func(*core.Engine) flow.Value {
	return s.Fills(written, src)
}

// Show returns a text as the player reads it, with the fills that a thread has kept for it.
func (d *Dialogue) Show(e *core.Engine, t *core.Thread, x *Text) string {
	return d.translator.Show(e, t, x)
}
