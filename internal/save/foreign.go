package save

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/core"
)

// CheckGame refuses the image of another game. Kept has the names under which this game keeps its own data.
//
// No edit to scripts or maps may make a save foreign, so an image that names no game is refused only if the game's Go
// code differs too. Nothing in such an image has anywhere to go.
func (image *Image) CheckGame(game string, kept []string, p *core.Program) error {
	sharesKept := slices.ContainsFunc(kept, func(name string) bool { return image.Kept[name] != nil })
	switch {
	case image.Game != "" && image.Game != game:
		return fmt.Errorf("%w: it is a save of %q", ErrForeign, image.Game)
	case image.Game != "" || sharesKept || game == "" && len(kept) == 0 && len(image.Kept) == 0:
		return nil
	}
	return image.checkNames(p)
}

// checkNames refuses an image that has several names of variables, scripts and entities, if a program has none of them.
func (image *Image) checkNames(p *core.Program) error {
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
