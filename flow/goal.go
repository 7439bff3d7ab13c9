package flow

// Goal is something that the search for soft-locks proves of a game. Exactly one of Reach and Never is set.
// The game itself never reads it.
type Goal struct {
	Name string `script:",key"`
	// Reach must stay reachable whatever the player does, until it has held once.
	Reach Expr `script:",short,either,rival"`
	// Never must be false in every tick.
	Never Expr `script:",either,rival"`
	// Missable makes it enough that Reach is reachable from the start.
	Missable bool
	// Unless ends a route without blame, as a game over does.
	Unless Expr
	Source *Source
}

// Section returns "goals".
func (Goal) Section() string { return "goals" }
