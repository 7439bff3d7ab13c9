package relevance

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// PlayerTag is the tag by which a search finds the player.
const PlayerTag = "Player"

// world is what the model knows of entities. It goes by their templates: a declared entity, or a prefab.
type world struct {
	declared  map[string][]*core.Template // by name; levels may each have their own
	hosts     map[string][]*core.Template // by script: those that it may run on
	sequences map[string]cinematics.Sequence
	roles     map[role]cinematics.Role
	isPlaced  map[string]bool    // the prefabs that other templates build on
	starts    map[string][]start // by sequence
	resolving map[role]bool

	tagSteps                         []*index.Use            // those that give a tag
	spawned, removed, enabled, moved map[*core.Template]bool // whether some step may do that to one
	waypoints                        map[*core.Template][]flow.Vec
	lasting                          map[int32]bool // the levels that are always loaded
}

// surveyWorld fills in all that the places need to know before they are linked.
func (m *Model) surveyWorld() {
	m.world = world{
		declared: map[string][]*core.Template{}, hosts: map[string][]*core.Template{},
		sequences: map[string]cinematics.Sequence{}, roles: map[role]cinematics.Role{},
		spawned: map[*core.Template]bool{}, removed: map[*core.Template]bool{}, enabled: map[*core.Template]bool{}, moved: map[*core.Template]bool{},
		waypoints: map[*core.Template][]flow.Vec{}, lasting: map[int32]bool{0: true},
		isPlaced: map[string]bool{}, starts: map[string][]start{}, resolving: map[role]bool{},
	}
	for _, t := range m.program.Templates {
		m.isPlaced[t.Spec.Prefab] = true
		if t.Declared {
			m.declared[t.Spec.Name] = append(m.declared[t.Spec.Name], t)
		}
	}
	for _, sequence := range m.Linked.Specs.Sequences {
		m.sequences[sequence.Name] = sequence
		for _, r := range sequence.Roles {
			m.roles[role{sequence.Name, r.Name}] = r
		}
	}
	for _, first := range m.program.Levels.List[0].Levels {
		m.lasting[first.Index] = !slices.ContainsFunc(m.index.Uses, func(use index.Use) bool {
			return use.Kind == symbol.Level && use.Access == symbol.Stop && (use.Text == first.Name || use.Computed())
		})
	}
	for _, p := range m.places {
		for _, use := range p.uses {
			if use.Kind == symbol.Tag && use.Access == symbol.Set {
				m.tagSteps = append(m.tagSteps, use)
			}
			if use.Kind == symbol.Prefab && use.Access == symbol.Start {
				for _, t := range m.prefabsNamed(use.Text) {
					m.spawned[t] = true
				}
			}
		}
	}
	for _, t := range m.program.Templates {
		for _, s := range t.Scripts {
			if m.mayExist(t) {
				m.hosts[s.Name] = append(m.hosts[s.Name], t)
			}
		}
	}
	m.findStarts()
	m.followStarts()
	for _, p := range m.places {
		for _, use := range p.uses {
			if use.Kind == symbol.Entity && use.Access == symbol.Stop {
				for _, t := range m.targets(p, use) {
					m.removed[t] = true
				}
			}
		}
	}
}

// followStarts adds the hosts of the scripts that other scripts start.
func (m *Model) followStarts() {
	for grew := true; grew; {
		grew = false
		for _, p := range m.places {
			for _, use := range p.uses {
				if use.Kind != symbol.Script || use.Access != symbol.Start {
					continue
				}
				for _, s := range m.scriptsNamed(use) {
					before := m.hosts[s.Name]
					m.hosts[s.Name] = distinct(slices.Concat(before, m.targets(p, use)))
					grew = grew || len(m.hosts[s.Name]) > len(before)
				}
			}
		}
	}
}

// targets returns the templates of the entities at which a use may take effect.
func (m *Model) targets(p *place, use *index.Use) []*core.Template {
	switch {
	case use.At.Kind == index.AtNamed:
		return m.resolve(p.Script, use.At.Entity)
	case use.At.Kind == index.AtLevel:
		return nil
	case use.Kind == symbol.Entity && use.At.Kind != index.AtSelf:
		return m.resolve(p.Script, strings.TrimSuffix(strings.TrimPrefix(use.Text, "${"), "}"))
	case use.At.Kind == index.AtComputed:
		return m.program.Templates
	}
	return m.hosts[p.Script.Name]
}

