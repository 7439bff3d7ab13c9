package flow

// Expr is a field as a script would spell it. What it means follows the type of what it fills:
// for text or a name it is literal, with ${expression} filled in; otherwise it is a literal, such as
// "3", "2s" or "[0, 4]", or an expression. The empty Expr is a field that was left out.
type Expr string

// Step is one verb with its fields. The types that embed Meta are the steps.
type Step interface {
	// Common returns what every step has.
	Common() Meta
}

// Steps run from left to right, and fail at the first failure.
type Steps []Step

// Meta is what any step may have.
type Meta struct {
	ID       string `script:",beside"`            // keeps the step's place in saves, whatever else is edited
	Disabled bool   `script:"enabled,not,beside"` // as if the step were not there
	As       string `script:",beside"`            // a name for the result
	When     []Expr `script:",beside"`            // must all hold, else the step fails
	Weight   Expr   `script:",beside"`            // in a Random, its share of the chances; 1 if left out
	Source   *Source
}

// Common returns m.
func (m Meta) Common() Meta { return m }

// Assign gives a value to a variable, an input, a role or a field.
type Assign struct {
	Name  string `script:",key"`
	Value Expr   `script:",whole,required"`
}

// Sequence runs its steps from left to right, and fails at the first failure.
type Sequence struct {
	Meta
	Steps Steps `script:",whole"`
}

// Selector runs its steps from left to right, and succeeds at the first success.
type Selector struct {
	Meta
	Steps Steps `script:",whole"`
}

// If runs Then or Else. With no Else, a false condition succeeds.
type If struct {
	Meta
	Cond Expr  `script:",whole,required"`
	Then Steps `script:",either"`
	Else Steps `script:",either"`
}

// While runs Do for as long as Cond holds. A failing body fails the loop.
type While struct {
	Meta
	Cond Expr  `script:",whole,required"`
	Do   Steps `script:",required"`
}

// Repeat runs Do a number of times. As names the round, counted from 0.
type Repeat struct {
	Meta
	Times Expr  `script:",whole,required"`
	Do    Steps `script:",required"`
}

// Each runs Do once for each item of the list In, or else for each entity that has the tag and is inside the volume,
// oldest first. As names the item or the entity.
type Each struct {
	Meta
	Tagged Expr  `script:",short,either"`
	Inside Expr  `script:",either"`
	In     Expr  `script:",either"`
	Do     Steps `script:",beside,required"`
}

// Parallel runs its steps side by side. All must succeed; the first failure cancels the rest.
type Parallel struct {
	Meta
	Steps Steps `script:",whole"`
}

// Race runs its steps side by side. The first to end decides, and cancels the rest.
type Race struct {
	Meta
	Steps Steps `script:",whole"`
}

// Timeout cancels Do and fails when the time is up.
type Timeout struct {
	Meta
	After Expr  `script:",whole,required"`
	Do    Steps `script:",required"`
}

// Try runs Do, and then Finally, however Do ends. Finally cannot wait. A script writes it as do and finally.
type Try struct {
	Meta
	Do      Steps `script:",whole"`
	Finally Steps
}

// LockInput holds the input lock around its steps.
type LockInput struct {
	Meta
	Steps Steps `script:",whole"`
}

// Random runs one of its steps, picked by the run's seeded stream. It picks among those whose When holds, in proportion
// to their Weight, and fails if there is none.
type Random struct {
	Meta
	Steps Steps `script:",whole"`
}

// Invert runs its steps, and gives the opposite result.
type Invert struct {
	Meta
	Steps Steps `script:",whole"`
}

// Succeed runs its steps, if it has any, and succeeds whatever their result.
type Succeed struct {
	Meta
	Steps Steps `script:",whole,bare"`
}

// Fail fails, on purpose.
type Fail struct {
	Meta
	Why Expr `script:",whole"`
}
