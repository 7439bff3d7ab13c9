package po_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/stagecraft/stagecraft/internal/po"
)

const german = `# A comment.
msgid ""
msgstr ""
"Language: de\n"

#, fuzzy, no-wrap
#| msgid "Old"
msgctxt "a"
msgid "One"
msgstr "Eins"
msgid "Two "
"lines"
msgstr "\"Zwei\"\n" "\303\244\\"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Weg"

msgid "pie"
msgid_plural "pies"
msgstr[0] "Torte"
msgstr[1] "Torten"
`

func TestReadingAsPeopleSave(t *testing.T) {
	want := po.File{Language: "de", Entries: []po.Entry{
		{Context: "a", Source: "One", Translated: "Eins", Fuzzy: true, Line: 10},
		{Source: "Two lines", Translated: "\"Zwei\"\nä\\", Line: 13},
		{Source: "pie", Translated: "Torte", Plural: true, Line: 21},
	}}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(german)
	for name, text := range map[string]string{
		"plain": german, "BOM": "\uFEFF" + german, "CRLF": strings.ReplaceAll(german, "\n", "\r\n"), "UTF-16": wide,
	} {
		if diff := cmp.Diff(want, po.Read([]byte(text))); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestABrokenEntryCostsOnlyItself(t *testing.T) {
	for broken, why := range map[string]string{
		`msgstr "open`: "closing quote", `msgstr "a "b" c"`: "straight quotes", `msgstr „x“`: "straight quotes",
		`msgstr "\q"`: "no escape", `msgtsr "x"`: "cannot stand here", "msgstr \"\xe4\"": "not UTF-8", "": "no msgstr",
	} {
		file := po.Read([]byte("msgid \"a\"\n" + broken + "\nmsgid \"b\"\nmsgstr \"c\"\n"))
		if len(file.Problems) != 1 || !strings.Contains(file.Problems[0].Message, why) || len(file.Entries) != 1 || file.Entries[0].Source != "b" {
			t.Errorf("%s gives %+v", broken, file)
		}
	}
}

func FuzzWhatIsWrittenIsRead(f *testing.F) {
	f.Add("a \"b\"\\\n\tc\r\n", "note\nmsgid \"x\"")
	f.Fuzz(func(t *testing.T, text, note string) {
		po.Read([]byte(text))
		want := []po.Entry{{Context: "c", Source: strings.ToValidUTF8(text, "?"), Comments: []string{note}, References: []string{note}}}
		var written bytes.Buffer
		if err := po.WriteTemplate(&written, want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, po.Read(written.Bytes()).Entries, cmpopts.IgnoreFields(po.Entry{}, "Line", "Comments", "References")); diff != "" {
			t.Error(diff)
		}
	})
}