// resolve returns the templates of the entities that a text may give in a script.
func (m *Model) resolve(s *core.Script, entity string) []*core.Template {
	entity = strings.TrimSpace(entity)
	if entity == "self" || entity == "" {
		return m.hosts[s.Name]
	}
	if _, isRole := m.roles[role{s.Name, entity}]; isRole {
		return m.actorsOf(s, entity)
	}
	if m.variableNamed(s, entity) != nil && m.declared[entity] == nil || s.Locals.Find(entity) != nil {
		return m.program.Templates
	}
	return m.entitiesNamed(entity)
}

// entitiesNamed returns the templates of the entities that a name may find. Any other text may give any.
func (m *Model) entitiesNamed(name string) []*core.Template {
	if m.declared[name] == nil || m.isSpawnedAs(name) {
		return m.program.Templates
	}
	return m.declared[name]
}

// mayHave returns the templates of the entities that may have a tag.
func (m *Model) mayHave(tag string) []*core.Template {
	return slices.DeleteFunc(slices.Clone(m.program.Templates), func(t *core.Template) bool { return !m.mayHaveTag(t, tag) })
}

func (m *Model) isSpawnedAs(name string) bool {
	return slices.ContainsFunc(m.index.Of(symbol.Name{Kind: symbol.Entity, Text: name}, symbol.Define), func(use *index.Use) bool { return use.Script() != "" })
}

func (m *Model) prefabsNamed(name string) []*core.Template {
	if t := m.program.Prefabs.Find(strings.TrimSpace(name)); t != nil {
		return []*core.Template{t}
	}
	return m.program.Prefabs.List
}

// isPermanent reports whether a name finds an entity in every state.
func (m *Model) isPermanent(name string) bool {
	found := m.declared[name]
	return len(found) == 1 && !m.removed[found[0]] && m.lasting[found[0].Level]
}

// isAlwaysThere reports whether a text gives an entity whenever a place is reached.
func (m *Model) isAlwaysThere(p *place, entity string) bool {
	if entity == "self" {
		return len(m.hosts[p.Script.Name]) > 0 && !slices.ContainsFunc(m.program.Levels.List, func(l *core.Level) bool { return slices.Contains(l.Scripts, p.Script) })
	}
	return m.variableNamed(p.Script, entity) == nil && m.isPermanent(entity)
}

func (m *Model) hasTag(t *core.Template, name string) bool {
	return slices.ContainsFunc(t.Spec.Tags, func(own string) bool { return own == name || strings.HasPrefix(own, name+".") })
}

func (m *Model) isPlayer(t *core.Template) bool { return m.hasTag(t, PlayerTag) }

// mayHaveTag reports whether an entity has a tag from the start, or some step gives it.
func (m *Model) mayHaveTag(t *core.Template, name string) bool {
	return name == "" || m.hasTag(t, name) || slices.ContainsFunc(m.tagSteps, func(use *index.Use) bool {
		start, _, _ := strings.Cut(use.Text, "${")
		return strings.HasPrefix(use.Text, name) || use.Computed() && strings.HasPrefix(name, start)
	})
}

func isSolid(t *core.Template) bool { return t.Spec.Body != nil && t.Spec.Body.Kind == flow.Static }

// isActor reports whether an entity can enter volumes.
func (m *Model) isActor(t *core.Template) bool {
	return t.Spec.Shape != nil && !isSolid(t) && m.mayExist(t)
}

func (m *Model) mayExist(t *core.Template) bool {
	return t.Declared || m.spawned[t] || m.hasGameCode() && !m.isPlaced[t.Spec.Name]
}

// hasGameCode reports whether the game's real actions are there, which may spawn the prefabs that no level places.
func (m *Model) hasGameCode() bool { return m.game.Actions.Len() > 0 }

// movesFreely reports whether something other than scripts moves an entity: the player, the game or physics.
func (m *Model) movesFreely(t *core.Template) bool {
	return m.isPlayer(t) || t.Spec.External || t.Spec.Body != nil && t.Spec.Body.Kind == flow.Dynamic && m.waypoints[t] == nil && !m.moved[t]
}

