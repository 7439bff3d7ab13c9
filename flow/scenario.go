package flow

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

// ExpectLine fails the scenario unless a say or an ask is up with this text and, if any are given, just these options.
type ExpectLine struct {
	Meta
	Text    string `script:",short,required"`
	Options []string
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

// Answer picks an option of an ask, counted from 1, or dismisses a say.
type Answer struct {
	Meta
	Option int `script:",whole,required,positive"`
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

// Replay switches replay playback on or off.
type Replay Skip

// Pause pauses the game, or lets it go on.
type Pause Skip

// SaveAndRestore saves, and restores into a fresh world.
type SaveAndRestore Skip
