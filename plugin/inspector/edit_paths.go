package inspector

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// pathEditor shows the ways that the open sequence's actors and its camera take, with handles to move and to bend them.
type pathEditor struct {
	paths []trackPath
	drag  ui.Drag[pathGrip]

	// Memory for the path that is being drawn.
	points []editor.Waypoint
	curve  sequence.Path
}

type trackPath struct {
	track  *editor.Track
	points []editor.Waypoint
	labels []string // the times of the points
}

// pathGrip is a handle of a path: that of a key, or the one on the way to it.
type pathGrip struct {
	key     *editor.Key
	bend    bool
	seconds float64 // of the key that a bend would add
}

var (
	smooth        = cinematics.Curve{Ease: "spline"}
	smoothEase, _ = smooth.Easing() // it is one of the eases
)

func (in *Inspector) readPaths() {
	v, s := &in.editing.world.paths, in.editing.world.actors.sequence
	v.paths = nil
	for _, track := range s.Tracks {
		if !track.HasPath() {
			continue
		}
		path := trackPath{track: track, points: s.Waypoints(track)}
		for _, point := range path.points {
			path.labels = append(path.labels, s.Spell(point.Seconds))
		}
		v.paths = append(v.paths, path)
	}
}

// editPaths draws the paths and handles the mouse on them. It reports whether the cursor is on one of their handles.
func (in *Inspector) editPaths() (pointedAt bool) {
	u, v, area := &in.ui, &in.editing.world.paths, in.world.area
	var grip pathGrip
	for i := range v.paths {
		// The camera's path would slide under the picture that it leads, so it shows only from elsewhere.
		if path := &v.paths[i]; path.track.TrackID != editor.CameraTrack || in.editing.world.framing.active() {
			in.showPath(path, &grip)
		}
	}
	switch {
	case v.drag.Dropped(u):
		in.dropOnPath(v.drag.Payload)
	case grip.key == nil:
	case u.Clicked(area) && !grip.bend:
		in.scrubTo(grip.key.At.Seconds)
		in.selectPath(in.editing.world.actors.sequence.File, grip.key.Path)
	case u.RightClicked(area):
		in.openPathMenu(grip)
	case grip.bend:
		u.Tooltip(area, "Drag to bend the path.")
	}
	if grip.key != nil {
		v.drag.Offer(u, area, grip)
	}
	return grip.key != nil
}

// shownPoints returns the points of a path with what the running sequence has worked out, and as a drag would leave them.
func (in *Inspector) shownPoints(path *trackPath) []editor.Waypoint {
	u, v := &in.ui, &in.editing.world.paths
	v.points = append(v.points[:0], path.points...)
	run, actor := in.shownRun(), in.actorOf(path.track.Actor())
	for i := range v.points {
		switch point := &v.points[i]; {
		case point.At.IsSet():
		case run != nil:
			point.At = sequence.Of(in.shownParts().Engine).KeyValue(run, in.livePlace(path.track.Place), i)
		case point.Key == nil && in.playhead() == 0 && actor != 0:
			point.At = flow.Vector(in.shownParts().Host.Pose(actor).At)
		}
	}
	grip := v.drag.Payload
	if at := slices.IndexFunc(v.points, func(p editor.Waypoint) bool { return p.Key == grip.key }); at >= 0 && v.drag.Moving(u) {
		to := in.snapPoint(in.cursorInWorld())
		u.Explain(in.pointText(to))
		if grip.bend {
			v.points[at].Ease = smoothEase
			v.points = slices.Insert(v.points, at, editor.Waypoint{Seconds: grip.seconds, Ease: smoothEase})
		}
		v.points[at].At = flow.Vector(to)
	}
	return v.points
}

