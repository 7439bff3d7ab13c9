package dialogue

import (
	"cmp"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
)

// compileSpeaker returns the variable that holds the speaker's entity, or nil if that must be found by its name.
func compileSpeaker(s *expr.Scope, spec WordsSpec, keep Keep) *core.Variable {
	who := string(spec.Who)
	if !strings.HasPrefix(who, "${") {
		// A speaker called Elder is the script's role or variable elder.
		for _, name := range [...]string{who, strings.ToLower(who)} {
			if v := s.Bound(name); v != nil && v.Type == flow.TypeEntity {
				return v
			}
		}
		return nil
	}
	pieces := expr.Split(who)
	if len(pieces) != 2 || pieces[1].Literal != "" || pieces[1].Start != 0 {
		return nil
	}
	reported := s.Diagnostics // the text itself has reported any mistake
	x := s.Expression(flow.Expr(pieces[0].Fill), nil)
	s.Diagnostics = reported
	if x.Type != flow.TypeEntity {
		return nil
	}
	return keep("speaker", flow.TypeEntity, x.Value())
}

// findSpeaker returns who says the words. Without a variable that tells, it is the entity with the speaker's name, or
// the script's own entity if its prefab has that name or the words are a bark.
func (d *Dialogue) findSpeaker(e *core.Engine, t *core.Thread, w *Words, kept values) cinematics.Speaker {
	run := e.RunOf(t)
	speaker := cinematics.Speaker{Name: d.translator.Untranslated(w.who.Text, kept.who).Text, Entity: kept.speaker}
	if w.speaker == nil && speaker.Name != "" {
		speaker.Entity = cmp.Or(e.NamedIn(run.Level, speaker.Name), e.NamedIn(run.Level, d.lowerCase(speaker.Name)))
	}
	if self := e.Entity(run.Self); speaker.Entity == 0 && self != nil {
		spec := &e.TemplateOf(self).Spec
		named := speaker.Name != "" && (strings.EqualFold(spec.Prefab, speaker.Name) || strings.EqualFold(spec.Name, speaker.Name))
		if named || w.kind == locale.Bark {
			speaker.Entity = self.ID
		}
	}
	if e.Entity(speaker.Entity) == nil {
		speaker.Entity = 0
	}
	return speaker
}

// lowerCase remembers its results, so that a line that stays on screen costs no allocation.
func (d *Dialogue) lowerCase(name string) string {
	const most = 1024
	lower, known := d.lowerCased[name]
	if !known {
		if d.lowerCased == nil || len(d.lowerCased) >= most {
			d.lowerCased = map[string]string{}
		}
		lower = strings.ToLower(name)
		d.lowerCased[name] = lower
	}
	return lower
}
