package components

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
)

// Runner ties an entity to its name, tags, variables and scripts, which live in the stage.
// The stage writes it once. An entity that loses it counts as removed.
type Runner struct {
	ID   flow.EntityID
	Self ecs.Entity // the entity that it was written for, which tells a copy from the original
}

// Body marks an entity that has a physics body. The stage's Body method returns the body itself.
type Body struct {
	Kind flow.BodyKind
}
