package preview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// Self is the role, in a Request, of the entity on which the sequence plays.
const Self = "self"

// mostTicksToStart bounds the wait for other cutscenes, each of which may ask for the next as it is stopped.
const mostTicksToStart = 60

// start plays the copy up to time 0 of the sequence.
func (p *Preview) start() error {
	e := p.copied.Engine
	script := e.Program.Scripts.Find(p.request.Sequence)
	if script == nil || script.Kind != flow.KindSequence {
		return fmt.Errorf("the game has no sequence %s", p.request.Sequence)
	}
	p.loadActorsLevels(p.spec(script))
	p.clearTheWay(script)
	var outcome core.Outcome
	if err := e.Launch(script.Name, p.request.Cast[Self], p.inputs(script), &outcome); err != nil {
		return err
	}
	p.run, p.copied.Linked.Sequencer.PausesAtEnd, p.problem = outcome.Run, outcome.Run, ""
	e.Verbose = true // which tells why a request is dropped
	defer func() { e.Verbose = false }()
	for range mostTicksToStart {
		p.playTick()
		head, playing := sequence.Of(e).Playhead(p.run)
		if !playing {
			break
		}
		if !head.Queued {
			p.note()
			return nil
		}
		p.clearTheWay(script)
	}
	return errors.New(cmp.Or(p.problem, script.Name+" does not get to play"))
}

func (p *Preview) spec(script *core.Script) *cinematics.Sequence {
	all := p.copied.Linked.Project.Sequences
	return &all[slices.IndexFunc(all, func(s cinematics.Sequence) bool { return s.Name == script.Name })]
}

// loadActorsLevels loads the levels that declare the sequence's actors, so that the designer need not go there first.
func (p *Preview) loadActorsLevels(spec *cinematics.Sequence) {
	e := p.copied.Engine
	load := func(actor string) {
		if name := e.Program.Names.Find(actor); name != nil && name.Template != nil && e.Named(actor) == 0 {
			e.LoadLevel(e.Program.Levels.List[name.Template.Level])
		}
	}
	for _, role := range spec.Roles {
		if p.request.Cast[role.Name] == 0 {
			load(strings.TrimSpace(string(role.Entity)))
		}
	}
	for _, track := range spec.Tracks {
		if track, ok := track.(cinematics.PropertyTrack); ok {
			actor, _, _ := strings.Cut(track.Property, ".")
			load(actor)
		}
	}
}

// clearTheWay stops what would keep the sequence waiting or be shown over it: other cutscenes, another run of the
// sequence itself, and the conversation that is up.
func (p *Preview) clearTheWay(script *core.Script) {
	e := p.copied.Engine
	var inTheWay []core.RunID
	for run := range e.Runs.All() {
		if other := e.ScriptOf(run); run.ID != 0 && run.ID != p.run && other.Kind == flow.KindSequence {
			isSame := other == script && (run.Self == p.request.Cast[Self] || run.Self == 0)
			if isSame || !p.spec(other).Ambient {
				inTheWay = append(inTheWay, run.ID)
			}
		}
	}
	if run := p.copied.Linked.Dialogue.Speaking(e); run != nil {
		inTheWay = append(inTheWay, run.ID)
	}
	slices.Sort(inTheWay)
	for _, id := range inTheWay {
		_ = e.Command(core.Input{Op: core.OpStop, Run: id}) // it has no error
	}
}

// inputs returns the cast, and a value for each other input that the sequence must be given.
func (p *Preview) inputs(script *core.Script) (args []flow.Arg) {
	for _, input := range script.Inputs {
		value := core.Zero(input.Type)
		switch actor := p.request.Cast[input.Name]; {
		case input.Type == flow.TypeEntity && (actor != 0 || !input.Optional || input.Name == tree.Instigator):
			value = flow.Ref(cmp.Or(actor, p.request.Lead))
		case input.Optional:
			continue
		}
		args = append(args, flow.Arg{Name: input.Name, Value: value})
	}
	return args
}
