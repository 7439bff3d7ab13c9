package save

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/core"
)

// CheckGame refuses the image of another game. If the image names no game, it is taken for another's when it has several
// names of variables, scripts and entities, and the program has none of them.
func (image *Image) CheckGame(game string, p *core.Program) error {
	switch image.Game {
	case "":
	case game:
		return nil
	default:
		return fmt.Errorf("%w: it is a save of %q", ErrForeign, image.Game)
	}
	var strange []string
	for _, v := range image.Globals {
		if strings.Contains(v.Name, ":") {
			continue // it is one of the engine's own, which every game has
		}
		if p.Globals.Find(v.Name) != nil {
			return nil
		}
		strange = append(strange, v.Name)
	}
	for _, script := range image.Scripts {
		if p.Scripts.Find(script.Name) != nil {
			return nil
		}
		strange = append(strange, script.Name)
	}
	if slices.ContainsFunc(image.AllScripts, func(script ScriptName) bool { return p.Scripts.Find(script.Name) != nil }) {
		return nil
	}
	for _, t := range image.Templates {
		if t.Key == "" {
			continue
		}
		if p.Keyed(t.Key) != nil {
			return nil
		}
		strange = append(strange, t.Key)
	}
	const several = 3
	if len(strange) < several {
		return nil
	}
	return fmt.Errorf("%w: this project has none of its names, such as %q", ErrForeign, strange[:several])
}
