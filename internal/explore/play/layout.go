package play

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/nav"
)

// maxLayouts is how many layouts a game keeps. It forgets them all when it has more.
const maxLayouts = 256

// layout is the space that some solids and volumes leave to the player. It never changes, but for its caches.
type layout struct {
	free    *nav.Mesh // among the solids
	volumes []volume
	meshes  map[digest.Sum]*nav.Mesh // by a region's inside: with all the other volumes as solids
	regions map[regionID]*region
}

type layouts map[digest.Sum]*layout

// volume is one that counts, and that admits the player.
type volume struct {
	obstacle
	target *nav.Target
	edge   []nav.Part // made when first needed
}

// obstacle is a solid or a volume where it is.
type obstacle struct {
	sum      digest.Sum // tells it from all others
	id       flow.EntityID
	isVolume bool
	// outOfReach is set for a volume whose `reachable` does not hold. It is never entered, and is in nobody's way.
	outOfReach bool
	solid      nav.Solid
}

// regionID names a part of a layout in which the player can go about without entering or leaving a volume.
type regionID struct {
	inside digest.Sum // of the volumes that it lies in
	area   nav.Area
}

// layoutOf returns the layout of some obstacles, for a player.
func (g *Game) layoutOf(obstacles []obstacle, player *core.Entity) *layout {
	sum := digest.Sum(player.Template)
	for i := range obstacles {
		sum += obstacles[i].sum
	}
	if known := g.layouts[sum]; known != nil {
		return known
	}
	if len(g.layouts) == maxLayouts {
		clear(g.layouts)
	}
	l := &layout{meshes: map[digest.Sum]*nav.Mesh{}, regions: map[regionID]*region{}}
	// Areas are numbered by the order of the solids, which must not depend on the route to a state.
	obstacles = slices.SortedFunc(slices.Values(obstacles), func(a, b obstacle) int { return cmp.Compare(a.sum, b.sum) })
	var solids []nav.Solid
	for _, o := range obstacles {
		o.solid = g.solidOf(o.id, o.isVolume)
		if o.isVolume {
			l.volumes = append(l.volumes, volume{obstacle: o})
		} else {
			solids = append(solids, o.solid)
		}
	}
	walker := g.solidOf(player.ID, false)
	walker.At, walker.Rotation = flow.Vec{}, 0
	l.free = nav.NewMesh(solids, walker)
	for i := range l.volumes {
		l.volumes[i].target = l.free.Target(l.volumes[i].solid)
	}
	g.layouts[sum] = l
	return l
}

// solidOf returns an entity's volume or body where it is. It takes the declared shape, which every kind of world has.
func (g *Game) solidOf(id flow.EntityID, isVolume bool) nav.Solid {
	spec, pose := &g.e.TemplateOf(g.e.Entity(id)).Spec, g.host.Pose(id)
	switch {
	case isVolume:
		return nav.Solid{Shape: spec.Volume.Shape, At: pose.At, Rotation: pose.Rotation}
	case spec.Shape != nil:
		return nav.Solid{Shape: *spec.Shape, At: pose.At, Rotation: pose.Rotation}
	}
	return g.host.SolidOf(id)
}

// obstacleOf describes an entity as a solid, or as a volume.
func (g *Game) obstacleOf(entity *core.Entity, isVolume, outOfReach bool) obstacle {
	sum := digest.Sum(entity.Template).Bool(isVolume).Bool(outOfReach)
	if g.rules.Templates[entity.Template].Position || !g.e.TemplateOf(entity).Declared {
		pose := g.host.Pose(entity.ID)
		sum = sum.Int(rounded(pose.At.X)).Int(rounded(pose.At.Y)).Int(rounded(pose.Rotation))
	}
	return obstacle{sum: sum, id: entity.ID, isVolume: isVolume, outOfReach: outOfReach}
}

// rounded drops what rounding errors add to a coordinate along a walk.
func rounded(x float64) int64 { return int64(math.Round(x * 1000)) }

func (v *volume) holds(p flow.Vec) bool { return v.target.Touches(p, flow.Vec{}) }

