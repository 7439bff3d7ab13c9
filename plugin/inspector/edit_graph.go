package inspector

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// graphEditor is the state of editing graphs: what is selected, and what is being dragged.
type graphEditor struct {
	in     *Inspector
	canvas *graphCanvas
	area   ui.Rect
	hit    graphHit
	// selected has nodes by name, so that it outlasts an edit. One of them is picked, and shows in the form.
	selected map[string]bool
	entered  []enteredGraph // the way to the subgraph that is shown
	placed   string         // the node that was just added or moved, which is to be brought into view

	move         ui.Drag[string]
	carried      []*graphNode
	carriedWires []int
	wire         ui.Drag[editor.Pin]
	band         ui.Band
	// checked is the verdict on the dragged wire, for what the cursor was last on.
	checked struct {
		hit     graphHit
		end     editor.Pin
		refusal error
	}
}

// enteredGraph is one step into a subgraph, with how the outer graph was shown.
type enteredGraph struct {
	outer, inner string
	run          core.RunID
	viewport     viewport
}

const graphHint = "Drag from a pin to make a wire. Right-click for a menu, drag with the right button to pan, and turn the wheel to zoom."

// showsGraph reports whether a script is shown by editGraph.
func (in *Inspector) showsGraph(script *core.Script) bool {
	return in.editing != nil && script.Kind == flow.KindGraph && script.Pins != nil && !in.scripts.outline
}

// editGraph draws a graph with its pins, and takes the gestures on it.
func (in *Inspector) editGraph(area ui.Rect, script *core.Script) {
	u, v, g := &in.ui, &in.scripts, &in.editing.graphs
	g.in, g.area = in, area
	if g.canvas == nil || g.canvas.picture != v.picture {
		g.show(script)
		if node := g.canvas.byName[g.placed]; node != nil {
			v.viewport.bringIntoView(node.box, area)
		}
		g.placed = ""
	}
	g.followPick()
	g.band.Offer(u, area, struct{}{}) // the left button does not pan; a node or a pin under it makes a later offer
	g.frame(area)
	if g.move.Began(u) {
		g.selectOnPress(g.canvas.byName[g.move.Payload])
		g.pickUp()
	}
	g.draw(area)
	if len(g.canvas.nodes) == 0 && u.EmptyView(area, "This graph has no nodes yet",
		"Start with a node that hears an event, such as \"on\". Then drag from its pins to add what follows.", "Add the first node") {
		g.offerNodes(editor.Pin{}, flow.Vec{})
		return
	}
	g.takeClicks()
	g.finishDrags()
	g.shortcuts()
	g.showBrokenWires(area)
}

// show lays a graph out anew, after an edit or in place of another.
func (g *graphEditor) show(script *core.Script) {
	if g.canvas == nil || g.canvas.Script.Name != script.Name {
		g.selected = map[string]bool{}
	}
	g.in.learn(script) // which adds the steps that are switched off
	g.canvas, g.hit = g.in.newGraphCanvas(script), graphHit{}
	g.in.scripts.picture = g.canvas.picture
	g.pickUp()
}

// followPick brings the selection into line with a pick that was made elsewhere, such as by an event's "Show".
func (g *graphEditor) followPick() {
	v := &g.in.scripts
	node := g.canvas.nodeAt(v.picked)
	if node == nil || !g.selected[node.Title] {
		clear(g.selected)
	}
	if node != nil {
		g.selected[node.Title] = true
		if v.picked.Parent == node.Place {
			v.picked = node.Place // a node and its step are one thing in the text
		}
	}
}

