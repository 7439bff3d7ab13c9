package inspector_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// answer replaces the text of the open prompt, and accepts it.
func (d *designer) answer(text string) {
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.write(text)
	d.press(ebiten.KeyEnter)
	d.wait(1)
}

// fileIs checks the text of another file in the folder.
func (d *designer) fileIs(name, want string) {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(filepath.Dir(d.file), name))
	d.must(err)
	if string(data) != want {
		d.t.Fatalf("%s is\n%s\nand not\n%s", name, data, want)
	}
}

func TestANewScriptOfEachKindHasNoMistakes(t *testing.T) {
	for kind, diff := range map[string][]string{
		"Tree":     {"+trees:", "+  Fresh:", "+    do: []"},
		"Machine":  {"+machines:", "+  Fresh:", "+    states:", "+      Idle: {}"},
		"Graph":    {"+graphs:", "+  Fresh:", "+    nodes:", "+      used:", "+        on: Interact"},
		"Sequence": {"+sequences:", "+  Fresh:", "+    length: 3s"},
	} {
		t.Run(kind, func(t *testing.T) {
			d := newDesigner(t, "variables: {gold: 0}\n")
			d.click("Create a script")
			d.choose(kind)
			d.answer("Fresh")
			d.choose("game.yaml")
			d.changed(diff...)
			d.sees("Fresh")
			d.misses("last good version")
		})
	}
}

func TestAYarnNodeIsCreatedInANewFileAndDuplicatedWithoutItsIDs(t *testing.T) {
	d := newDesigner(t, bellScript)
	d.click("New")
	d.choose("Yarn node")
	d.answer("Bell")
	d.sees("already a script called Bell")
	d.answer("Talk")
	d.press(ebiten.KeyEnter)
	d.fileIs("talk.yarn", "title: Talk\n---\n===\n")

	const talk = "title: Talk\n---\n<<declare $met = false>>\nOdo: Hello. #line:a1\n===\n"
	d.must(os.WriteFile(filepath.Join(filepath.Dir(d.file), "talk.yarn"), []byte(talk), 0o600))
	d.editOutside("", "", "Hello.")
	d.fromMenu("Talk", "Duplicate…")
	d.answer("Chat")
	d.fileIs("talk.yarn", talk+"title: Chat\n---\nOdo: Hello.\n===\n")
	d.misses("last good version")
}

func TestEachGestureOnAScriptIsASmallEdit(t *testing.T) {
	const script = `entities:
  tower:
    at: [0, 0]
start: [Bell]
trees:
  Bell:
    - wait: 9s # to ring
  Horn:
    was: [Pipe]
    do: {wait: 5s}
`
	for name, c := range map[string]struct {
		gesture func(d *designer)
		diff    []string
	}{
		"rename": {
			func(d *designer) { d.fromMenu("Horn", "Rename…"); d.answer("Tuba"); d.sees("wait 5s") },
			[]string{"-  Horn:", "-    was: [Pipe]", "+  Tuba:", "+    was: [Pipe, Horn]"},
		},
		"duplicate": {func(d *designer) { d.fromMenu("Horn", "Duplicate…"); d.answer("Tuba") }, []string{"+  Tuba:", "+    do: {wait: 5s}"}},
		"delete": {
			func(d *designer) { d.click("•••"); d.choose("Delete"); d.press(ebiten.KeyEnter) },
			[]string{"-start: [Bell]", "-trees:", "-  Bell:", "-    - wait: 9s # to ring", "+trees:"},
		},
		"start":        {func(d *designer) { d.fromMenu("Horn", "Start with the game"); d.wait(2); d.sees("waiting ") }, []string{"-start: [Bell]", "+start: [Bell, Horn]"}},
		"do not start": {func(d *designer) { d.fromMenu("Bell", "Do not start with the game") }, []string{"-start: [Bell]"}},
		"put on": {
			func(d *designer) {
				d.fromMenu("Horn", "Put on an entity…")
				d.choose("tower")
				d.wait(2)
				d.sees("on tower")
			},
			[]string{"+    scripts: [Horn]"},
		},
		"put on a new entity": {
			func(d *designer) {
				d.fromMenu("Horn", "Put on an entity…")
				d.choose("A new entity…")
				d.answer("gate")
			},
			[]string{"+", "+  gate:", "+    scripts: [Horn]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesigner(t, script)
			c.gesture(d)
			d.changed(c.diff...)
			d.misses("last good version")
			d.shortcut(ui.Ctrl, ebiten.KeyZ)
			d.fileIs("game.yaml", script)
		})
	}
}

func TestANewFileStaysWithinTheFolder(t *testing.T) {
	d := newDesigner(t, bellScript)
	d.click("New")
	d.choose("Tree")
	d.answer("Trap")
	d.choose("A new file…")
	d.answer("../traps")
	d.sees("within the project's folder")
	d.answer("traps.yarn")
	d.sees("goes in a .yaml file")
	d.answer("cave/traps")
	d.fileIs("cave/traps.yaml", "trees:\n  Trap:\n    do: []\n")
}
