package flow

// Say shows a line, and waits for the player. It locks input. A line that comes out empty is passed over.
type Say struct {
	Meta
	Who  Expr
	Text Expr `script:",short,required"`
	// For makes it a bark, which shows near its speaker for that long while the step waits. A bark neither locks
	// input nor takes an answer.
	For Expr
	LineInfo
}

// Ask shows options, and runs the one that the player picks. It locks input.
type Ask struct {
	Meta
	Who     Expr
	Text    Expr
	Options []Option `script:",required"`
	Timeout Expr     // how long the player has, from when the line comes up
	Default string   // the id of the option that is picked when the time is up; without one, the step fails
	// Optional makes the step succeed, and not fail, if no option can be picked, as Yarn's options do.
	Optional bool `script:"-"`
	LineInfo
}

// Option is one answer to an Ask. It is offered only if When holds.
type Option struct {
	Text      Expr `script:",short,required"`
	When      []Expr
	Do        Steps
	Source    *Source
	Available []Expr // unless these hold, it is shown greyed out and cannot be picked
	Once      bool   // it is not offered again once it has been picked
	// Listed makes an option that is not offered reach the game all the same, as unavailable and hidden, as in Yarn.
	Listed bool `script:"-"`
	LineInfo
}

// LastLineTag marks a line that has options straight after it, and so is their question. Yarn gives it by itself. The
// view keeps such a line on screen with the options, and a skip stops at it.
const LastLineTag = "lastline"

// LineInfo is what a say, an ask, an option or a subtitle may have besides its words.
type LineInfo struct {
	// LineID is a stable id, for translations, recordings and the game. Lines may share one only if their text is
	// the same. A say or an ask without one goes by its Meta's ID.
	LineID string   `script:"id"`
	Tags   []string // free tags, such as "mood:angry"
	Voice  string   // a clip; by default, the one that is named as the id
	Note   string   // for translators
	// AnyMarkup makes every tag in brackets markup, as in Yarn. Otherwise only the known ones are.
	AnyMarkup bool `script:"-"`
	// Headers are those of the Yarn node that has the line.
	Headers map[string]string `script:"-"`
}
