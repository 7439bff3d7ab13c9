package dialogue_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project returns a folder with a script and, in pairs, the names and contents of other files.
func project(script string, more ...string) fstest.MapFS {
	files := fstest.MapFS{"game.yaml": {Data: []byte(script)}}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func play(t *testing.T, files fstest.MapFS) *stagetest.World {
	t.Helper()
	w, err := stagetest.New(stagetest.Config{FS: files, Root: "."})
	must(t, err)
	must(t, w.Tick(1))
	return w
}

func idOf(w *stagetest.World, name string) flow.EntityID {
	entity, _ := w.Stage.Named(name)
	return w.Stage.On(entity).ID()
}

const shop = `
variables: {gold: 3}
entities: {odo: {}}
start: [Shop]
trees:
  Shop:
    do:
      ask:
        who: Odo
        text: You have [b]${gold}[/b] coins.
        id: greeting
        tags: [mood:dry]
        timeout: 2s
        options:
          - {text: "[i]Buy[/i]", available: gold > 5, id: buy, voice: cheer}
          - Leave
`

func TestALineTellsAllAboutItself(t *testing.T) {
	w := play(t, project(shop))
	must(t, w.Tick(30))
	must(t, w.SaveAndRestore())
	got := w.Stage.Frame().Line
	want := cinematics.Line{
		ID: got.ID, Who: "Odo", Text: "You have 3 coins.", Choices: []string{"Leave"}, Timeout: 2 * time.Second, Left: 1500 * time.Millisecond,
		Speaker: cinematics.Speaker{Name: "Odo", Entity: idOf(w, "odo")},
		Details: cinematics.Details{
			StableID: "greeting", Voice: "greeting", Tags: []string{"mood:dry"}, Markup: []cinematics.Markup{{Name: "b", Start: 9, End: 10}},
		},
		Options: []cinematics.Option{
			{Text: "Buy", Choice: -1, Details: cinematics.Details{StableID: "buy", Voice: "cheer", Markup: []cinematics.Markup{{Name: "i", End: 3}}}},
			{Text: "Leave"},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if allocations := testing.AllocsPerRun(10, func() { w.Stage.Frame() }); allocations != 0 {
		t.Errorf("a steady frame makes %v allocations", allocations)
	}
}

func TestWhoIsTheSpeakersEntity(t *testing.T) {
	const script = `
variables: {boss: {type: entity, value: mia}}
prefabs: {Guard: {scripts: [Talk]}}
entities: {mia: {}, gate: {prefab: Guard}}
trees: {Talk: {do: {say: {text: Hi, %s}}}}`
	for fields, name := range map[string]string{
		"who: Mia": "mia", `who: "${boss}"`: "mia", "who: Guard": "gate", "who: Narrator": "", "note: x": "",
		"for: 1s": "gate", "who: Somebody, for: 1s": "gate", "who: mia, for: 1s": "mia",
	} {
		w := play(t, project(fmt.Sprintf(script, fields)))
		speaker := w.Stage.Frame().Line.Speaker
		if barks := w.Stage.Frame().Subtitles; len(barks) > 0 && barks[0].Bark {
			speaker = barks[0].Speaker
		}
		if want := idOf(w, name); speaker.Entity != want {
			t.Errorf("with %s the speaker is %+v, want %q", fields, speaker, name)
		}
	}
}

func TestMistakesInLines(t *testing.T) {
	for steps, want := range map[string]string{
		"{ask: {default: a, options: [{text: A, id: a}]}}":              "needs a timeout",
		"{ask: {timeout: 1s, default: b, options: [{text: A, id: a}]}}": `no option with the id "b"`,
		"[{say: {text: A, id: a}}, {say: {text: B, id: a}}]":            `another text has the id "a"`,
		"{say: {text: A, for: soon}}":                                   "soon",
	} {
		_, err := stagetest.New(stagetest.Config{FS: project("trees: {T: {do: " + steps + "}}"), Root: "."})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", steps, err, want)
		}
	}
}

func TestAnEditReachesTheLineThatIsUp(t *testing.T) {
	const script = "variables: {a: 1, b: 2}\nstart: [T]\ntrees: {T: {do: {id: it, %s}}}"
	for _, c := range []struct{ before, after, want string }{
		{`say: "${a} of ${b}"`, `say: "${b} by ${a}"`, "2 by 1 []"},
		{`say: "Some"`, `say: "${a} and ${b}"`, "1 and 2 []"},
		{`ask: {options: [Old]}`, `ask: {options: [Fresh, "More ${b}"]}`, " [Fresh More 2]"},
	} {
		w := play(t, project(fmt.Sprintf(script, c.before)))
		must(t, w.Stage.Reload(project(fmt.Sprintf(script, c.after)), "."))
		must(t, w.Tick(1))
		if line := w.Stage.Frame().Line; fmt.Sprint(line.Text, " ", line.Choices) != c.want {
			t.Errorf("after %s became %s the line is %q %q", c.before, c.after, line.Text, line.Choices)
		}
	}
}

func TestOnlyPhrasesInsideATextAreTranslated(t *testing.T) {
	const script = `
enums: {Item: [herb]}
variables: {name: herb, typed: "[b]x[/b]", held: {type: Item, value: herb}, yes: true}
choosers: {Find: [{value: "a ${held}, ${name}"}]}
start: [T]
trees: {T: {do: {say: %q}}}`
	german := map[string]string{"herb": "Kraut", "a ${held}, ${name}": "${name}, ein ${held}"}
	for text, want := range map[string]string{
		"${name} ${held} ${translate(name)}":                          "herb Kraut Kraut",
		"${choose('Find')}!":                                          "herb, ein Kraut!",
		"${yes ? translate('herb') : name} ${yes ? name : held}":      "Kraut herb",
		"${name + '/' + held} ${translate(name) == 'herb'}":           "herb/Kraut true",
		"${translate(typed)}":                                         "[b]x[/b]",
		`[select value=${held} herb="green %" other="some other %"/]`: "green Kraut",
	} {
		w := play(t, project(fmt.Sprintf(script, text)))
		hash := w.Stage.Hash()
		w.Stage.SetTranslator(func(text string) string { return german[text] })
		if got := w.Stage.Frame().Line.Text; got != want || w.Stage.Hash() != hash {
			t.Errorf("%s shows %q, want %q", text, got, want)
		}
	}
}

func TestOnLineFollowsTheLanguageAndItsFile(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644)) }
	write("game.yaml", "start: [T]\ntrees: {T: {do: {say: Hello}}}")
	write("de.po", "msgid \"Hello\"\nmsgstr \"Hallo\"")
	w, err := stagetest.New(stagetest.Config{FS: os.DirFS(folder), Root: "."})
	must(t, err)
	var shown []string
	w.Stage.OnLine(func(line cinematics.Line) { shown = append(shown, line.Text) })
	must(t, w.Tick(2))
	if err := w.Stage.SetLanguage("fr"); err == nil || w.Stage.Language() != "en" {
		t.Errorf("a language with no file gives %v, and then it is %s", err, w.Stage.Language())
	}
	must(t, w.Stage.SetLanguage("de_DE.UTF-8"))
	must(t, w.Tick(2))

	reloaded := false
	stop, err := w.Stage.Watch(folder, func(err error) { must(t, err); reloaded = true })
	must(t, err)
	defer stop()
	write("de.po", "msgid \"Hello\"\nmsgstr \"Servus\"")
	for deadline := time.Now().Add(time.Minute); !reloaded && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		must(t, w.Tick(1))
	}
	must(t, w.Tick(2))
	if want := []string{"Hello", "Hallo", "Servus"}; !slices.Equal(shown, want) {
		t.Errorf("OnLine got %q, want %q", shown, want)
	}
}

