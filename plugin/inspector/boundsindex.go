package inspector

import (
	"iter"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// boundsIndex finds the parts of a large diagram that are in view. Parts that are written together mostly stand
// together, so it keeps the bounds of each chunk of consecutive parts, and skips the chunks that are out of view.
type boundsIndex struct{ parts, bounds []ui.Rect }

const chunkSize = 64

func (s *boundsIndex) add(r ui.Rect) {
	if len(s.parts)%chunkSize == 0 {
		s.bounds = append(s.bounds, r)
	}
	b := &s.bounds[len(s.bounds)-1]
	*b = ui.Bounds([]flow.Vec{{X: b.X, Y: b.Y}, {X: b.X + b.W, Y: b.Y + b.H}, {X: r.X, Y: r.Y}, {X: r.X + r.W, Y: r.Y + r.H}})
	s.parts = append(s.parts, r)
}

// visible yields the index of each part that a viewport shows in an area, in order.
func (s *boundsIndex) visible(l *viewport, area ui.Rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		for chunk, bounds := range s.bounds {
			if !l.rect(bounds).Meets(area) {
				continue
			}
			for i := chunk * chunkSize; i < min((chunk+1)*chunkSize, len(s.parts)); i++ {
				if l.rect(s.parts[i]).Meets(area) && !yield(i) {
					return
				}
			}
		}
	}
}
