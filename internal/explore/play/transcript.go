package play

import (
	"math"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/steptext"
)

// transcript writes a replay down: as the steps of a scenario, and in the player's terms. A nil one writes nothing.
type transcript struct {
	game   *Game
	isDone func() bool
	closed bool // what the replay was to show has happened, so no more steps are written

	steps   []string
	ticks   int       // that have passed since the last step
	chances []float64 // of the tick at hand

	route  []string
	wait   *Move // the wait that is being told, which the next one may continue
	watch  string
	waited int // ticks
}

func (t *transcript) add(step string) {
	if t == nil || t.closed {
		return
	}
	t.flushTicks()
	t.steps = append(t.steps, step)
}

// asPlayer adds a step in which the player stands between two texts.
func (t *transcript) asPlayer(before, after string) {
	if t == nil {
		return
	}
	if name := t.game.e.Entity(t.game.player).Name; name != "" {
		t.add(before + steptext.Word(name) + after)
	} else {
		t.add(steptext.ForPlayer(before, after))
	}
}

func (t *transcript) emit(event relevance.GameEvent, target string) {
	to := ""
	if event.Target != relevance.NoTarget {
		to = ", to: " + steptext.Word(target)
	}
	t.add("emit: {event: " + steptext.Word(event.Name) + to + steptext.Fields("data", event.Data) + "}")
}

// dataOf tells an event's fields in the player's terms.
func dataOf(event relevance.GameEvent) string {
	var data []string
	for _, arg := range event.Data {
		value := arg.Value.String()
		if arg.Value.Type() == flow.TypeText {
			value = strconv.Quote(arg.Value.Text())
		}
		data = append(data, arg.Name+" = "+value)
	}
	return strings.Join(data, ", ")
}

func (t *transcript) flushTicks() {
	if t.ticks > 0 {
		t.steps, t.ticks = append(t.steps, "tick: "+strconv.Itoa(t.ticks)), 0
	}
}

func (t *transcript) beginTick() {
	t.closed = t.closed || t.isDone()
}

// endTick counts a tick, and puts the draws that were made in it in front of it.
func (t *transcript) endTick() {
	for _, share := range t.chances {
		t.add("chance: " + steptext.Number(share))
	}
	t.chances = t.chances[:0]
	if !t.closed {
		t.ticks++
	}
}

func (t *transcript) finish() (route, steps []string) {
	t.flushTicks()
	t.flushWait()
	return t.route, t.steps
}

func roughly(p flow.Vec) string {
	return steptext.Point(flow.Vec{X: math.Round(p.X), Y: math.Round(p.Y)})
}

// tell adds a move that is about to be made to the route.
func (t *transcript) tell(m Move) {
	t.flushWait()
	g, text := t.game, ""
	switch m.Kind {
	case Start:
		if len(m.chances) == 0 {
			return
		}
		text = "start"
	case Use, Enter, Leave, Touch:
		text = map[Kind]string{Use: "use ", Enter: "enter ", Leave: "leave ", Touch: "touch "}[m.Kind] + t.label(m.entity)
	case Answer:
		line := g.parts.Linked.Dialogue.Line(g.e, nil)
		text = "dismiss " + brief(line.Text)
		if len(line.Choices) > 0 {
			text = "choose " + brief(line.Choices[m.index])
		}
	case Skip:
		text = "skip " + t.cutscene()
	case Idle:
		text = "wait a tick"
	case Press:
		text = "press " + g.rules.Inputs[m.index].Name
	case Send:
		event := g.rules.Events[m.subject]
		text = "the game sends " + event.Name
		if len(event.Data) > 0 {
			text += " (" + dataOf(event) + ")"
		}
		if m.entity != 0 {
			text += " to " + t.label(m.entity)
		}
	case Complete:
		text = "the game completes " + g.e.Program.Steps[m.subject].Call.Action.Name
	}
	t.route = append(t.route, text+details(m))
}

func details(m Move) (text string) {
	if m.chosen {
		text = " at " + roughly(m.from)
	}
	if len(m.chances) > 0 {
		text += " (by chance)"
	}
	return text
}

// tellWait adds a wait to the route, or makes the last one longer.
func (t *transcript) tellWait(m Move) {
	watch := t.cutscene()
	if t.wait != nil && (watch != t.watch || m.chosen && t.wait.chosen) {
		t.flushWait()
	}
	if t.wait == nil || m.chosen || len(m.chances) > 0 && !t.wait.chosen {
		t.wait, t.watch = &m, watch
	}
}

func (t *transcript) flushWait() {
	if t.wait == nil {
		return
	}
	seconds := float64(t.waited) / float64(t.game.Base.TickRate())
	text := "wait " + steptext.Number(exact.Round(seconds, 2)) + "s"
	if t.watch != "" {
		text = "watch " + t.watch
	}
	t.route, t.wait, t.waited = append(t.route, text+details(*t.wait)), nil, 0
}

// cutscene returns the name of the cutscene that plays, or "".
func (t *transcript) cutscene() string {
	for _, locker := range t.game.keyer.lockers {
		if script := t.game.e.StepOf(locker.Thread).Place.Script; script.Kind == flow.KindSequence {
			return script.Name
		}
	}
	return ""
}

// label names an entity. One without a name is told by its prefab and by where it is.
func (t *transcript) label(id flow.EntityID) string {
	if name := t.game.e.Entity(id).Name; name != "" {
		return name
	}
	prefab, _, _ := strings.Cut(t.game.e.Label(id), "#")
	if prefab == "" {
		prefab = "object"
	}
	return "the " + prefab + " near " + roughly(t.game.host.Pose(id).At)
}

// brief quotes the start of a line.
func brief(text string) string {
	const most = 48
	if letters := []rune(text); len(letters) > most {
		text = strings.TrimSpace(string(letters[:most-3])) + "..."
	}
	return strconv.Quote(text)
}