// showPath draws one path. It sets the grip if the cursor is on one of its handles.
func (in *Inspector) showPath(path *trackPath, grip *pathGrip) {
	w, v, s := &in.world, &in.editing.world.paths, in.editing.world.actors.sequence
	points, actor := in.shownPoints(path), in.actorOf(path.track.Actor())
	ink, isCamera := ui.Amber, path.track.TrackID == editor.CameraTrack
	if isCamera {
		ink = ui.Violet
	}
	// An actor goes before the handles that it stands on, since dragging it keys the playhead's time and not theirs.
	offer := func(h handle, g pathGrip) {
		if in.addHandle(h) && (actor == 0 || distance(h.at, in.shownParts().Host.Pose(actor).At)*w.zoom() > handleReach) {
			*grip = g
		}
	}
	// A path of many keys has fewer pieces between each two, and leaves out what is too close together to tell apart.
	const mostPieces, manyKeys = 24, 50
	pieces, gap := min(max(mostPieces*manyKeys/4/max(len(points), 1), 1), mostPieces), 0.0
	if len(points) > manyKeys {
		gap = handleReach / w.zoom()
	}
	var reached flow.Vec // where the last line ends
	v.curve.Clear()
	for _, point := range points {
		v.curve.Add(point.Seconds, point.Ease, point.At.Vec())
	}
	for i, joined := 1, false; i < len(points); i++ {
		from, to := &points[i-1], &points[i]
		if joined && i+1 < len(points) && to.At.IsSet() && isWithin(reached, to.At.Vec(), gap) {
			continue
		}
		if !isKnown(points, i) {
			joined = false
			continue
		}
		if to.Key != nil && to.Key.Curve.Ease == "step" || from.Seconds == to.Seconds {
			w.sketch.line(1, ink.Alpha(0.35), from.At.Vec(), to.At.Vec())
			joined = false
			continue
		}
		if !joined {
			w.sketch.line(1.5, ink, from.At.Vec())
		}
		for piece := 1; piece <= pieces; piece++ {
			w.sketch.extend(v.curve.Towards(i, float64(piece)/float64(pieces)))
		}
		reached, joined = to.At.Vec(), true
		// A key between two of the camera's would also change how its zoom blends.
		middle := s.NearestTick((from.Seconds + to.Seconds) / 2)
		if !isCamera && !v.drag.Moving(&in.ui) && from.Seconds < middle && middle < to.Seconds && distance(from.At.Vec(), to.At.Vec())*w.zoom() > 4*handleReach {
			at := v.curve.Towards(i, (middle-from.Seconds)/(to.Seconds-from.Seconds))
			offer(handle{at: at, shape: hollowHandle, ink: ink}, pathGrip{to.Key, true, middle})
		}
	}
	labelled := len(points) == len(path.labels) && (isCamera || actor != 0 && actor == in.actorOf(in.editing.world.actors.selected))
	for i := range points {
		point := &points[i]
		picked := point.Written && point.Key.Place != nil && point.Key.Place == in.scripts.picked
		if !point.Written || i > 0 && !picked && isWithin(reached, point.At.Vec(), 2*gap) {
			continue
		}
		reached = point.At.Vec()
		h := handle{at: reached, shape: diamondHandle, ink: ink, lit: picked}
		if labelled {
			h.label = path.labels[i]
		}
		offer(h, pathGrip{key: point.Key})
	}
}

// isWithin reports whether two points are less than a gap apart along both axes.
func isWithin(a, b flow.Vec, gap float64) bool {
	return math.Abs(a.X-b.X) < gap && math.Abs(a.Y-b.Y) < gap
}

// isKnown reports whether the way to a point can be drawn. A spline also depends on the points on either side.
func isKnown(points []editor.Waypoint, to int) bool {
	first, last := to-1, to
	if points[to].Ease.IsSpline() {
		first, last = max(first-1, 0), min(last+1, len(points)-1)
	}
	return !slices.ContainsFunc(points[first:last+1], func(p editor.Waypoint) bool { return !p.At.IsSet() })
}

func (in *Inspector) dropOnPath(grip pathGrip) {
	s, to := in.editing.world.actors.sequence, in.snapPoint(in.cursorInWorld())
	switch {
	case !slices.Contains(s.Tracks, grip.key.Track): // the text has changed during the drag
	case grip.bend:
		in.keyInPicture("Bend the path", func(d *edit.Document) (edit.Path, error) { return s.Bend(d, grip.key, grip.seconds, to) })
	default:
		in.keyInPicture("Move the key", func(d *edit.Document) (edit.Path, error) { return grip.key.Path, s.MoveWaypoint(d, grip.key, to) })
	}
}

func (in *Inspector) openPathMenu(grip pathGrip) {
	s, keys := in.editing.world.actors.sequence, grip.key.Track.InTimeOrder()
	if keys[0].At.Seconds == 0 {
		keys = keys[1:] // no way leads to it
	}
	shape := func(label string, curve cinematics.Curve) ui.Choice {
		return ui.Choice{Label: label, Do: func() { in.change(label, s.File, func(d *edit.Document) error { return s.SetCurve(d, keys, curve) }) }}
	}
	choices := []ui.Choice{shape("Smooth the path", smooth), shape("Straighten the path", cinematics.Curve{})}
	if !grip.bend {
		choices = append(choices, ui.Choice{Label: "Delete the key", Divided: true, Do: func() {
			if in.change("Delete the key", s.File, func(d *edit.Document) error { return s.DeleteKeys(d, []*editor.Key{grip.key}) }) {
				in.selectPlace(nil)
			}
		}})
	}
	in.ui.OpenMenu(choices...)
}
