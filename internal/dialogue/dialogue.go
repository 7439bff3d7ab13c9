// Package dialogue runs the verbs say and ask, and compiles the words of subtitles.
//
// A line is a thread that stands at a say or an ask and holds the input lock. One line is up at a time (floor.go), and
// the game answers it with the input [OpAnswer]. A bark is a say with a duration, which takes no turn and no answer.
//
// A thread keeps only the values of its line's ${...}. Package locale puts the words around them when the line is
// shown, so the state is the same in every language.
package dialogue

import (
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Dialogue holds the lines of one program. All that it keeps beyond the engine's state is a cache.
type Dialogue struct {
	translator *locale.Translator
	lines      map[int32]*line // says, asks and barks, by the index of their step
	words      []*Words        // of those, of options and of subtitles, in the order compiled
	byID       map[string]*Words
	lastLines  map[int64]*Words // of the says with the tag lastline, by their keys

	speaking core.Topic // threads listen to it from when their line begins until its answer wakes them
	barking  core.Topic // threads listen to it while their bark shows
	floor    floor

	barkers      []*core.Thread // memory that Barks uses again
	lowerCased   map[string]string
	shownOptions []cinematics.Option
}

// New makes the dialogue of a program, and adds say and ask to a table of verbs.
func New(p *core.Program, table tree.Verbs, translator *locale.Translator) *Dialogue {
	d := &Dialogue{
		translator: translator, lines: map[int32]*line{}, byID: map[string]*Words{}, lastLines: map[int64]*Words{},
		speaking: p.NewTopic(), barking: p.NewTopic(),
	}
	p.Commands[OpAnswer] = d.answer
	verbs.Bind(table, d.say)
	verbs.Bind(table, d.ask)
	return d
}

// Uses lists the speakers and texts of all lines, options and subtitles, for translators.
func (d *Dialogue) Uses() []locale.Use {
	uses := make([]locale.Use, 0, 2*len(d.words))
	for _, w := range d.words {
		use := locale.Use{Text: w.text.Text, Kind: w.kind, Pos: w.pos, KeyPos: w.keyPos, Script: w.script, Who: w.who.Written, LineInfo: w.info}
		uses = append(uses, use, locale.Use{Text: w.who.Text, Kind: locale.Speaker, Pos: w.pos})
	}
	return uses
}

// isSet reports whether a thread has a value in a variable, which may be nil.
func isSet(e *core.Engine, t *core.Thread, v *core.Variable) bool {
	return v != nil && e.Slot(t, v).Type() != flow.TypeNone
}

// timeLeft returns how long a thread's timer has to run.
func timeLeft(e *core.Engine, t *core.Thread) time.Duration {
	return asDuration(float64(max(t.Due-e.Now(t), 0)) / core.SubTicks / float64(e.Program.Settings.TickRate))
}

// asDuration returns seconds as a Duration, which holds a hundred years with room to spare.
func asDuration(seconds float64) time.Duration {
	const century = 100 * 365 * 24 * 3600
	return time.Duration(min(seconds, century)*float64(time.Second) + 0.5)
}
