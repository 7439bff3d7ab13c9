package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore/play"
)

// maxAttempts is how many routes to one finding are replayed before it is given up.
const maxAttempts = 4

// judgeTask gives a task its verdict. Its goal, if it has one, has a position among the rules'.
func (s *search) judgeTask(t *task, position int, doubts []string, leads bool) error {
	if t.wanted != nil && t.hasReached(s.reached()) {
		return nil
	}
	// What a task without a goal depends on only decides which faults are looked for, unless it is for coverage.
	if t.goal != noGoal || t.wanted != nil {
		doubts = slices.Concat(doubts, t.slice.Guesses())
	}
	if t.goal != noGoal || leads {
		for _, doubt := range doubts {
			t.leftOut = append(t.leftOut, fmt.Sprintf("%s had to guess: %s", t, doubt))
		}
		if s.cutShort != "" {
			t.leftOut = append(t.leftOut, fmt.Sprintf("%s %s after %d states, and has not tried the moves from %d of them", t, s.cutShort, len(s.nodes), s.unexpanded()))
		}
	}
	if t.goal == noGoal {
		return nil
	}
	j := judgement{search: s, task: t, goal: s.Project.Goals[t.goal], held: play.Held(position), over: play.GameOver(position), guessed: doubts != nil}
	return j.judge()
}

func (s *search) unexpanded() (count int) {
	for i := range s.nodes {
		if !s.nodes[i].expanded {
			count++
		}
	}
	return count
}

// judgement reads one goal's verdict off a graph.
type judgement struct {
	*search
	task       *task
	goal       flow.Goal
	held, over play.Marks
	guessed    bool
}

// undecided reports whether a route may go along an edge with the goal neither met nor excused.
func (j *judgement) undecided(e edge) bool { return e.marks&(j.held|j.over) == 0 }

func (j *judgement) leaveOut(format string, args ...any) {
	j.task.leftOut = append(j.task.leftOut, fmt.Sprintf(format, args...))
}

// find adds a finding about the goal, with the scenario that plays its route.
func (j *judgement) find(finding flow.Finding, route scenario) {
	finding.Goal, finding.Scenario = j.goal.Name, route.file()
	j.task.findings, j.task.scenarios = append(j.task.findings, finding), append(j.task.scenarios, route)
}

func (j *judgement) judge() error {
	ways := j.waysFromStart(j.undecided)
	var meeting []step
	for at := range j.steps(ways) {
		if at.marks&j.held != 0 && len(meeting) < maxAttempts {
			meeting = append(meeting, at)
		}
	}
	if meeting == nil {
		return j.judgeNeverHeld()
	}
	route, err := j.firstThatReplays(ways, meeting, attempt{goals: j.held | j.over, shows: func(marks play.Marks, _ []flow.Diagnostic) bool { return marks&j.held != 0 }})
	switch {
	case err != nil:
		return err
	case !route.confirmed:
		j.leaveOut("this route to the goal %q does not replay on an ordinary stage: %s", j.goal.Name, strings.Join(route.Route, "; "))
	case j.goal.Never != "":
		j.find(flow.Finding{Kind: flow.Violated, Route: route.moves()}, route.scenario("the goal "+j.goal.Name+" is violated", j.goal.Never))
	default:
		winning := route.scenario("the goal "+j.goal.Name+" can be met", j.goal.Reach)
		j.task.route, j.task.routeFile, j.task.scenarios = route.moves(), winning.file(), append(j.task.scenarios, winning)
	}
	if j.goal.Never != "" || j.goal.Missable {
		return nil
	}
	return j.judgeLocks(ways)
}

// judgeNeverHeld is for a goal whose condition has held on no route.
func (j *judgement) judgeNeverHeld() error {
	switch {
	case j.goal.Never != "":
		return nil
	case j.guessed || j.cutShort != "":
		j.leaveOut("no route that was tried meets the goal %q", j.goal.Name)
		return nil
	}
	details, err := j.obstacles()
	j.task.findings = append(j.task.findings, flow.Finding{Kind: flow.Unreachable, Goal: j.goal.Name, Route: []string{}, Details: details})
	return err
}

// maxObstacles keeps the report of an unreachable goal readable.
const maxObstacles = 8

// obstacles says what stands in the way of the goal. That takes knowing which places were reached, so unless the search
// was traced, it runs again.
func (j *judgement) obstacles() (details []string, err error) {
	if !j.tracing {
		j.tracing = true
		for _, w := range j.workers {
			w.game.Parts().OpenJournal()
		}
		again := &search{explorer: j.explorer, subject: j.subject, rules: j.rules, slice: j.slice, deadline: j.deadline}
		if err := again.run(); err != nil || again.cutShort != "" {
			return nil, err
		}
	}
	obstacles := j.model.Obstacles(j.task.goal, j.reached())
	for _, o := range obstacles[:min(len(obstacles), maxObstacles)] {
		if o.Stop == o.Missed {
			details = append(details, fmt.Sprintf("%s: never runs", o.Missed))
		} else {
			details = append(details, fmt.Sprintf("%s: no route gets from here to %s (line %d)", o.Stop, o.Missed.What, o.Missed.Pos.Line))
		}
	}
	if details == nil {
		details = []string{fmt.Sprintf("no step that changes what it reads is out of reach, but together they never make %s true", j.goal.Reach)}
	}
	return details, nil
}

