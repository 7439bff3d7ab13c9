package host

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/internal/nav"
)

const (
	// keptLayouts is how many layouts are kept, so that a gate that opens and closes again costs no new mesh.
	keptLayouts = 4
	// keptMeshes is for how many shapes of walker a layout keeps its meshes.
	keptMeshes = 64
)

// layout is one set of enabled static solids, with the meshes that walkers have needed in it.
type layout struct {
	sum    digest.Sum
	meshes map[digest.Sum]*nav.Mesh // by the walker's shape
}

// solids follows the enabled static solids, from the first time that something asks for a mesh.
type solids struct {
	layouts []layout        // the current one first
	ids     []flow.EntityID // those in the current layout
	listed  []bool          // by the index of the id: whether it is among them
	current bool            // no solid has changed since they were listed
}

// noteSolid is called after anything happens to an entity that could change it as a static solid.
func (h *Host) noteSolid(id flow.EntityID) {
	if h.orders.solids.current && (dense.Get(h.orders.solids.listed, core.Index(id)) || h.blocksWalkers(id)) {
		h.orders.solids.current = false
	}
}

// bodyKind returns the kind of an entity's body, and whether it has one that is enabled. A game without physics has
// no bodies, so there the declared one counts.
func (h *Host) bodyKind(id flow.EntityID) (kind flow.BodyKind, solid bool) {
	entity := h.Engine.Entity(id)
	if entity == nil || entity.Flags&core.EntityDisabled != 0 || h.roster.find(id) == nil {
		return 0, false
	}
	if b := h.body(id); b != nil {
		return b.Kind(), true
	}
	if declared := h.Engine.TemplateOf(entity).Spec.Body; declared != nil {
		return declared.Kind, true
	}
	return 0, false
}

// blocksWalkers reports whether walks go round an entity. One that is itself finding its way does not block.
func (h *Host) blocksWalkers(id flow.EntityID) bool {
	kind, solid := h.bodyKind(id)
	return solid && kind == flow.Static && dense.Get(h.orders.routes, core.Index(id)).walker != id
}

// SolidOf returns an entity's shape where it is: that of its body, or else the one with which it enters volumes.
func (h *Host) SolidOf(id flow.EntityID) nav.Solid {
	pose := h.Pose(id)
	solid := nav.Solid{At: pose.At, Rotation: pose.Rotation}
	if b := h.body(id); b != nil {
		solid.Pieces = b.Shape()
	} else if parts := h.Placement(id).Parts; parts != nil && parts.HasActor {
		solid.Shape = h.ShapeOf(parts.Actor.Shape)
	} else if rec := h.roster.find(id); rec != nil {
		solid.Shape = h.ShapeOf(h.declared(rec.template).shape)
	}
	return solid
}

// footprint returns an entity's shape around its own position. What can move can also turn in every tick, and each
// angle would need a mesh of its own. So, unless it is turned by right angles, it counts as the circle around it.
func (h *Host) footprint(id flow.EntityID) nav.Solid {
	solid := h.SolidOf(id)
	solid.At, solid.Rotation = flow.Vec{}, math.Mod(solid.Rotation, 360)
	if math.Mod(solid.Rotation, 90) == 0 || h.blocksWalkers(id) {
		return solid
	}
	reach := 0.0
	eachCorner(solid, func(corner flow.Vec, radius float64) { reach = max(reach, exact.Length(corner.X, corner.Y)+radius) })
	return nav.Solid{Shape: flow.Shape{Circle: reach}}
}

// eachCorner visits the points that define a solid's shape, each with the radius by which the shape reaches past it.
func eachCorner(solid nav.Solid, visit func(corner flow.Vec, radius float64)) {
	s := solid.Shape
	visit(flow.Vec{X: s.Box.X / 2, Y: s.Box.Y / 2}, s.Circle+s.Radius)
	for _, corners := range [...][]flow.Vec{s.Polygon, s.Segment} {
		for _, corner := range corners {
			visit(corner, s.Radius)
		}
	}
	for _, piece := range solid.Pieces {
		for _, corner := range piece.Corners {
			visit(corner, piece.Radius)
		}
	}
}

// sumOf returns a hash that tells a solid from any other.
func sumOf(solid nav.Solid) digest.Sum {
	sum := digest.Sum(len(solid.Shape.Polygon)).Add(uint64(len(solid.Pieces)))
	add := func(point flow.Vec, amount float64) {
		sum = sum.Add(math.Float64bits(point.X)).Add(math.Float64bits(point.Y)).Add(math.Float64bits(amount))
	}
	add(solid.At, solid.Rotation)
	eachCorner(solid, add)
	return sum
}

// MeshFor returns the space that the enabled static solids leave to an entity. While they stay the same, or if they
// come back to how they lately were, it returns the same Mesh for all entities of that shape.
func (h *Host) MeshFor(walker flow.EntityID) *nav.Mesh {
	if !h.orders.solids.current {
		h.listSolids()
	}
	shape, meshes := h.footprint(walker), h.orders.solids.layouts[0].meshes
	key := sumOf(shape)
	if meshes[key] == nil {
		if len(meshes) == keptMeshes {
			clear(meshes)
		}
		// A restore changes the order in which entities are stored, but not that of their ids.
		slices.SortFunc(h.orders.solids.ids, cmp.Compare)
		list := make([]nav.Solid, len(h.orders.solids.ids))
		for i, id := range h.orders.solids.ids {
			list[i] = h.SolidOf(id)
		}
		meshes[key] = nav.NewMesh(list, shape)
		if h.Hooks.Walk != nil {
			meshes[key].KeepClear() // the game's collision code may refuse a step that touches a solid
		}
	}
	return meshes[key]
}

// listSolids finds the enabled static solids, and makes their layout the current one.
func (h *Host) listSolids() {
	s := &h.orders.solids
	clear(s.listed)
	s.ids = s.ids[:0]
	var sum digest.Sum
	for entity := range h.Engine.Entities.All() {
		if id := entity.ID; id != 0 && h.blocksWalkers(id) {
			s.ids, *dense.At(&s.listed, core.Index(id)) = append(s.ids, id), true
			sum += sumOf(h.SolidOf(id))
		}
	}
	at := slices.IndexFunc(s.layouts, func(l layout) bool { return l.sum == sum })
	if at < 0 {
		at = min(len(s.layouts), keptLayouts-1)
		s.layouts = append(s.layouts[:at], layout{sum, map[digest.Sum]*nav.Mesh{}})
	}
	found := s.layouts[at]
	copy(s.layouts[1:], s.layouts[:at])
	s.layouts[0], s.current = found, true
}
