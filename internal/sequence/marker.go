package sequence

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// declareMarkers works out the times that a sequence has named. One may be given in terms of those before it.
func (seq *sequence) declareMarkers(env *expr.Env, specs []cinematics.TimeMarker) {
	if len(specs) == 0 {
		return
	}
	scope := env.Scope(seq.script.Place)
	seq.markers = map[string]flow.Value{}
	for _, spec := range specs {
		pos := spec.Source.Head()
		if _, taken := seq.markers[spec.Name]; taken {
			scope.Errorf(flow.CodeDuplicateName, pos, "%s already has a marker called %s", seq.script.Name, spec.Name)
		} else if env.CheckIdentifier("a marker", spec.Name, pos) {
			seq.markers[spec.Name] = flow.Seconds(seq.seconds(scope, spec.At, spec.Source))
		}
	}
}

// seconds compiles a constant duration, in which the sequence's markers may be used. One that is left out is 0.
func (seq *sequence) seconds(scope expr.Scope, text flow.Expr, src *flow.Source) float64 {
	scope.Markers, scope.MarkersOf = seq.markers, seq.script.Name
	return Seconds(scope, text, src)
}

// Seconds compiles a time of a sequence, with the markers that the scope has.
func Seconds(scope expr.Scope, text flow.Expr, src *flow.Source) float64 {
	if text == "" {
		return 0
	}
	plain := inSeconds(text)
	seconds := scope.Literal(plain, flow.TypeDuration, src).Float()
	const roundingSeconds = 1e-9
	if seconds < -roundingSeconds && (scope.Markers != nil || plain != text) {
		scope.Errorf(flow.CodeBadValue, src.Start(), "%s comes to %s, which is before the start", text, flow.Seconds(seconds))
	}
	return seconds
}

// quotedOrDuration matches a quoted text, or a duration with its units, such as 0.5s or 1m30s.
var quotedOrDuration = regexp.MustCompile(`'[^']*'|"[^"]*"|(\B\.\d+|\b\d+(\.\d+)?)([num]?s|m|h)([\d.]+([num]?s|m|h))*\b`)

// inSeconds lets a time be a sum such as "reveal + 500ms". Expressions have no units, so it writes each duration within
// one as its number of seconds. A text that is one duration stays as it is.
func inSeconds(text flow.Expr) flow.Expr {
	if _, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", "")); err == nil {
		return text
	}
	return flow.Expr(quotedOrDuration.ReplaceAllStringFunc(string(text), func(match string) string {
		if d, err := time.ParseDuration(match); err == nil {
			return strconv.FormatFloat(d.Seconds(), 'f', -1, 64)
		}
		return match
	}))
}

// Marker is a time that a sequence has named.
type Marker struct {
	Name string
	At   time.Duration
}

// Markers returns the markers of a sequence, earliest first.
func (s *Sequencer) Markers(script *core.Script) []Marker {
	seq := s.sequences[script.Index]
	var markers []Marker
	for name, at := range seq.markers {
		markers = append(markers, Marker{name, s.duration(seq.time(s.engine.Program, at.Float()))})
	}
	slices.SortFunc(markers, func(a, b Marker) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Name, b.Name)) })
	return markers
}

// Extent returns how many seconds a sequence lasts, and whether it loops. It needs no engine.
func (s *Sequencer) Extent(p *core.Program, script *core.Script) (seconds float64, loops bool) {
	seq := s.sequences[script.Index]
	return float64(seq.length) / core.SubTicks / float64(p.Settings.TickRate), seq.loop != cinematics.LoopNone
}
