package sequence

import (
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// role is a variable that holds an actor, and how to find that actor if whoever starts the sequence gives none.
type role struct {
	variable *core.Variable
	place    *core.Place
	find     evaluate // nil if the role is spawned or required

	// For a role that is spawned.
	prefab  *core.Template
	pose    func(*core.Engine, *core.Template) core.Pose
	spawned *core.Variable // the entity that was made, which is removed at the end
}

func isRequired(r cinematics.Role) bool { return strings.TrimSpace(string(r.Entity)) == "required" }

// declareRoles makes each role an input of the script, and the instigator too.
func (seq *sequence) declareRoles(env *expr.Env, specs []cinematics.Role) {
	script := seq.script
	addInput := func(name string, optional bool, pos flow.Pos) *core.Variable {
		v := script.Locals.Add(&core.Variable{Name: name, Type: flow.TypeEntity, Home: core.InRun, Optional: optional, Pos: pos})
		script.AddInput(v)
		return v
	}
	for _, r := range specs {
		pos := r.Source.Head()
		if env.CheckIdentifier("a role", r.Name, pos) && script.Locals.Find(r.Name) != nil {
			env.Errorf(flow.CodeDuplicateName, pos, "%s already has a role, an input or a variable called %s", script.Name, r.Name)
		}
		seq.roles = append(seq.roles, role{variable: addInput(r.Name, !isRequired(r), pos)})
	}
	seq.instigator = script.Locals.Find(tree.Instigator)
	if seq.instigator == nil {
		seq.instigator = addInput(tree.Instigator, true, script.Place.Pos)
	} else if seq.instigator.Type != flow.TypeEntity {
		env.Errorf(flow.CodeBadName, seq.instigator.Pos, "in a sequence, instigator is the entity that set it off")
	}
}

func (c *compiler) role(r *role, spec cinematics.Role) {
	c = c.child("role", spec.Name, spec.Source)
	r.place = c.Place
	src, text := spec.Source, strings.TrimSpace(string(spec.Entity))
	name := c.Program.Names.Find(text)
	switch {
	case spec.Spawn != "":
		r.prefab = expr.Find(&c.Scope, &c.Program.Prefabs, "prefab", spec.Spawn, src.At("spawn").Start())
		r.pose = verbs.Pose(c.Builder, spec.At, spec.Rotation, src)
		r.spawned = c.hiddenLocal("spawned", flow.TypeEntity)
		r.spawned.Owned = true
	case isRequired(spec) || text == tree.Instigator && spec.Name == text:
		// Whoever starts the sequence sets the variable.
	case text != spec.Name:
		r.find = c.Scope.Field(spec.Entity, flow.TypeEntity, src.At("entity")).Value()
	case name != nil:
		// In `hero: hero` the role's variable hides the entity of the same name, so an expression would not do.
		r.find = func(e *core.Engine) flow.Value { return flow.Ref(e.EntityWithName(name)) }
	default:
		c.Unknown(src.At("entity").Start(), "entity", text, c.Program.Names.Names)
	}
}

// needsSpawn reports whether the role's actor is to be made, because whoever started the run gave none.
func (r *role) needsSpawn(e *core.Engine, root *core.Thread) bool {
	return r.spawned != nil && !e.Slot(root, r.variable).IsSet()
}

// bindRoles finds an actor for each role that is not to be spawned, and returns the first role that has no living one.
// The root must be the current thread.
func (seq *sequence) bindRoles(e *core.Engine, root *core.Thread) (missing *role) {
	for i := range seq.roles {
		r := &seq.roles[i]
		if r.needsSpawn(e, root) {
			continue
		}
		actor := *e.Slot(root, r.variable)
		if !actor.IsSet() && r.find != nil {
			actor = r.find(e)
			_ = e.TakeFault() // it only means that there is no such actor
		}
		*e.Slot(root, r.variable) = flow.Ref(actor.Entity())
		if missing == nil && !e.Alive(actor.Entity()) {
			missing = r
		}
	}
	return missing
}

// spawnRoles makes the actors that the sequence brings along.
func (seq *sequence) spawnRoles(e *core.Engine, root *core.Thread) {
	for i := range seq.roles {
		r := &seq.roles[i]
		if !r.needsSpawn(e, root) {
			continue
		}
		pose, actor := r.pose(e, r.prefab), flow.Ref(0)
		if !e.TooManyEntities(root, r.place, r.prefab) {
			actor = flow.Ref(e.NewEntity(r.prefab, "", e.RunOf(root).Level).ID)
			e.World.Create(actor.Entity(), r.prefab, pose)
		}
		e.ReportFault(root, r.place)
		*e.Slot(root, r.variable), *e.Slot(root, r.spawned) = actor, actor
	}
}

// despawnRoles removes the actors that spawnRoles made.
func (seq *sequence) despawnRoles(e *core.Engine, root *core.Thread) {
	for i := range seq.roles {
		if spawned := seq.roles[i].spawned; spawned != nil {
			e.Dismiss(e.Slot(root, spawned).Entity())
		}
	}
}
