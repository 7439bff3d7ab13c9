package dialogue

import (
	"cmp"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/markup"
)

// Words are the speaker and the text of a line, a bark, an option or a subtitle.
type Words struct {
	who, text text
	speaker   *core.Variable // holds the speaker's entity, if who names a variable or is an expression that gives one
	info      flow.LineInfo

	kind        locale.Kind
	script      string
	pos, keyPos flow.Pos // of the text, and of the key under which it stands
}

// text is a speaker's name or a text, compiled.
type text struct {
	locale.Text
	fills *core.Variable // where the values of its ${...} are kept; nil if it has none
}

// kept returns the values of the text's ${...} that a thread has kept.
func (x *text) kept(e *core.Engine, t *core.Thread) string {
	if x.fills == nil {
		return ""
	}
	return e.Slot(t, x.fills).Text()
}

// values are all that words depend on besides the language.
type values struct {
	who, text string        // the values of their ${...}
	speaker   flow.EntityID // 0 unless a variable holds it
}

// kept returns the values that a thread has for the words.
func (w *Words) kept(e *core.Engine, t *core.Thread) values {
	kept := values{who: w.who.kept(e, t), text: w.text.kept(e, t)}
	if w.speaker != nil {
		kept.speaker = e.Slot(t, w.speaker).Entity()
	}
	return kept
}

// WordsSpec is how Words are written.
type WordsSpec struct {
	Kind      locale.Kind
	Who, Text flow.Expr
	Info      flow.LineInfo
	StepID    string // stands in for a LineID that is left out
	Source    *flow.Source
}

// Keep makes a variable, and sees to it that the result of read is put there when a line or a key begins.
type Keep func(name string, typ flow.Type, read func(*core.Engine) flow.Value) *core.Variable

// CompileWords compiles a speaker and a text.
func (d *Dialogue) CompileWords(s *expr.Scope, spec WordsSpec, keep Keep) *Words {
	w := &Words{info: spec.Info, kind: spec.Kind, script: s.Place.Script.Name, pos: cmp.Or(spec.Source.At("text").Start(), s.Place.Pos)}
	w.keyPos = spec.Source.At("text").Head()
	w.info.LineID = cmp.Or(spec.Info.LineID, spec.StepID)
	compile := func(key string, written flow.Expr) text {
		x := text{Text: locale.Text{Written: string(written)}}
		if spec.Info.AnyMarkup {
			x.Dialect = markup.AnyTag
		}
		if read := s.Fills(written, spec.Source.At(key)); read != nil {
			x.fills = keep(key, flow.TypeText, read)
		}
		return x
	}
	w.who, w.text = compile("who", spec.Who), compile("text", spec.Text)
	w.text.Context = locale.ContextOf(w.script, w.who.Written, w.info)
	w.speaker = compileSpeaker(s, spec, keep)
	d.checkID(s, spec, w)
	d.words = append(d.words, w)
	return w
}

// checkID reports an id that another text has, since both would get one recording.
func (d *Dialogue) checkID(s *expr.Scope, spec WordsSpec, w *Words) {
	id := spec.Info.LineID
	first := d.byID[id]
	switch {
	case id == "":
	case first == nil:
		d.byID[id] = w
	case first.text.Written != w.text.Written && !spec.Info.AnyMarkup: // Yarn's compiler checks its own lines
		s.Errorf(flow.CodeDuplicateName, spec.Source.At("id").Start(), "another text has the id %q, at %s", id, first.pos)
	}
}

// showText returns the text as the player reads it, given the values of its ${...}.
func (d *Dialogue) showText(w *Words, fills string) (string, cinematics.Details) {
	shown := d.translator.Render(w.text.Text, fills)
	return shown.Text, cinematics.Details{
		StableID: w.info.LineID, Tags: w.info.Tags, Voice: cmp.Or(w.info.Voice, w.info.LineID), Markup: shown.Markup,
		Headers: w.info.Headers,
	}
}

// Render returns words that belong to no line, such as a quest's, as the player reads them. Fills are the values of
// their ${...}, as the function that was given to Keep has worked them out.
func (d *Dialogue) Render(w *Words, fills string) string {
	shown, _ := d.showText(w, fills)
	return shown
}

// Subtitle returns words as the player reads them, with the values that a thread has kept. The caller adds the ID and the times.
func (d *Dialogue) Subtitle(e *core.Engine, t *core.Thread, w *Words) cinematics.Subtitle {
	return d.subtitleWith(e, t, w, w.kept(e, t))
}

func (d *Dialogue) subtitleWith(e *core.Engine, t *core.Thread, w *Words, kept values) cinematics.Subtitle {
	shown := cinematics.Subtitle{Who: d.translator.Render(w.who.Text, kept.who).Text, Speaker: d.findSpeaker(e, t, w, kept)}
	shown.Text, shown.Details = d.showText(w, kept.text)
	return shown
}

// IsEmpty reports whether words come out as nothing but spaces. It goes by the text as written, so that a script
// takes the same course in every language.
func (d *Dialogue) IsEmpty(e *core.Engine, t *core.Thread, w *Words) bool {
	shown := d.translator.Untranslated(w.text.Text, w.text.kept(e, t))
	return strings.TrimSpace(shown.Text) == "" && len(shown.Markup) == 0
}
