package cinematics

import (
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/flow"
)

// Line is a say, or an ask with its choices. It stands until the player answers.
type Line struct {
	ID        uint64 // differs from one line to the next, also when the words are the same
	Who, Text string
	Choices   []string // the options that can be picked, which answers count; none for a say
	Options   []Option // those, and the ones that are unavailable, in the order written
	Speaker   Speaker
	Details
	// Timeout is how long the player has for a timed choice, or 0. Left is how much of that remains.
	Timeout, Left time.Duration
	// Previous is the question of options that have no words of their own, as in Yarn: the line with the tag lastline
	// that led to them with no wait in between, with the values that it had then. It has no ID or times.
	Previous Subtitle
}

// Option is one option of an ask.
type Option struct {
	Text   string
	Choice int  // the answer that picks it, or -1 if it is unavailable
	Hidden bool // it is unavailable, and is not meant to be shown, even greyed out
	Details
}

// Subtitle is a line that shows for a while and waits for nobody: a sequence's subtitle, or a bark.
type Subtitle struct {
	Who, Text     string
	Elapsed, Left time.Duration
	ID            uint64 // as for a Sound
	Bark          bool   // it comes from a say with for, and belongs near its speaker
	Speaker       Speaker
	Details
}

// Speaker tells who says a line, in the same way in every language.
type Speaker struct {
	Name   string        // the line's Who before translation
	Entity flow.EntityID // 0 if the speaker is no entity
}

// Details are what a line, an option or a subtitle has besides its words. Do not change their slices or their map.
type Details struct {
	StableID string   // the script's id for it, which outlasts edits; "" if it has none
	Tags     []string // such as "mood:angry"
	Voice    string   // the clip to play; by default, the StableID
	Markup   []Markup // of its Text, in the order in which the tags open
	// Headers are those of the Yarn node that has it, such as "title" and "tags". A line of YAML's has none.
	Headers map[string]string
}

// Tag returns what follows the colon in the tag of that name: "angry" for "mood", given the tag "mood:angry".
func (d Details) Tag(name string) (value string, ok bool) {
	for _, tag := range d.Tags {
		before, after, _ := strings.Cut(tag, ":")
		if before == name {
			return after, true
		}
	}
	return "", false
}

// Markup is a tag such as [wave size=2], and the part of a text that it covers.
type Markup struct {
	Name       string
	Start, End int        // it covers Text[Start:End]; they are equal for a tag that stands alone, such as [pause=500/]
	Properties []flow.Arg // each an int, a float, a bool or a text; [wave=2] has one that is named wave
}

// Property returns the value of a property, or the unset value.
func (m Markup) Property(name string) flow.Value {
	for _, p := range m.Properties {
		if p.Name == name {
			return p.Value
		}
	}
	return flow.Value{}
}