// selection returns the selected nodes, in the order written.
func (g *graphEditor) selection() (nodes []*graphNode) {
	for i := range g.canvas.nodes {
		if node := &g.canvas.nodes[i]; g.selected[node.Title] {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// selectNodes selects the nodes that pass a test, and picks the last.
func (g *graphEditor) selectNodes(test func(*graphNode) bool) {
	var last *core.Place
	for i := range g.canvas.nodes {
		node := &g.canvas.nodes[i]
		if test(node) {
			g.selected[node.Title], last = true, node.Place
		} else {
			delete(g.selected, node.Title)
		}
	}
	g.in.selectPlace(last)
}

// selectOnPress selects a node that a drag or a menu starts on, unless it is part of the selection already.
func (g *graphEditor) selectOnPress(node *graphNode) {
	if node != nil && !g.selected[node.Title] {
		g.selectNodes(func(other *graphNode) bool { return other == node || g.in.ui.Shift && g.selected[other.Title] })
	}
}

func (g *graphEditor) takeClicks() {
	u, hit := &g.in.ui, g.hit
	right := u.RightClicked(g.area)
	if !right && !u.Clicked(g.area) {
		return
	}
	switch {
	case hit.node != nil && right:
		g.selectOnPress(hit.node)
	case hit.node != nil && u.Shift:
		g.selectNodes(func(node *graphNode) bool { return g.selected[node.Title] != (node == hit.node) })
	case hit.node != nil:
		g.selectNodes(func(node *graphNode) bool { return node == hit.node })
	case hit.wire != nil && hit.wire.Data:
		g.selectNodes(func(node *graphNode) bool { return node == &g.canvas.nodes[hit.wire.To] }) // its form has the expression
		return
	case hit.wire != nil:
		g.in.selectPlace(hit.wire.Place)
	case !u.Shift:
		g.in.selectPlace(nil)
	}
	double := u.DoubleClicked(g.area) && !u.Shift
	switch {
	case right:
		u.OpenMenu(g.menu()...)
	case double && hit.node != nil:
		g.enter(hit.node)
	case double && hit.wire == nil:
		g.offerNodes(editor.Pin{}, g.unproject(u.Cursor))
	}
}

// canEnter reports whether a node has an inside: a graph, or steps of its own.
func (g *graphEditor) canEnter(node *graphNode) bool {
	_, isStep := g.canvas.KindOf(node.Title).(flow.StepNode)
	return g.subgraphOf(node) != nil || isStep && len(node.Place.Children) > 0 && g.holdsSteps(node.Place.Children[0])
}

func (g *graphEditor) holdsSteps(step *core.Place) bool {
	target, inFile := g.in.targetOf(step)
	return len(step.Children) > 0 || inFile && len(target.lists()) > 0
}

func (g *graphEditor) subgraphOf(node *graphNode) *core.Script {
	if kind, holds := g.canvas.KindOf(node.Title).(flow.SubgraphNode); holds && kind.Graph != "" {
		return g.in.drawnProgram().Scripts.Find(kind.Graph)
	}
	return nil
}

// enter shows the inside of a node, if it has one.
func (g *graphEditor) enter(node *graphNode) {
	in, v := g.in, &g.in.scripts
	inner := g.subgraphOf(node)
	if inner == nil {
		if g.canEnter(node) {
			in.selectPlace(node.Place.Children[0])
			v.setOutline(true)
		}
		return
	}
	if !g.isInside() {
		g.entered = nil
	}
	g.entered = append(g.entered, enteredGraph{v.name, inner.Name, v.run, v.viewport})
	var run core.RunID
	if called := v.activity.called[in.livePlace(node.Place)]; called != nil {
		run = called.ID
	}
	v.show(inner.Name, run)
	in.selectPlace(nil)
}

// isInside reports whether the graph that is shown was entered from another.
func (g *graphEditor) isInside() bool {
	return len(g.entered) > 0 && g.entered[len(g.entered)-1].inner == g.in.scripts.name
}

func (g *graphEditor) leave() {
	v, last := &g.in.scripts, g.entered[len(g.entered)-1]
	g.entered = g.entered[:len(g.entered)-1]
	v.show(last.outer, last.run)
	v.viewport, v.pinned = last.viewport, false
	g.in.selectPlace(nil)
}

// buttons adds the graph's buttons to the header.
func (g *graphEditor) buttons(bar *ui.Rect) {
	if g.canvas == nil {
		return
	}
	u := &g.in.ui
	if g.isInside() && u.ButtonLeft(bar, u.Join("‹ ", g.entered[len(g.entered)-1].outer), false) {
		g.leave()
	}
	if g.canvas.File != "" && u.ButtonRight(bar, "Add a node", false) {
		g.offerNodes(editor.Pin{}, g.freeSpot())
	}
}

func (g *graphEditor) shortcuts() {
	in, u := g.in, &g.in.ui
	if len(u.Keys) == 0 || in.scripts.picked == nil && in.beside { // the keys are then the player's
		return
	}
	switch {
	case u.Shortcut(ui.Plain, ebiten.KeyA):
		g.offerNodes(editor.Pin{}, g.spot())
	case u.Shortcut(ui.Ctrl, ebiten.KeyA):
		g.selectNodes(func(*graphNode) bool { return true })
	case u.Shortcut(ui.Ctrl, ebiten.KeyV):
		g.paste(u.Clipboard.Read(), g.spot())
	case g.isInside() && u.Shortcut(ui.Alt, ebiten.KeyArrowLeft):
		g.leave()
	case in.scripts.picked == nil:
	case u.Shortcut(ui.Plain, ebiten.KeyDelete), u.Shortcut(ui.Plain, ebiten.KeyBackspace):
		g.delete()
	case len(g.selected) == 0:
	case u.Shortcut(ui.Ctrl, ebiten.KeyC):
		g.copy()
	case u.Shortcut(ui.Ctrl, ebiten.KeyX):
		g.cut()
	case u.Shortcut(ui.Ctrl, ebiten.KeyD):
		g.duplicate()
	case u.Shortcut(ui.Ctrl, ebiten.KeyR):
		g.askForName()
	}
}

// showBrokenWires tells of the wires that cannot be drawn, and so cannot be selected, and offers to delete them.
func (g *graphEditor) showBrokenWires(area ui.Rect) {
	u, c := &g.in.ui, g.canvas
	if len(c.broken) == 0 {
		return
	}
	bar := area.Bottom(barHeight)
	u.Rect(bar, ui.Panel.Mix(ui.Red, 0.15))
	bar = bar.Inset(margin, 0)
	if u.ButtonRight(&bar, "Delete the broken wires", false) {
		g.disconnect(c.broken...)
	}
	u.Label(bar, u.Join("The wire ", c.broken[0].From, " -> ", c.broken[0].To, " names a node or a pin that is not there."), ui.Red)
}