// meshAt returns the mesh in which the player at a point goes about, and the sum of the volumes there.
func (l *layout) meshAt(p flow.Vec) (*nav.Mesh, digest.Sum) {
	var inside digest.Sum
	for i := range l.volumes {
		if l.volumes[i].holds(p) {
			inside += l.volumes[i].sum
		}
	}
	if l.meshes[inside] == nil {
		var others []nav.Solid
		for i := range l.volumes {
			if v := &l.volumes[i]; !v.outOfReach && !v.holds(p) {
				others = append(others, v.solid)
			}
		}
		l.meshes[inside] = l.free
		if others != nil {
			l.meshes[inside] = l.free.With(others...)
		}
	}
	return l.meshes[inside], inside
}

// regionNear returns the region that a point is in or, if it lies within a solid, is nearest to.
func (l *layout) regionNear(p flow.Vec) regionID {
	mesh, inside := l.meshAt(p)
	_, area := mesh.Nearest(p, nav.NoArea)
	return regionID{inside, area}
}

// region is a part of a layout, with what is known of the points in it.
type region struct {
	regionID
	layout    *layout
	mesh      *nav.Mesh
	crossings []crossing
	surveyed  bool // the crossings have been found
	spots     map[spotKey][]nav.Part
}

// regionAt returns the region of a player who is at a point.
func (l *layout) regionAt(p flow.Vec) *region {
	id := l.regionNear(p)
	if l.regions[id] == nil {
		l.regions[id] = &region{regionID: id, layout: l, mesh: l.meshes[id.inside], spots: map[spotKey][]nav.Part{}}
	}
	return l.regions[id]
}

// holds reports whether the player can stand at a point without leaving the region.
func (r *region) holds(p flow.Vec) bool {
	if r.mesh.AreaAt(p) != r.area {
		return false
	}
	_, inside := r.layout.meshAt(p)
	return inside == r.inside
}

// crossing is all the ways from one region into another, across the edge of a volume.
type crossing struct {
	volume digest.Sum
	enters bool
	to     regionID
	ways   []nav.Part // each leads from its Outside, in this region, to its Inside
}

// exits returns the ways out of the region.
func (r *region) exits() []crossing {
	if r.surveyed {
		return r.crossings
	}
	r.surveyed = true
	l := r.layout
	_, whole := l.free.Nearest(r.mesh.PointIn(r.area), nav.NoArea)
	for i := range l.volumes {
		v := &l.volumes[i]
		if _, meets := l.free.Inside(whole, v.solid); !meets {
			continue
		}
		// Split finds a way through the narrowest gap, and the edge has one wherever other volumes lie across this one.
		for _, part := range slices.Concat(l.free.Split(whole, v.solid), l.edgeOf(v)) {
			if !part.Borders || v.holds(part.Outside) || !v.holds(part.Inside) || l.free.AreaAt(part.Inside) != whole || l.free.AreaAt(part.Outside) != whole {
				continue
			}
			if r.holds(part.Outside) && !v.outOfReach {
				r.addWay(v, true, part)
			} else if r.holds(part.Inside) {
				r.addWay(v, false, nav.Part{Outside: part.Inside, Inside: part.Outside})
			}
		}
	}
	return r.crossings
}

func (l *layout) edgeOf(v *volume) []nav.Part {
	if v.edge == nil {
		v.edge = l.free.Edge(v.solid)
	}
	return v.edge
}

func (r *region) addWay(v *volume, enters bool, way nav.Part) {
	to := r.layout.regionNear(way.Inside)
	at := slices.IndexFunc(r.crossings, func(c crossing) bool { return c.to == to })
	if at < 0 {
		at, r.crossings = len(r.crossings), append(r.crossings, crossing{volume: v.sum, enters: enters, to: to})
	}
	r.crossings[at].ways = append(r.crossings[at].ways, way)
}

// landmarks returns points of which every region of the layout has at least one.
func (l *layout) landmarks() (points []flow.Vec) {
	for area := range l.free.Areas() {
		inArea := l.free.PointIn(nav.Area(area + 1))
		points = append(points, inArea)
		for i := range l.volumes {
			if inside, meets := l.free.Inside(nav.Area(area+1), l.volumes[i].solid); meets {
				points = append(points, inside)
			}
		}
	}
	for i := range l.volumes {
		for _, part := range l.edgeOf(&l.volumes[i]) {
			points = append(points, part.Outside, part.Inside)
		}
	}
	return points
}
