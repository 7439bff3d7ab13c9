package flow

// Wait waits for a duration, and at least one tick.
type Wait struct {
	Meta
	For Expr `script:",whole,required"`
}

// WaitFor waits for an event, after which `event` is that event.
type WaitFor struct {
	Meta
	Event  string `script:",short,required"`
	At     Expr   // hear this entity's events, and not broadcasts and the script's own entity's
	Tagged Expr   // in place of At: hear the events of every entity that has this tag
	Only   []Expr `script:"when"` // ignore events for which these do not hold; a script writes it as the inner when
}

// WaitUntil waits until a condition holds, and passes at once if it does.
type WaitUntil struct {
	Meta
	Cond Expr `script:",whole,required"`
}

// Run runs a tree or a machine, and waits for it.
type Run struct {
	Meta
	Script Expr `script:",short,required"`
	On     Expr // the entity that it runs on; self by default
	With   []Assign
}

// Play plays a sequence, and waits for it.
type Play Run

// Launch starts any script at once, without waiting. It fails if the script already runs there.
type Launch Run

// Stop cancels a script.
type Stop struct {
	Meta
	Script Expr `script:",short,required"`
	On     Expr
}

// Set gives variables values, in the order written. If one cannot be worked out, none changes.
type Set struct {
	Meta
	Values []Assign `script:",whole,required"`
}

// Unset takes the values of variables away.
type Unset struct {
	Meta
	Names []string `script:",whole,required"`
}

// Log writes a line.
type Log struct {
	Meta
	Text Expr `script:",whole,required"`
}

// Emit queues an event: for an entity or, without To, for everyone.
type Emit struct {
	Meta
	Event  Expr `script:",short,required"`
	To     Expr
	Data   []Assign
	Policy Policy `script:",inline"`
}

// Tag gives a tag to an entity or, without one, to the game.
type Tag struct {
	Meta
	Tag    Expr `script:",short,required"`
	Entity Expr
}

// Untag takes that very tag away, and leaves those below it.
type Untag Tag

// Spawn makes an entity from a prefab. Its result is the entity.
type Spawn struct {
	Meta
	Prefab   Expr `script:",short,required"`
	At       Expr
	Rotation Expr
	Name     Expr
	With     []Assign // entity variables, and inputs of its scripts
}

// Despawn removes an entity at the start of the next tick.
type Despawn struct {
	Meta
	Entity Expr `script:",whole,required"`
}

// Enable switches on an entity's volume, interactable and solid shape.
type Enable Despawn

// Disable switches them off.
type Disable Despawn

// Load loads a level.
type Load struct {
	Meta
	Level Expr `script:",whole,required"`
}

// Unload unloads a level.
type Unload Load

// Teleport puts an entity somewhere and stops it. It crosses no volume on the way.
type Teleport struct {
	Meta
	Entity Expr
	To     Expr `script:",required"`
}

// Push sets the velocity of an entity's body.
type Push struct {
	Meta
	Entity   Expr
	Velocity Expr `script:",required"`
}

// Walk moves an entity, and waits until it is there.
type Walk struct {
	Meta
	Entity Expr
	To     Expr `script:",required"`
	Speed  Expr `script:",required"`
	// Around finds the shortest way round the enabled static solids, rather than going in a straight line, and fails
	// if there is none. It also follows an entity that To gives.
	Around bool
}

// Call calls one of the game's actions. A script writes the action's name as the verb.
type Call struct {
	Meta
	Action string   `script:",key"`
	Fields []Assign `script:",whole,bare"`
}
