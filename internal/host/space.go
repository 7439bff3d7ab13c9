package host

import "github.com/stagecraft/stagecraft/physics"

// Space returns the game's physics, or nil.
func (h *Host) Space() physics.Space { return h.space }
