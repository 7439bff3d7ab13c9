package markup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/internal/markup"
)

// render shows a text in which each {} is a gap, and then its markup, as name(covered text){properties}.
func render(dialect markup.Dialect, lang, text string, values ...string) (string, error) {
	template, err := markup.Parse(strings.Split(text, "{}"), dialect)
	var filled []markup.Value
	for _, value := range values {
		filled = append(filled, markup.Plain(value))
	}
	shown := template.Render(filled, language.MustParse(lang))
	result := shown.Text
	for _, m := range shown.Markup {
		result += fmt.Sprintf(" |%s@%d(%s)", m.Name, m.Start, shown.Text[m.Start:m.End])
		for _, p := range m.Properties {
			result += fmt.Sprintf(" %s:%s=%s", p.Name, p.Value.Type(), p.Value)
		}
	}
	return result, err
}

func TestTags(t *testing.T) {
	for text, want := range map[string]string{
		"Oh, [wave]hello[/wave] there":         "Oh, hello there |wave@4(hello)",
		"[a]x [b]y[/a] z[/b]":                  "x y z |a@0(x y) |b@2(y z)",
		"[a]x[a]y[/a]z[/a]":                    "xyz |a@0(xyz) |a@1(y)",
		"[a][b]x[/] y":                         "x y |a@0(x) |b@0(x)",
		"é[ü]ß[/ü]":                            "éß |ü@2(ß)",
		`[a=2 f=-1.5 t=True w=no q="1 \"]"/]`:  ` |a@0() a:int=2 f:float=-1.5 t:bool=true w:text=no q:text=1 "]`,
		"[ a  k = 1 ]x[ / a ]":                 "x |a@0(x) k:int=1",
		"A [a/] B":                             "A B |a@2()",
		"[a/]  B":                              " B |a@0()",
		"A[a/] B":                              "A B |a@1()",
		"A [a trimwhitespace=false/] B":        "A  B |a@2() trimwhitespace:bool=false",
		"A [a trimwhitespace=true] B[/a]":      "A B |a@2(B) trimwhitespace:bool=true",
		`[nomarkup][b]\[x[/b][/nomarkup]!`:     `[b]\[x[/b]! |nomarkup@0([b]\[x[/b])`,
		`\[a\]x\[/a] \\[b]y[/b] \: \n \`:       `[a]x[/a] \y : \n \ |b@10(y)`,
		`A [select value=f m=he f="she %"/] B`: "A she f B",
		`[select value=x m=he other="1\%"/]`:   "1%",
		`[select value=x m=he/]`:               "x",
	} {
		got, err := render(markup.AnyTag, "en", text)
		if got != want || err != nil {
			t.Errorf("%s\n got %s (%v)\nwant %s", text, got, err, want)
		}
	}
}

func TestUnknownBracketsAreTextInYAML(t *testing.T) {
	for _, text := range []string{
		"Press [E] or [b] or [select] or [pause].", "[Sighs deeply]", "[wave]x[/wave]", "[x/] [/] [", "a[0] = [1, 2]", `C:\\dir\:`,
	} {
		got, err := render(markup.KnownTags, "en", text)
		if got != text || err != nil {
			t.Errorf("%s became %s (%v)", text, got, err)
		}
	}
	got, err := render(markup.KnownTags, "en", `[E] [color=#f00][b]x[/][pause=5/] \[i\]`)
	if want := "[E] x [i] |color@4(x) color:text=#f00 |b@4(x) |pause@5() pause:int=5"; got != want || err != nil {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestMistakesAreReportedAndStayReadable(t *testing.T) {
	for _, c := range []struct {
		dialect         markup.Dialect
		text, want, why string
	}{
		{markup.AnyTag, "[Leave]", "[Leave]", "never closed"},
		{markup.AnyTag, "[b]x", "x |b@0(x)", "never closed"},
		{markup.AnyTag, "[Sighs deeply]", "[Sighs deeply]", "cannot be read"},
		{markup.KnownTags, "x[/b]", "x[/b]", "closes nothing"},
		{markup.KnownTags, `[plural value=1 one="x]`, `[plural value=1 one="x]`, "cannot be read"},
		{markup.KnownTags, `[plural value=1 one="x"]`, "x", "must end in /]"},
		{markup.KnownTags, `[plural one="x"/]`, `[plural one="x"/]`, "needs value="},
		{markup.KnownTags, `[plural value=1 eins="x"/]`, `[plural value=1 eins="x"/]`, "has the case eins"},
		{markup.AnyTag, strings.Repeat("[/]", markup.MaxTags) + "[/]", "[/]", "too many"},
	} {
		got, err := render(c.dialect, "en", c.text)
		if got != c.want || err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%s gives %s (%v), want %s (%s)", c.text, got, err, c.want, c.why)
		}
	}
}

func TestValuesNeverBecomeMarkup(t *testing.T) {
	const name = `"/] [b]100%\[ ` + "\xff"
	got, err := render(markup.AnyTag, "en", `{} [select value={} other="<% {}>"/] [i]{}[/i]`, name, name, name, "x")
	want := fmt.Sprintf("%s <%[1]s %[1]s> x |i@%d(x)", name, 3*len(name)+5)
	if got != want || err != nil {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestPluralForms(t *testing.T) {
	for _, c := range []struct{ tag, lang, numbers, want string }{
		{"plural", "en", "0 1 -1 2 1.0 1.5 10000001 lots", "other one one other other other other other"},
		{"ordinal", "en-GB", "1 2 3 4 11 12 13 21 102", "one two few other other other other one two"},
		{"plural", "ru", "0 1 2 4 5 11 12 14 21 22 25 101 111 1.5 100000000021", "many one few few many many many many one few many one many other one"},
		{"plural", "ar", "0 1 2 3 10 11 99 100 101 102 103 111 0.5", "zero one two few few many many other other other few many other"},
		{"plural", "pl", "1 2 5 21 22", "one few many many few"},
		{"plural", "fr-CA", "0 1 1.5 2", "one one one other"},
		{"plural", "ja", "0 1 2", "other other other"},
	} {
		var got []string
		for number := range strings.FieldsSeq(c.numbers) {
			form, _ := render(markup.KnownTags, c.lang, "["+c.tag+" value={} zero=zero one=one two=two few=few many=many other=other/]", number)
			got = append(got, form)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s in %s of %s:\n got %s\nwant %s", c.tag, c.lang, c.numbers, got, c.want)
		}
	}
}

func TestMissingForms(t *testing.T) {
	for cases, want := range map[string]string{"one=a other=b": "few many", "one=a few=b many=c": "", "one=a few=b other=c": ""} {
		template, _ := markup.Parse([]string{"[plural value=", " " + cases + "/]"}, markup.KnownTags)
		if got := strings.Join(template.MissingForms(language.Russian), " "); got != want {
			t.Errorf("%s lacks %q, want %q", cases, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`[a={}]x[b k="{}"/] [/] [plural value={} one="% \" {}"/][nomarkup][/]\[`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []markup.Dialect{markup.KnownTags, markup.AnyTag} {
			if got, _ := render(dialect, "ru", text, "1", "é"); !utf8.ValidString(got) {
				t.Errorf("%q gives %q, which is not UTF-8", text, got)
			}
		}
		if got, _ := render(markup.AnyTag, "en", markup.Escape(text)); got != text && utf8.ValidString(text) && !strings.Contains(text, "{}") && strings.Count(text, "[") < markup.MaxTags {
			t.Errorf("%q, escaped, gives %q", text, got)
		}
	})
}
