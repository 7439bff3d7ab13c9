package inspector

import "github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"

// Clipboard returns what copying writes to.
func (in *Inspector) Clipboard() *ui.Clipboard { return &in.ui.Clipboard }

// HasPicked reports whether a part of the picture is selected.
func (in *Inspector) HasPicked() bool { return in.scripts.picked != nil }
