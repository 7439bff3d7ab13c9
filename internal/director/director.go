// Package director holds the old names of two types of package sequence.
package director

import "github.com/stagecraft/stagecraft/internal/sequence"

type (
	// Game is sequence.Game.
	Game = sequence.Game
	// TrackKind is sequence.TrackKind.
	TrackKind = sequence.TrackKind
)
