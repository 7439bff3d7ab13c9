package editor

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// Time is a time or a duration of a sequence.
type Time struct {
	Written flow.Expr // such as "2s" or "reveal + 0.5s"
	// Seconds is what that comes to. For a tick that is written to the millisecond, as 0.016s is, it is the tick's own time.
	Seconds float64

	exact float64 // what Written comes to
}

// sameTime is the difference in seconds below which two times count as one.
const sameTime = 1e-7

func (s *Sequence) time(written flow.Expr) Time {
	t := Time{Written: flow.Expr(strings.TrimSpace(string(written)))}
	t.exact = s.evaluate(t.Written, s.markers)
	t.Seconds = t.exact
	if tick := s.NearestTick(t.exact); math.Abs(s.rounded(tick)-t.exact) < sameTime {
		t.Seconds = tick
	}
	return t
}

// evaluate works out a time, given the times of the markers. One that has a mistake comes to 0.
func (s *Sequence) evaluate(text flow.Expr, markers map[string]flow.Value) float64 {
	if text == "" {
		return 0
	}
	if plain, err := time.ParseDuration(string(text)); err == nil {
		return max(plain.Seconds(), 0)
	}
	seconds, _ := s.linked.SequenceTime(text, markers) // the project's problems have the mistake
	return seconds
}

// Duration returns the seconds that a user means by a text such as "1.5s" or "2".
func (s *Sequence) Duration(text string) (float64, error) {
	if t := s.time(flow.Expr(text)); t.Seconds > 0 && t.Seconds < longestTyped {
		return t.Seconds, nil
	}
	return 0, errors.New("type a duration, such as 1.5s")
}

// longestTyped is a day, in seconds.
const longestTyped = 24 * 60 * 60

// Tick returns how many seconds a tick of the game takes.
func (s *Sequence) Tick() float64 { return 1 / float64(s.linked.Program.Settings.TickRate) }

// NearestTick returns the time of the tick that is nearest to a time.
func (s *Sequence) NearestTick(seconds float64) float64 {
	rate := float64(s.linked.Program.Settings.TickRate)
	return math.Round(seconds*rate) / rate
}

// rounded returns a time to the millisecond. That of a tick is rounded down, or else it would fall in the next.
func (s *Sequence) rounded(seconds float64) float64 {
	if math.Abs(s.NearestTick(seconds)-seconds) < sameTime {
		return math.Floor((seconds+sameTime)*1000) / 1000
	}
	return exact.Round(seconds, 3)
}

// Spell returns a time as it is written in a file, such as 1.25s.
func (s *Sequence) Spell(seconds float64) string { return inUnit(s.rounded(max(seconds, 0)), "s") }

// inUnit spells a duration in the unit of another: in milliseconds if that is, and otherwise in seconds.
func inUnit(seconds float64, like string) string {
	if _, err := strconv.ParseFloat(strings.TrimSuffix(like, "ms"), 64); err == nil && strings.HasSuffix(like, "ms") {
		return strconv.FormatFloat(exact.Round(seconds*1000, 3), 'f', -1, 64) + "ms"
	}
	return strconv.FormatFloat(exact.Round(seconds, 6), 'f', -1, 64) + "s"
}

var (
	plainTime = regexp.MustCompile(`^[\d. ]+([num]?s|m|h)?([\d. ]+([num]?s|m|h))*$`)
	// offsetTime matches a sum that ends in a duration, such as "reveal - 0.5s".
	offsetTime = regexp.MustCompile(`^(.*[\pL\pN_)])\s*([+-])\s*([\d.]+([num]?s|m|h)?)$`)
)

// respell returns how to write a time that now comes to `from`, so that it comes to another. One that is relative to a
// marker stays so, and only its offset changes.
func (s *Sequence) respell(written flow.Expr, from, to float64) string {
	text := string(written)
	to = s.rounded(max(to, 0))
	switch {
	case math.Abs(to-from) < sameTime && text != "":
		return text
	case text == "" || plainTime.MatchString(text):
		return inUnit(to, text)
	case strings.ContainsAny(text, "?<>=") && !strings.HasPrefix(text, "("):
		text = "(" + text + ")" // a sum binds more tightly than a condition
	}
	base, offset, unit := text, to-from, ""
	if parts := offsetTime.FindStringSubmatch(text); parts != nil {
		base, unit = parts[1], parts[3]
		if old := s.evaluate(flow.Expr(unit), nil); parts[2] == "+" {
			offset += old
		} else {
			offset -= old
		}
	}
	switch {
	case math.Abs(offset) < sameTime:
		return base
	case offset < 0:
		return base + " - " + inUnit(-offset, unit)
	}
	return base + " + " + inUnit(offset, unit)
}

// Moved returns how a time is written once it has been moved to another.
func (s *Sequence) Moved(t Time, to float64) string {
	if math.Abs(to-t.Seconds) < sameTime && t.Written != "" {
		return string(t.Written)
	}
	return s.respell(t.Written, t.exact, to)
}

// An operation is one change to a document.
type operation = func(*edit.Document) error

// setTime returns the operation that moves the time at a path.
func (s *Sequence) setTime(at edit.Path, t Time, to float64) operation {
	return setText(at, t.Written, s.Moved(t, to))
}

func setText(at edit.Path, old flow.Expr, text string) operation {
	return func(d *edit.Document) error {
		if text == string(old) {
			return nil
		}
		return d.Set(at, edit.Expr(text))
	}
}

// lengthen makes a sequence whose length is written last at least until a time.
func (s *Sequence) lengthen(d *edit.Document, until float64) error {
	if s.Length.Written == "" || until < s.Length.Seconds+sameTime {
		return nil
	}
	return s.SetLength(d, until)
}

// SetLength writes how long the sequence lasts.
func (s *Sequence) SetLength(d *edit.Document, seconds float64) error {
	return s.setTime(s.Path.KeyAt("length", 0), s.Length, max(seconds, s.Tick()))(d)
}

// atOnce runs operations whose paths are all as the file is now, and which are in the order of the text. Thousands take
// the time of one, unless some touch the same text.
func atOnce(d *edit.Document, operations []operation) error {
	if d.Together(func() error { return InOrder(operations...)(d) }) == nil {
		return nil
	}
	for i := len(operations) - 1; i >= 0; i-- {
		if err := operations[i](d); err != nil {
			return err
		}
	}
	return nil
}
