package save

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/internal/core"
)

// Recognise refuses an image that has several names of variables, scripts and entities, and none of the program's.
func (image *Image) Recognise(p *core.Program) error {
	var strange []string
	for _, v := range image.Globals {
		// Those with a colon are the director's own, which every game has.
		if !strings.Contains(v.Name, ":") {
			if strange = append(strange, v.Name); p.Globals.Find(v.Name) != nil {
				return nil
			}
		}
	}
	for _, script := range image.Scripts {
		if strange = append(strange, script.Name); p.Scripts.Find(script.Name) != nil {
			return nil
		}
	}
	for _, t := range image.Templates {
		if t.Key != "" {
			if strange = append(strange, t.Key); p.Keyed(t.Key) != nil {
				return nil
			}
		}
	}
	const several = 3
	if len(strange) < several {
		return nil
	}
	return fmt.Errorf("%w: this project has none of its names, such as %q", ErrForeign, strange[:several])
}
