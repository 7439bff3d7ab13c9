package stage

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// SetDetail sets the levels of detail of ambient sequences, by their distance from the viewpoint. With none, which
// is the default, all play in full. Only the game's properties and kinds of track, and what Frame shows, are thinned
// out: script state is the same at every level.
func (s *Base) SetDetail(bands ...cinematics.Band) {
	s.parts.Game.Sequencer.Bands = slices.SortedFunc(slices.Values(bands), func(a, b cinematics.Band) int { return cmp.Compare(a.From, b.From) })
	if seq := s.sequencer(); seq != nil {
		seq.ChangeDetail()
	}
}

// SetViewpoint tells where the camera looks, for the levels of detail.
func (s *Base) SetViewpoint(at flow.Vec) { s.parts.Game.Sequencer.Viewpoint = at }
