package inspector_test

import (
	"os"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const trapScript = `events: {Pulled: {}}
start: [Trap]
graphs:
  Trap:
    nodes:
      lever:
        on: Pulled
      side:
        toggle: {}
      blast:
        log: Boom
      power:
        query: 3
    wires:
      - lever -> side
  Fuse:
    nodes:
      light:
        input: light
`

// placedTrap is trapScript with a position for each node.
var placedTrap = strings.Replace(trapScript, "  Fuse:\n", `    layout:
      lever: [0, 0]
      side: [220, 0]
      blast: [440, 0]
      power: [0, 160]
  Fuse:
`, 1)

// emptySpace is a point of the picture that no node of placedTrap is near.
var emptySpace = flow.Vec{X: 560, Y: 400}

// pin returns a point on a pin: the nearest text of its name below a node's title.
func (d *designer) pin(node, name string) flow.Vec {
	d.t.Helper()
	below := false
	for _, text := range d.Texts() {
		below = below || text.Text == node
		if below && text.Text == name {
			return text.Area.Centre()
		}
	}
	d.t.Fatalf("%s has no pin %s among %q", node, name, d.words())
	return flow.Vec{}
}

// has checks that the file has some texts, whatever else has changed.
func (d *designer) has(texts ...string) {
	d.t.Helper()
	data, err := os.ReadFile(d.file)
	d.must(err)
	d.seen = string(data)
	for _, text := range texts {
		if !strings.Contains(d.seen, text) {
			d.t.Fatalf("%q is not in\n%s", text, data)
		}
	}
}

func TestDraggingBetweenPinsMakesAWireThatWorksAtOnce(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.dragWith(ui.Plain, d.pin("side", "odd"), d.pin("blast", "in"))
	d.changed("+      - side.odd -> blast")
	d.dragWith(ui.Plain, d.pin("side", "reset"), d.at("blast"))
	d.changed("+      - blast -> side.reset")
	d.must(d.Stage.Emit("Pulled"))
	d.wait(2)
	d.sees("odd = false")
	d.click("Events", "Everything")
	d.sees("Boom")
}

func TestAWrongWireIsRefusedWithTheReason(t *testing.T) {
	d := newDesigner(t, placedTrap)
	for reason, ends := range map[string][2]flow.Vec{
		"both are outputs":          {d.pin("side", "odd"), d.pin("blast", "out")},
		"both are inputs":           {d.pin("side", "in"), d.pin("blast", "in")},
		"there is already a wire":   {d.pin("lever", "out"), d.pin("side", "in")},
		"power takes no events":     {d.pin("side", "odd"), d.at("power")},
		"a value carries no events": {d.pin("side", "in"), d.pin("power", "value")},
	} {
		d.carry(ui.Plain, ends[0], ends[1])
		d.sees(reason)
		d.frame(inspector.Input{Cursor: ends[1]})
		d.wait(1)
		d.sees(reason)
		d.changed()
	}
}

func TestAWireDroppedOnEmptySpaceOffersTheNodesThatFit(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.dragWith(ui.Plain, d.pin("side", "even"), emptySpace)
	d.sees("Add a node that follows side.even")
	d.misses("Give values")
	d.search("timer")
	d.has("      timer:\n        timer: 1s\n", "- side.even -> timer.start\n", "      timer: [")
	d.misses("last good version")
	d.shortcut(ui.Ctrl, ebiten.KeyZ)
	d.has(placedTrap)
}

func TestAValueIsDraggedToTheFieldThatReadsIt(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.dragWith(ui.Plain, d.pin("power", "value"), d.at("blast"))
	d.choose("when: power.value")
	d.sees("bool")
	d.changed()
	d.dragWith(ui.Plain, d.pin("power", "value"), d.at("blast"))
	d.choose("text: power.value")
	d.changed("-        log: Boom", "+        log: ${power.value}")
}

func TestAWireIsSelectedAndDeleted(t *testing.T) {
	d := newDesigner(t, placedTrap)
	from, to := d.pin("lever", "out"), d.pin("side", "in")
	d.clickWith(ui.Plain, flow.Vec{X: (from.X + to.X) / 2, Y: from.Y})
	d.sees("Break here")
	d.press(ebiten.KeyDelete)
	d.changed("-    wires:", "-      - lever -> side", "+    wires: []")
}

func TestMovingANodeKeepsItsPositionAndChangesNothingElse(t *testing.T) {
	d, untouched := newDesigner(t, trapScript), newDesigner(t, trapScript)
	lever, side, blast := d.at("lever"), d.at("side"), d.at("blast")
	d.dragAndCancel(side, flow.Vec{X: side.X + 50, Y: side.Y})
	d.changed()
	d.dragWith(ui.Plain, side, flow.Vec{X: side.X + 50, Y: side.Y + 100})
	d.has("      - lever -> side\n    layout:\n      side: [")
	if added := strings.Count(d.seen, "\n") - strings.Count(trapScript, "\n"); added != 2 {
		t.Errorf("a move added %d lines", added)
	}
	if d.at("lever") != lever || d.at("blast") != blast || d.at("side").X <= side.X {
		t.Error("the node has not moved, or others have")
	}
	untouched.wait(int(d.Stage.Tick() - untouched.Stage.Tick()))
	if d.Stage.Hash() != untouched.Stage.Hash() {
		t.Error("a move changes the game's hash")
	}

	d.dragWith(ui.Plain, d.pin("side", "odd"), d.pin("blast", "in"))
	if d.at("lever") != lever || d.at("blast") != blast {
		t.Error("a new wire moves nodes")
	}
	d.rightClick(flow.Vec{X: 220, Y: 440})
	d.choose("Lay out automatically")
	d.has("      - side.odd -> blast\n  Fuse:")
}

func TestSeveralNodesAreMovedAndDeletedTogether(t *testing.T) {
	d := newDesigner(t, placedTrap)
	lever := d.at("lever")
	d.dragWith(ui.Plain, flow.Vec{X: d.at("side").X, Y: lever.Y - 20}, lever)
	d.dragWith(ui.Plain, lever, flow.Vec{X: lever.X + 16, Y: lever.Y - 8})
	d.changed("-      lever: [0, 0]", "-      side: [220, 0]", "+      lever: [20, -10]", "+      side: [240, -10]")
	d.clickWith(ui.Shift, d.at("lever"))
	d.clickWith(ui.Shift, d.at("power"))
	d.press(ebiten.KeyDelete)
	d.has("on: Pulled\n      blast:\n        log: Boom\n    wires: []\n    layout:\n      lever: [20, -10]\n      blast: [440, 0]\n  Fuse")
}

func TestCopiedNodesKeepTheirWiresAndReadEachOther(t *testing.T) {
	d := newDesigner(t, strings.Replace(placedTrap, "log: Boom", "log: ${power.value}\n        was: bang", 1))
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.shortcut(ui.Ctrl, ebiten.KeyD)
	d.has("      blast2:\n        log: ${power2.value}\n      power2:", "- lever2 -> side2\n", "side2: [220, 240]")
	d.misses("last good version")
	d.shortcut(ui.Ctrl, ebiten.KeyX)
	if d.has(); strings.Contains(d.seen, "side2") {
		t.Fatalf("the copies stay in\n%s", d.seen)
	}
	d.click("Fuse")
	d.shortcut(ui.Ctrl, ebiten.KeyV)
	d.has("        input: light\n      lever2:", "    wires:\n      - lever2 -> side2\n")
	d.Clipboard().Write("- wait: 1s")
	d.shortcut(ui.Ctrl, ebiten.KeyV)
	d.sees("the clipboard holds no nodes")
	d.changed()
}

func TestARenamedNodeKeepsItsWiresAndItsPosition(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.rightClick(d.at("side"))
	d.choose("Rename…")
	d.write("turn")
	d.press(ebiten.KeyEnter)
	d.has("      turn:\n", "- lever -> turn\n", "turn: [220, 0]")
}

func TestASubgraphIsEnteredAndLeft(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.dragWith(ui.Plain, d.pin("side", "odd"), emptySpace)
	d.search("graph Fuse")
	d.has("- side.odd -> fuse.light\n")
	d.doubleClick(d.at("fuse"))
	d.sees("input light")
	d.click("‹ Trap")
	d.sees("on Pulled")
}

func TestBrokenWiresAreToldOfAndDeleted(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.editOutside("lever -> side\n", "lever -> side\n      - side.third -> blast\n", "The wire side.third -> blast")
	d.click("Delete the broken wires")
	d.changed("-      - side.third -> blast")
}

func TestEveryNodeOfThePaletteShowsBeforeItIsFilledIn(t *testing.T) {
	d := newDesigner(t, "graphs:\n  Empty: {}\n")
	d.click("Add the first node")
	d.search("once")
	d.has("once: {}", "once: [0, 0]")
	for _, label := range inspector.NodeLabels(d.Inspector) {
		d.click("Add a node")
		d.write(label)
		d.press(ebiten.KeyEnter)
		if !d.HasPicked() {
			t.Fatalf("a new %s is not selected among %q", label, d.words())
		}
		d.shortcut(ui.Ctrl, ebiten.KeyZ)
		d.changed()
	}
}

func TestDraggingANodeAllocatesNothing(t *testing.T) {
	// The graph does not run, since the header's words for what a run waits for are made in each frame.
	d := newDesigner(t, strings.Replace(placedTrap, "start: [Trap]\n", "", 1))
	side := d.at("side")
	d.carry(ui.Plain, side, emptySpace)
	if count := testing.AllocsPerRun(200, func() { d.UpdateWith(inspector.Input{Cursor: emptySpace, Down: true}) }); count > 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}

func TestAGamesActionBecomesANodeThatReadsAValue(t *testing.T) {
	d := newDesigner(t, "actions:\n  shake: {fields: {strength: int}}\n"+placedTrap)
	d.dragWith(ui.Plain, d.pin("side", "odd"), emptySpace)
	d.search("shake")
	d.has("- side.odd -> shake\n")
	d.dragWith(ui.Plain, d.pin("power", "value"), d.at("shake"))
	d.choose("strength: power.value")
	d.has("strength: power.value")
}

func TestABreakpointOnANodeOutlastsAMove(t *testing.T) {
	d := newDesigner(t, placedTrap)
	d.click("side", "Break here")
	side := d.at("side")
	d.dragWith(ui.Plain, side, flow.Vec{X: side.X, Y: side.Y + 40})
	d.must(d.Stage.Emit("Pulled"))
	d.wait(3)
	if !d.Stage.Paused() {
		t.Error("the game has run past the breakpoint")
	}
}

func TestANodeShowsTheWaitAndTheMistakeOfItsStep(t *testing.T) {
	d := newDesigner(t, strings.NewReplacer("log: Boom", "wait: 90s", "lever -> side", "lever -> blast").Replace(placedTrap))
	d.must(d.Stage.Emit("Pulled"))
	d.wait(2)
	if note := d.find("waiting "); note.Y < d.at("blast").Y {
		t.Errorf("the wait is told of at %v, and not under its node", note)
	}
	d.editOutside("wait: 90s", "wait: soon", "Running the last good version")
	d.sees("there is no variable")
}

func TestANodeThatIsPutAtTheEdgeComesIntoView(t *testing.T) {
	for name, put := range map[string]func(d *designer, edge flow.Vec){
		"timer": func(d *designer, edge flow.Vec) { d.dragWith(ui.Plain, d.pin("side", "even"), edge); d.search("timer") },
		"blast": func(d *designer, edge flow.Vec) {
			d.dragWith(ui.Plain, d.at("blast"), flow.Vec{X: edge.X + 60, Y: edge.Y})
		},
	} {
		d := newDesigner(t, placedTrap)
		form := d.inForm("graph").X - 10
		put(d, flow.Vec{X: form - 20, Y: 300})
		if out := d.pin(name, "out"); out.X > form {
			t.Errorf("the output of %s is at %v, behind the form at %v", name, out, form)
		}
	}
}
