package flow

import "strconv"

// Scenario is a headless test. Its steps are those below, and any step that does not wait.
type Scenario struct {
	Name   string `script:",key"`
	Steps  Steps  `script:",whole"`
	Source *Source
}

// Section returns "scenarios".
func (Scenario) Section() string { return "scenarios" }

// Tick steps the space and updates the stage: a whole number of ticks, or a duration such as "2s".
type Tick struct {
	Meta
	For Expr `script:",whole,required"`
}

// Expect fails the scenario unless a condition holds.
type Expect struct {
	Meta
	Cond Expr `script:",whole,required"`
}

// ExpectLog fails the scenario unless exactly these lines were logged since the last ExpectLog.
type ExpectLog struct {
	Meta
	Lines []string `script:",whole"`
}

// ExpectLine fails the scenario unless a say or an ask is up that has what is given here. An empty text or a nil list
// is not compared, unless a script writes its key.
type ExpectLine struct {
	Meta
	Text        string   `script:",short"`
	Options     []string // those that can be picked
	Who         string
	Unavailable []string // the options that cannot be picked, greyed out or hidden
}

// ExpectDiagnostic fails the scenario unless a diagnostic with this code was reported.
type ExpectDiagnostic struct {
	Meta
	Code Code `script:",whole,required"`
}

// Interact makes an entity use the nearest interactable.
type Interact struct {
	Meta
	Entity Expr `script:",whole,required"`
}

// Press presses and releases a named input.
type Press struct {
	Meta
	Name string `script:",whole,required"`
}

// Answer picks an option of an ask, or dismisses a say.
type Answer struct {
	Meta
	Option int `script:"-"` // counted from 1, among those that can be picked
	// Text picks the first option with that text. A script writes either one, and a number in quotes is a text.
	Text string `script:",whole,required"`
}

// Number returns the number of the option, if the answer goes by one.
func (a Answer) Number() (number int, ok bool) {
	if a.Text == "" {
		return a.Option, true
	}
	src := a.Source.At("answer")
	number, err := strconv.Atoi(a.Text)
	return number, err == nil && src != nil && !src.Quoted
}

// Advance dismisses lines, a tick apart, until a choice is up or none is left.
type Advance Skip

// Language sets the language in which text is shown.
type Language struct {
	Meta
	Name string `script:",whole,required"`
}

// Skip skips the cutscene that plays.
type Skip struct {
	Meta
	On bool `script:",whole,required"`
}

// Complete completes the oldest call of an action that the scenario has not yet completed.
type Complete struct {
	Meta
	Action string `script:",whole,required"`
}

// Chance fixes the next random draw that no earlier Chance has fixed. Its share is from 0 up to but not including 1.
type Chance struct {
	Meta
	Share Expr `script:",whole,required"`
}

// Replay switches replay playback on or off.
type Replay Skip

// Pause pauses the game, or lets it go on.
type Pause Skip

// SaveAndRestore saves, and restores into a fresh world.
type SaveAndRestore Skip
