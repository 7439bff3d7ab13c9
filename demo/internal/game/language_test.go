package game

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

func TestTheLanguageOutlastsPlaythroughsAndRuns(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AppData", t.TempDir())
	for _, saveFile := range []string{tempSave(t), ""} {
		p := startGame(t, saveFile)
		p.press(fingerOn(pauseButton))
		p.tap("Language: English")
		p.tap("Weiterspielen")
		p.tap("Einen Durchlauf ansehen")
		p.press(key(ebiten.KeyX))
		p.expectTitle("Beginnen", "Einen Durchlauf ansehen")

		p = startGame(t, saveFile)
		p.expectTitle("Beginnen", "Einen Durchlauf ansehen")
		p.press(fingerOn(pauseButton))
		p.tap("Sprache: Deutsch")
		p.tap("Resume")
		p.expectTitle("Begin", "Watch a playthrough")
	}
}

// stagecraft check finds a line that has no translation, but cannot tell which words the game's own code draws.
func TestTheGamesOwnWordsAreTranslated(t *testing.T) {
	p := startGame(t, tempSave(t))
	p.nextLanguage()
	var asked []string
	p.menu.stage.SetTranslator(func(words string) string { asked = append(asked, words); return "" })
	for _, input := range []view.Input{
		key(ebiten.KeyF5), key(ebiten.KeyF9), key(ebiten.KeyM), key(ebiten.KeyM), {Stick: flow.Vec{X: 1}}, fingerOn(pauseButton),
		fingerOn(pauseButton), key(ebiten.KeyDigit1), key(ebiten.KeyF5), key(ebiten.KeyF9),
	} {
		p.press(input)
		p.choices() // which draws
	}
	p.menu.stage.SetTranslator(nil)
	if !slices.Contains(asked, "Loaded") || !slices.Contains(asked, "Drag") {
		t.Fatalf("it drew only %q", asked)
	}
	options := []string{"Resume", "Language: English", "Turn the sound off"} // which are translated by their ids
	asked = slices.DeleteFunc(asked, func(words string) bool { return slices.Contains(options, words) })
	expectTranslated(t, p.menu.stage, slices.Concat(asked, chosenTexts(t, "menu")))
	expectTranslated(t, p.Stage(), chosenTexts(t, scriptsFolder))
}

func chosenTexts(t *testing.T, folder string) (texts []string) {
	project, problems := script.Read(assets.FS, folder)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	for _, chooser := range project.Choosers {
		for _, c := range chooser.Cases {
			texts = append(texts, c.Value.Text())
		}
	}
	return texts
}

func expectTranslated(t *testing.T, stage *plugin.Stage, texts []string) {
	t.Helper()
	sameInGerman := []string{"Editor", "Stick"}
	slices.Sort(texts)
	for _, text := range slices.Compact(texts) {
		if stage.Translated(text) == text && !slices.Contains(sameInGerman, text) {
			t.Errorf("%q has no translation", text)
		}
	}
}
