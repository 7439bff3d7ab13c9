package inspector

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// previewView is the playhead of the sequence that is open in the editor.
type previewView struct {
	seconds float64
}

// playhead returns the time at which the editor adds and changes keys, in seconds.
func (in *Inspector) playhead() float64 { return in.preview.seconds }

// scrubTo moves the playhead.
func (in *Inspector) scrubTo(seconds float64) { in.preview.seconds = max(seconds, 0) }

// previewBar draws the controls of the preview, in a bar above the timeline.
func (in *Inspector) previewBar(bar ui.Rect) {
	u := &in.ui
	u.Rect(bar, ui.Panel)
	u.Label(bar.Inset(margin, 0), u.Join(u.Decimal(in.playhead(), 'f', 2), "s"), ui.Amber)
}

// actorOf returns who plays a role of the open sequence, or else the entity of that name, or 0.
func (in *Inspector) actorOf(name string) flow.EntityID { return in.engine.Named(name) }