func TestANewTranslationBesideASingleFileIsWatched(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "game.yaml")
	must(t, os.WriteFile(file, []byte("variables: {}"), 0o644))
	w, err := stagetest.New(stagetest.Config{FS: os.DirFS(folder), Root: "game.yaml"})
	must(t, err)
	stop, err := w.Stage.Watch(file, func(err error) { must(t, err) })
	must(t, err)
	defer stop()
	must(t, os.WriteFile(filepath.Join(folder, "de.po"), nil, 0o644))
	for deadline := time.Now().Add(time.Minute); len(w.Stage.Languages()) < 2 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		must(t, w.Tick(1))
	}
	must(t, w.Stage.SetLanguage("de"))
}

func TestUntranslatedWordsKeepTheScriptsPlurals(t *testing.T) {
	const script = "start: [T]\ntrees: {T: {do: {say: '[plural value=21 one=one other=other/]'}}}\n"
	for setting, want := range map[string]string{"": "other", "settings: {language: ru}": "one"} {
		w := play(t, project(script+setting, "uk.po", ""))
		must(t, w.Stage.SetLanguage("uk"))
		if got := w.Stage.Frame().Line.Text; got != want {
			t.Errorf("with %q, 21 is %s, want %s", setting, got, want)
		}
	}
}

func TestASaveOutlastsTheTaggingOfItsLines(t *testing.T) {
	const script = "start: [T]\ntrees: {T: {do: {while: true, do: [{say: Hello%s}, {ask: {options: [{text: Once, once: true%s}, Again]}}]}}}"
	w := play(t, project(fmt.Sprintf(script, "", "")))
	for range 2 {
		w.Stage.Answer(0)
		must(t, w.Tick(1))
	}
	var saved bytes.Buffer
	must(t, w.Stage.Save(&saved))
	w = play(t, project(fmt.Sprintf(script, ", id: t_1", ", id: t_2")))
	must(t, w.Stage.Restore(&saved))
	if line := w.Stage.Frame().Line; line.StableID != "t_1" {
		t.Fatalf("the line is %+v", line)
	}
	w.Stage.Answer(0)
	must(t, w.Tick(1))
	if got := w.Stage.Frame().Line.Choices; !slices.Equal(got, []string{"Again"}) {
		t.Errorf("the choices are %q", got)
	}
}