// linkWorld links the facts about entities, levels and scripts to each other.
func (m *Model) linkWorld() {
	ground := m.named(geometry, "")
	ground.need(m.named(tag, PlayerTag), m.named(tagHolders, PlayerTag))
	if len(m.mayHave(PlayerTag)) == 0 {
		ground.need(m.guess("no entity is tagged " + PlayerTag + ", so nobody uses, enters or touches anything"))
	}
	for _, t := range m.program.Templates {
		there := m.of(existence, t)
		there.need(m.named(level, m.program.Levels.Names[t.Level]))
		m.of(motion, t).need(there)
		m.of(exactMotion, t).need(m.of(motion, t))
		if m.moved[t] {
			m.of(motion, t).need(m.of(exactMotion, t))
		}
		for _, name := range t.Spec.Tags {
			m.named(tagHolders, name).need(there)
		}
		if isSolid(t) || m.mayHaveTag(t, PlayerTag) {
			ground.need(m.of(exactMotion, t))
		}
		m.linkMoves(t)
	}
	for _, l := range m.program.Levels.List {
		for _, s := range l.Scripts {
			m.named(started, s.Name).need(m.named(level, l.Name))
		}
		for _, inner := range l.Levels {
			m.named(level, inner.Name).need(m.named(level, l.Name))
		}
	}
	for _, s := range m.Linked.Authored() {
		m.named(started, s.Name).need(append(m.ofEach(existence, m.hosts[s.Name]), m.byPlace[s.Place].live)...)
		m.named(visits, s.Name).need(m.named(started, s.Name))
	}
}

// linkMoves links what the player can do to the entities of a template.
func (m *Model) linkMoves(t *core.Template) {
	for k, has := range [...]bool{usable: t.Spec.Interactable != nil, volume: t.Spec.Volume != nil, touchable: t.Spec.Body != nil} {
		if !has {
			continue
		}
		move := m.of(kind(k), t)
		move.need(m.of(motion, t), m.named(geometry, ""))
		if query, given := m.Linked.Reachable[t]; given {
			move.need(m.byPlace[query.Place].live)
		}
	}
	if t.Spec.Volume != nil {
		m.of(volume, t).need(m.of(exactMotion, t), m.named(tag, t.Spec.Volume.Tag))
	}
}

// crossings returns what decides when some actors enter and leave some volumes.
func (m *Model) crossings(p *place, volumes, actors []*core.Template) (read []*Node) {
	for _, v := range volumes {
		if v.Spec.Volume == nil {
			continue
		}
		read = append(read, m.of(volume, v))
		for _, actor := range actors {
			if actor == v || m.isPlayer(actor) || !m.isActor(actor) || !m.mayHaveTag(actor, v.Spec.Volume.Tag) {
				continue
			}
			if m.movesFreely(actor) {
				read = append(read, m.guess(fmt.Sprintf("%s may be pushed or moved into %s, which is not modelled (%s)", nameOf(actor), nameOf(v), where(p))))
			}
			if m.mayMeet(actor, v) {
				read = append(read, m.of(exactMotion, actor))
			}
		}
	}
	return read
}

// mayMeet reports whether scripts may bring an actor into a volume.
func (m *Model) mayMeet(actor, v *core.Template) bool {
	if !actor.Declared || !v.Declared || m.moved[actor] || m.moved[v] || m.waypoints[v] != nil {
		return true
	}
	low, high, centre := actor.Pose().At, actor.Pose().At, v.Pose().At
	for _, point := range m.waypoints[actor] {
		low, high = flow.Vec{X: min(low.X, point.X), Y: min(low.Y, point.Y)}, flow.Vec{X: max(high.X, point.X), Y: max(high.Y, point.Y)}
	}
	gap := math.Hypot(max(low.X-centre.X, centre.X-high.X, 0), max(low.Y-centre.Y, centre.Y-high.Y, 0))
	return gap <= Reach(*actor.Spec.Shape)+Reach(v.Spec.Volume.Shape)+1
}

// Reach returns the radius of the circle around a shape's origin that holds it.
func Reach(shape flow.Shape) float64 {
	reach := math.Hypot(shape.Box.X, shape.Box.Y) / 2
	for _, corner := range slices.Concat(shape.Polygon, shape.Segment) {
		reach = max(reach, math.Hypot(corner.X, corner.Y))
	}
	return reach + shape.Circle + shape.Radius
}

func nameOf(t *core.Template) string {
	if t.Spec.Name != "" {
		return t.Spec.Name
	}
	return "a " + t.Spec.Prefab
}
