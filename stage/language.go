package stage

import (
	"fmt"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/internal/locale"
)

func (s *Base) translator() *locale.Translator { return &s.parts.Game.Translator }

// SetLanguage shows all text in a language, such as "de" or "pt-BR", from the project's PO file of that name, and with
// that language's plural forms. The empty name stands for the language of the scripts. The line that is up changes at
// once. The language is no part of a save.
//
// It is an error, and changes nothing, if the loaded project has no such file and SetTranslator has set nothing.
func (s *Base) SetLanguage(name string) error {
	tag, err := language.Und, error(nil)
	if name != "" {
		tag, err = locale.ParseLanguage(name)
	}
	if err == nil && s.parts.Linked != nil {
		err = s.translator().CheckLanguage(tag)
	}
	if err != nil {
		return fmt.Errorf("stagecraft: cannot set the language %q: %w", name, err)
	}
	s.translator().SetLanguage(tag)
	return nil
}

// Language returns the current language: the one that SetLanguage has set, or else that of the scripts.
func (s *Base) Language() string { return s.translator().LanguageName() }

// Languages returns the language of the scripts, and then those of the project's PO files, for a game's menu.
func (s *Base) Languages() []string { return s.translator().Languages() }

// SetTranslator sets the game's own way to translate shown text, or for nil none. It gets the text as written, with
// its markup and each ${...} still in it, which it may move. What fills a ${...} is passed to it only if that is a
// chooser's value, an enum's member, or the argument of translate().
//
// If the result is empty or malformed, the project's PO files are asked, and then the text stays as it is. Results are
// remembered, so call SetTranslator again when the language changes, and SetLanguage for its plural forms.
func (s *Base) SetTranslator(translate func(text string) string) {
	s.translator().SetTranslator(translate)
}

// Translated returns a text of the game's own, such as a prompt, in the current language and without markup.
func (s *Base) Translated(text string) string { return s.translator().Translated(text) }
