package inspector

import "github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"

// Texts returns the words on the screen, and where they stand.
func (in *Inspector) Texts() []ui.Text {
	return append(append([]ui.Text(nil), in.ui.Texts...), in.world.canvas.Texts...)
}

// HistoryBytes returns what the moments for scrubbing take, and how many there are.
func (in *Inspector) HistoryBytes() (bytes, moments int) {
	for _, m := range in.history.moments {
		bytes += m.state.Bytes()
	}
	return bytes, len(in.history.moments)
}