// judgeLocks reports the moves after which the goal cannot be met. A state that was not expanded may lead anywhere, so
// a lock is real even if the search was cut short.
func (j *judgement) judgeLocks(ways tree) error {
	hasEdge := func(n int32, wanted func(edge) bool) bool { return slices.ContainsFunc(j.edgesOf(n), wanted) }
	meets := func(n int32) bool { return hasEdge(n, func(e edge) bool { return e.marks&j.held != 0 }) }
	mayWin := j.leadTo(func(n int32) bool { return meets(n) || !j.nodes[n].expanded }, j.undecided)
	if !slices.ContainsFunc(ways.order, func(n int32) bool { return !mayWin[n] }) {
		return nil
	}
	wins := j.leadTo(meets, j.undecided)
	// A player who only has to go along with the game for it to be over is not locked in.
	ends := j.leadTo(func(n int32) bool {
		return hasEdge(n, func(e edge) bool { return e.isPassive() && e.marks&j.over != 0 })
	}, edge.isPassive)
	isLocked := func(n int32) bool { return !mayWin[n] && !ends[n] }

	ways = j.waysFromStart(func(e edge) bool { return j.undecided(e) && !isLocked(e.to) })
	var names []uint32
	byName := map[uint32][]step{}
	for at := range j.steps(ways) {
		isNoReturn := j.undecided(at.edge) && isLocked(at.to) && (wins[at.from] || !mayWin[at.from])
		if isNoReturn && byName[at.name] == nil {
			names = append(names, at.name)
		}
		if isNoReturn && len(byName[at.name]) < maxAttempts {
			byName[at.name] = append(byName[at.name], at)
		}
	}
	for i, name := range names {
		if i >= minLocksShown && j.past(j.explorer.deadline) {
			j.leaveOut("there was no time to replay %d more locks of the goal %q", len(names)-i, j.goal.Name)
			break
		}
		if err := j.reportLock(ways, byName[name]); err != nil {
			return err
		}
	}
	return nil
}

// minLocksShown is how many locks of a goal are replayed even when the time is up.
const minLocksShown = 10

// reportLock reports a lock, given some ways into it that end with the same move.
func (j *judgement) reportLock(ways tree, lastSteps []step) error {
	route, err := j.firstThatReplays(ways, lastSteps, attempt{goals: j.held | j.over})
	moves := route.moves()
	switch {
	case err != nil:
		return err
	case !route.confirmed || len(moves) == 0:
		j.leaveOut("this route seems to lock the goal %q, but does not replay on an ordinary stage: %s", j.goal.Name, strings.Join(moves, "; "))
	case j.guessed:
		j.leaveOut("this route locks the goal %q, unless what was guessed offers a way out: %s", j.goal.Name, strings.Join(moves, "; "))
	default:
		name := fmt.Sprintf("the goal %s is locked after %s", j.goal.Name, moves[len(moves)-1])
		j.find(flow.Finding{Kind: flow.SoftLock, Route: moves, Details: route.Changes}, route.scenario(name, "not ("+j.goal.Reach+")"))
	}
	return nil
}

// fault is a warning or an error that some search has seen.
type fault struct {
	flow.Diagnostic
	confirmed bool
	finding   flow.Finding
	scenario  scenario
}

// confirmFaults replays the routes to the faults that no earlier search has confirmed.
func (s *search) confirmFaults() error {
	if s.sightings == nil {
		return nil
	}
	ways := s.waysFromStart(anyEdge)
	for _, seen := range s.sightings {
		isSame := func(d flow.Diagnostic) bool { return sameFault(d, seen.Diagnostic) }
		at := slices.IndexFunc(s.faults, func(f fault) bool { return isSame(f.Diagnostic) })
		if at < 0 {
			at, s.faults = len(s.faults), append(s.faults, fault{Diagnostic: seen.Diagnostic})
		}
		if s.faults[at].confirmed {
			continue
		}
		shows := func(_ play.Marks, faults []flow.Diagnostic) bool { return slices.ContainsFunc(faults, isSame) }
		route, err := s.firstThatReplays(ways, []step{seen.step}, attempt{shows: shows})
		if err != nil {
			return err
		}
		if route.confirmed {
			d := route.Faults[slices.IndexFunc(route.Faults, isSame)]
			finding := flow.Finding{Kind: flow.Fault, Route: route.moves(), Details: []string{d.String()}}
			s.faults[at] = fault{d, true, finding, route.scenario(fmt.Sprintf("%s reports %s", d.Script, d.Code), "")}
		}
	}
	return nil
}
