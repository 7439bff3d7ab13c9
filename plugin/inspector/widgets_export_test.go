package inspector

import "github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"

// Widgets returns the inspector's widgets.
func (in *Inspector) Widgets() *ui.UI { return &in.ui }
