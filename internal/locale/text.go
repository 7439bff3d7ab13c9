package locale

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/markup"
)

// Text is a text that the player reads, as a script has it.
type Text struct {
	Written string // with its markup and its ${...}
	Context string // tells it from equal texts in a catalog
	Dialect markup.Dialect
	// Verbatim is set if ${ means nothing in it, as in a prompt.
	Verbatim bool
}

// isPlain reports whether the text is shown just as it is written.
func (t Text) isPlain() bool { return markup.IsPlain(t.Written) && !strings.Contains(t.Written, "${") }

// MarkupError returns the first mistake in the text's markup, or nil.
func (t Text) MarkupError() error {
	if markup.IsPlain(t.Written) {
		return nil
	}
	return t.parse(t.Written).err
}

// wording is a text or a translation of it, parsed.
type wording struct {
	template *markup.Template
	gaps     []string // the expression in each ${...}
	fills    []int    // for each gap, which fill of the source goes there
	err      error
}

// parse reads the text itself, or a translation of it.
func (t Text) parse(words string) wording {
	var w wording
	parts := []string{words}
	if !t.Verbatim {
		parts = nil
		for _, piece := range expr.Split(words) {
			parts = append(parts, piece.Literal)
			if piece.Unclosed {
				return wording{err: errors.New("a ${ is never closed")}
			}
			if piece.Start != 0 {
				w.fills = append(w.fills, len(w.gaps))
				w.gaps = append(w.gaps, strings.TrimSpace(piece.Fill))
			}
		}
	}
	w.template, w.err = markup.Parse(parts, t.Dialect)
	return w
}

func (w wording) render(fills []markup.Value, lang language.Tag) markup.Text {
	values := make([]markup.Value, len(w.fills))
	for gap, fill := range w.fills {
		if fill < len(fills) {
			values[gap] = fills[fill]
		}
	}
	return w.template.Render(values, lang)
}

// looksLikeMarkup matches what is left in a shown text when a tag is mistyped, or is itself translated.
var looksLikeMarkup = regexp.MustCompile(`\[\s*/|/\s*\]|\[\s*[\pL_]+(\s+[\pL_]+)?\s*=|\[[bius]\]`)

// quotedSigns matches the ${'$'} that stands for a dollar sign just before a value. It is no value that a translation must keep.
var quotedSigns = regexp.MustCompile(`^'\$+'$`)

// parseTranslation reads a translation of the text, whose own wording is source, or says why it is malformed.
func (t Text) parseTranslation(source wording, translation string) (wording, error) {
	w := t.parse(translation)
	if w.err != nil && (source.err == nil || w.template == nil) {
		return w, w.err
	}
	for i, gap := range w.gaps {
		// An expression that stands twice may have two values, which are used in order.
		w.fills[i] = -1
		for fill, original := range source.gaps {
			if original == gap && (w.fills[i] < 0 || slices.Contains(w.fills[:i], w.fills[i])) {
				w.fills[i] = fill
			}
		}
		if w.fills[i] < 0 {
			return w, fmt.Errorf("it has ${%s}, which its source lacks", gap)
		}
	}
	// Both are shown with stand-ins for their values, to see what the player would.
	standIns := make([]markup.Value, len(source.gaps))
	for i := range standIns {
		standIns[i] = markup.Plain("\x00" + strconv.Itoa(i) + "\x00")
	}
	before, after := source.render(standIns, language.English).Text, w.render(standIns, language.English).Text
	for i, gap := range source.gaps {
		if strings.Contains(before, standIns[i].Key) && !slices.Contains(w.gaps, gap) && !quotedSigns.MatchString(gap) {
			return w, fmt.Errorf("it lacks ${%s}", gap)
		}
	}
	if looksLikeMarkup.MatchString(after) && !looksLikeMarkup.MatchString(before) {
		return w, fmt.Errorf("its %s would be shown; the names of tags are not translated, and each must be closed", looksLikeMarkup.FindString(after))
	}
	return w, nil
}
