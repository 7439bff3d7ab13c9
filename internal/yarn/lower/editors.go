package lower

import (
	"slices"
)

// Verbs returns the names of the verbs that Yarn has as commands.
func Verbs() []string { return slices.Clone(verbNames) }
