package inspector

import "github.com/stagecraft/stagecraft/flow"

// Refused returns the errors that keep the game from running the scripts as they are in Options.Folder, or nil.
// The game then runs the last version that had none.
func (in *Inspector) Refused() flow.Diagnostics { return in.textProblems() }
