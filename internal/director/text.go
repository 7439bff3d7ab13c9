package director

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// text is a text that the player reads. The state holds only what fills its ${...}, and the words around that are
// put in when it is shown. So the state is the same in every language, and a translation can reorder the parts.
type text struct {
	written string
	fills   operand
}

// phrase is a text with its fills.
type phrase struct{ written, fills string }

const separator = "\x1f"

// maxPhrases bounds the memory of translations.
const maxPhrases = 4096

// compileFills returns what works out a text's fills, or nil if it has none.
func compileFills(s *expr.Scope, written flow.Expr, src *flow.Source) evaluate {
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

func (d *Director) show(x *text, t *core.Thread) string {
	return d.game.word(phrase{x.written, x.fills.of(d.e, t).Text()})
}

// SetTranslator sets what translates shown text, or for nil nothing, and forgets earlier translations.
func (g *Game) SetTranslator(translate func(string) string) {
	g.translate = translate
	clear(g.translated)
}

// Translated returns a plain text as it is to be shown.
func (g *Game) Translated(plain string) string { return g.word(phrase{plain, verbatim}) }

// verbatim stands for the fills of a text in which ${ means nothing.
const verbatim = "\x1e" + separator + "\x1e"

func (g *Game) word(p phrase) string {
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

func (g *Game) fill(p phrase) string {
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
