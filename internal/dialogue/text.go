package dialogue

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// Text is a text that the player reads. The state holds only what fills its ${...}, and the words around that are
// put in when it is shown. So the state is the same in every language, and a translation can reorder the parts.
type Text struct {
	Written string
	Fills   *core.Variable // where the result of CompileFills is kept; nil if the text has no ${...}
}

// Translator turns texts into what is shown, in the game's language. It outlasts a reload.
type Translator struct {
	translate  func(string) string
	translated map[phrase]string
}

// phrase is a text with its fills.
type phrase struct{ written, fills string }

const separator = "\x1f"

// maxPhrases bounds the memory of translations.
const maxPhrases = 4096

// CompileFills returns what works out a text's fills, or nil if it has none.
func CompileFills(s *expr.Scope, written flow.Expr, src *flow.Source) func(*core.Engine) flow.Value {
	if !s.Text(written, src).OK() {
		return nil
	}
	var fills []func(*core.Engine) string
	for _, piece := range expr.Split(string(written)) {
		if piece.Start != 0 {
			fills = append(fills, s.Text(flow.Expr("${"+piece.Fill+"}"), src).Text)
		}
	}
	if fills == nil {
		return nil
	}
	return func(e *core.Engine) flow.Value {
		values := make([]string, len(fills))
		for i, fill := range fills {
			values[i] = strings.ReplaceAll(fill(e), separator, " ")
		}
		return flow.Text(strings.Join(values, separator))
	}
}

// Show returns a text as the player reads it, with the fills that a thread has kept for it.
func (g *Translator) Show(e *core.Engine, t *core.Thread, x *Text) string {
	p := phrase{written: x.Written}
	if x.Fills != nil {
		p.fills = e.Slot(t, x.Fills).Text()
	}
	return g.word(p)
}

// SetTranslator sets what translates shown text, or for nil nothing, and forgets earlier translations.
func (g *Translator) SetTranslator(translate func(string) string) {
	g.translate = translate
	clear(g.translated)
}

// Translated returns a plain text as it is to be shown.
func (g *Translator) Translated(plain string) string { return g.word(phrase{plain, verbatim}) }

// verbatim stands for the fills of a text in which ${ means nothing.
const verbatim = "\x1e" + separator + "\x1e"

func (g *Translator) word(p phrase) string {
	if p.written == "" || g.translate == nil && !strings.Contains(p.written, "${") {
		return p.written
	}
	shown, known := g.translated[p]
	if !known {
		if g.translated == nil || len(g.translated) >= maxPhrases {
			g.translated = map[phrase]string{}
		}
		shown = g.fill(p)
		g.translated[p] = shown
	}
	return shown
}

func (g *Translator) fill(p phrase) string {
	translate := func(text string) string {
		if g.translate == nil || text == "" {
			return text
		}
		if translated := g.translate(text); translated != "" {
			return translated
		}
		return text
	}
	if p.fills == verbatim {
		return translate(p.written)
	}
	original, values := expr.Split(p.written), strings.Split(p.fills, separator)
	var shown strings.Builder
	for _, piece := range expr.Split(translate(p.written)) {
		shown.WriteString(piece.Literal)
		at := slices.IndexFunc(original, func(o expr.Piece) bool {
			return o.Start != 0 && strings.TrimSpace(o.Fill) == strings.TrimSpace(piece.Fill)
		})
		switch {
		case piece.Start == 0:
		case piece.Unclosed:
			shown.WriteString("${" + piece.Fill)
		case at < 0 || at >= len(values):
			shown.WriteString("${" + piece.Fill + "}")
		default:
			shown.WriteString(translate(values[at]))
			// The same expression may stand twice, with two values.
			if slices.ContainsFunc(original[at+1:], func(o expr.Piece) bool { return o.Fill == original[at].Fill }) {
				original[at].Start = 0
			}
		}
	}
	return shown.String()
}
