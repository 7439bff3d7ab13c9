package journal

import "github.com/stagecraft/stagecraft/internal/core"

// Reached reports whether a journal has seen a script come to a place.
func Reached(place *core.Place) bool { return place.Marks&reached != 0 }
