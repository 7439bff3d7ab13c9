package yarn

// The limits of one file. docs/limits.md lists them.
const (
	maxLines      = 1_000_000
	maxLineLength = 100_000 // bytes
	maxNesting    = 100     // blocks inside each other; also brackets and signs within an expression
	maxOperands   = 1000    // of one expression
	maxHeaders    = 1000    // of one node
	maxProblems   = 1000
)
