package view

import (
	"time"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// A typewriter makes a text appear in whole characters: no letter without its marks, and no half of a flag.
type typewriter struct {
	characters []character
	shown      int           // how many of them have appeared
	unspent    time.Duration // time that has passed, and that no character has used yet
	segments   segmenter.Segmenter
}

// character is what a reader takes for one letter, which may be several runes.
type character struct {
	runes int           // in the text, up to and including it
	pause time.Duration // before it appears
}

// load takes a text, and keeps the count of characters that have appeared.
func (w *typewriter) load(s string, markup []cinematics.Markup) {
	w.characters = w.characters[:0]
	w.segments.Init([]rune(s))
	bytes, runes := 0, 0
	for next := w.segments.GraphemeIterator(); next.Next(); {
		start := bytes
		for range next.Grapheme().Text {
			_, size := utf8.DecodeRuneInString(s[bytes:])
			bytes, runes = bytes+size, runes+1
		}
		w.characters = append(w.characters, character{runes, pauseWithin(markup, start, bytes)})
	}
	w.shown = min(w.shown, len(w.characters))
}

// pauseWithin adds up the pauses that stand between two offsets. A whole number is milliseconds, and one with a point
// is seconds, as in Yarn Spinner. A pause that gives no time lasts a second.
func pauseWithin(markup []cinematics.Markup, start, end int) (sum time.Duration) {
	const longest = time.Minute
	for _, m := range markup {
		if m.Name != "pause" || m.Start < start || m.Start >= end {
			continue
		}
		seconds := 1.0
		switch value := m.Property("pause"); value.Type() {
		case flow.TypeInt:
			seconds = float64(value.Int()) / 1000
		case flow.TypeFloat:
			seconds = value.Float()
		case flow.TypeText:
			if written, err := time.ParseDuration(value.Text()); err == nil {
				seconds = written.Seconds()
			}
		}
		sum += time.Duration(min(max(seconds, 0), longest.Seconds()) * float64(time.Second))
	}
	return sum
}

// advance lets some time pass, at so many characters a second.
func (w *typewriter) advance(elapsed time.Duration, speed float64) {
	each := time.Duration(min(1/speed, time.Hour.Seconds()) * float64(time.Second))
	w.unspent += elapsed
	for !w.done() && w.unspent >= each+w.characters[w.shown].pause {
		w.unspent -= each + w.characters[w.shown].pause
		w.shown++
	}
}

func (w *typewriter) finish() { w.shown = len(w.characters) }

func (w *typewriter) done() bool { return w.shown == len(w.characters) }

// runes returns how many runes of the text have appeared.
func (w *typewriter) runes() int {
	if w.shown == 0 {
		return 0
	}
	return w.characters[w.shown-1].runes
}
