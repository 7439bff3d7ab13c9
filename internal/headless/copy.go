package headless

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/physics"
)

// Copy plays the project of a running game apart from that game, on any goroutine. It shares nothing with the game and
// calls none of its code: stand-ins take the place of all that the game has registered.
type Copy struct {
	// Config has the hooks for each world. Its NewGame is not used.
	Config

	files    fs.FS
	root     string
	specs    []flow.Spec
	declared *script.Project
	spaces   spaceMaker // nil if the game has no physics, or an adapter that makes no others
}

// spaceMaker is the adapter of a physics engine that can make further spaces.
type spaceMaker interface {
	Fresh() (space physics.Space, step func(seconds float64))
}

// CopyOf returns the copy of a stage, whose project is to be read from some files. Call it on the game's goroutine.
func CopyOf(parts *stageparts.Parts, files fs.FS, root string) Copy {
	spaces, _ := parts.Host.Space().(spaceMaker)
	return Copy{files: files, root: root, specs: parts.Origin.Specs, declared: parts.Game.Declarations(), spaces: spaces}
}

// HasPhysics reports whether the copy of a stage has bodies, as the worlds of stagecraft test do.
func HasPhysics(parts *stageparts.Parts) bool {
	_, makesSpaces := parts.Host.Space().(spaceMaker)
	return makesSpaces
}

// Settings returns those with which the game overrides the project's.
func (c Copy) Settings() flow.Settings { return c.declared.Settings[0] }

// Read reads the project as it is now, and declares in it what the game has registered.
func (c Copy) Read() (*script.Project, flow.Diagnostics) {
	p, problems := script.Read(c.files, c.root, c.specs...)
	// An action's fields are the game's, and a project's declaration only adds to them.
	actions := slices.Clone(c.declared.Actions)
	for _, own := range p.Actions {
		at := slices.IndexFunc(actions, func(a flow.Action) bool { return a.Name == own.Name && a.Source == nil })
		if at < 0 {
			actions = append(actions, own)
		} else {
			action := &actions[at]
			action.Source, action.Waits, action.Result = own.Source, action.Waits || own.Waits, cmp.Or(action.Result, own.Result)
		}
	}
	p.Actions = actions
	p.Enums = withMissing(p.Enums, c.declared.Enums, func(d flow.Enum) string { return d.Name })
	p.Functions = withMissing(p.Functions, c.declared.Functions, func(d flow.Function) string { return d.Name })
	p.Classes = withMissing(p.Classes, c.declared.Classes, func(d flow.StateClass) string { return d.Name })
	p.Properties = withMissing(p.Properties, c.declared.Properties, func(d cinematics.Property) string { return d.Name })
	p.Tracks = withMissing(p.Tracks, c.declared.Tracks, func(d cinematics.TrackKind) string { return d.Name })
	return p, problems
}

// withMissing adds those of the game's declarations that a project lacks.
func withMissing[T any](own, games []T, nameOf func(T) string) []T {
	for _, declared := range games {
		if !slices.ContainsFunc(own, func(d T) bool { return nameOf(d) == nameOf(declared) }) {
			own = append(own, declared)
		}
	}
	return own
}

// config returns that of one world. Only an ordinary one has physics.
func (c Copy) config(ordinary bool) Config {
	config := c.Config
	config.NewGame = func() (game Game) {
		options := LightOptions{Settings: c.Settings()}
		if ordinary && c.spaces != nil {
			options.Physics, game.Step = c.spaces.Fresh()
		}
		game.Stage = NewLightStage(options)
		return game
	}
	return config
}

// Scenarios plays those of a project that Read has returned.
func (c Copy) Scenarios(project *script.Project, problems flow.Diagnostics, played func(Result)) error {
	return Scenarios(func() Config { return c.config(true) }, project, problems, func(_ *World, result Result) { played(result) })
}

// Play plays one scenario in a project that Read has returned, in place of its own.
func (c Copy) Play(project *script.Project, problems flow.Diagnostics, scenario flow.Scenario) (result Result, err error) {
	own := *project
	own.Scenarios = []flow.Scenario{scenario}
	err = c.Scenarios(&own, problems, func(played Result) { result = played })
	return result, err
}

// Explore searches the project for soft-locks.
func (c Copy) Explore(search explore.Config) (*flow.Exploration, error) {
	project, problems := c.Read()
	return Explore(c.config, project, problems, search)
}

// ReadScenario returns the first scenario of a script file's text, which is not on any disk.
func ReadScenario(name, text string) (flow.Scenario, error) {
	project, problems := script.Assemble(nil, []*script.File{script.ReadFile(name, []byte(text))})
	if err := problems.Err(); err != nil {
		return flow.Scenario{}, err
	}
	if len(project.Scenarios) == 0 {
		return flow.Scenario{}, ErrNoScenarios
	}
	return project.Scenarios[0], nil
}
