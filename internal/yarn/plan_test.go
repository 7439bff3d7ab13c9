package yarn_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// upstream holds Yarn Spinner's own cases, which are no part of this repository.
const upstream = "../../../shared/yarn"

func upstreamFolder(t *testing.T, name string) string {
	folder := filepath.Join(upstream, name)
	if _, err := os.Stat(folder); err != nil {
		t.Skip("Yarn Spinner's own cases are not at", folder)
	}
	return folder
}

func TestPlans(t *testing.T)         { runPlans(t, "testdata/plans") }
func TestUpstreamPlans(t *testing.T) { runPlans(t, upstreamFolder(t, "TestCases")) }

// runPlans plays each X.yarn of a folder as X.testplan says, in the format of Yarn Spinner's tests.
func runPlans(t *testing.T, folder string) {
	plans, _ := fs.Glob(os.DirFS(folder), "*.testplan")
	if len(plans) == 0 {
		t.Fatal("no plans in", folder)
	}
	for _, name := range plans {
		plan, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		config := stagetest.Config{FS: os.DirFS(folder), Root: strings.TrimSuffix(name, "testplan") + "yarn"}
		t.Run(name, func(t *testing.T) { runPlan(t, config, string(plan), false) })
		t.Run(name+" with saves", func(t *testing.T) { runPlan(t, config, string(plan), true) })
	}
}

var (
	planStep   = regexp.MustCompile("(?m)^(line|option|select|command|set|node|saliency): *(?:`(.*)`( \\[disabled\\])?|(.*\\S))")
	saliencies = map[string]flow.Saliency{"first": flow.SaliencyFirst, "best": flow.SaliencyBest, "best_least_recently_seen": flow.SaliencyBestLeastRecentlySeen}
)

func runPlan(t *testing.T, config stagetest.Config, plan string, restores bool) {
	for _, step := range planStep.FindAllStringSubmatch(plan, -1) {
		if step[1] == "saliency" {
			config.Specs = []flow.Spec{flow.Settings{Saliency: saliencies[step[4]]}}
		}
	}
	g, err := load(t, config)
	if err != nil {
		t.Fatal(err)
	}
	g.restores = restores
	for run := range strings.SplitSeq(plan, "\n---") {
		g.playRun(planStep.FindAllStringSubmatch(run, -1))
	}
	if err := g.Diagnostics.Err(); err != nil {
		t.Error(err)
	}
}

// playRun plays one conversation of a plan, and compares all that it shows.
func (g *game) playRun(steps [][]string) {
	var (
		want, got []string
		picks     []int
	)
	node := "Start"
	for _, step := range steps {
		switch key, value := step[1], step[2]+step[3]+step[4]; key {
		case "node":
			node = value
		case "set":
			name, written, _ := strings.Cut(strings.TrimPrefix(value, "$"), " = ")
			g.must(g.Stage.Set(name, planValue(written)))
		case "select":
			if pick, _ := strconv.Atoi(value); pick > 0 {
				want, picks = append(want, "select"), append(picks, pick)
				continue
			}
			for len(want) > 0 && strings.HasPrefix(want[len(want)-1], "option: ") { // none can be picked, so none is shown
				want = want[:len(want)-1]
			}
		case "line", "option", "command":
			want = append(want, key+": "+value)
		}
	}
	g.launch(node)
	for more := true; more; {
		more = g.toLine(node)
		for _, command := range g.commands {
			got = append(got, "command: "+command)
		}
		g.commands = nil
		switch {
		case !more:
		case len(g.line.Options) == 0:
			got = append(got, "line: "+g.words())
			g.answer(0)
		default:
			for _, option := range g.line.Options {
				got = append(got, "option: "+option.Text+map[bool]string{true: " [disabled]"}[option.Choice < 0])
			}
			if more = len(picks) > 0; more { // some plans end at the options
				got = append(got, "select")
				g.answer(g.line.Options[picks[0]-1].Choice)
				picks = picks[1:]
			}
		}
	}
	expect(g.t, got, want...)
}

func planValue(written string) flow.Value {
	if number, err := strconv.ParseFloat(written, 64); err == nil {
		return flow.Float(number)
	}
	if written == "true" || written == "false" {
		return flow.Bool(written == "true")
	}
	return flow.Text(strings.Trim(written, `"`))
}

func loadErrors(t *testing.T, fsys fs.FS, root string) (problems flow.Diagnostics) {
	_, err := load(t, stagetest.Config{FS: fsys, Root: root})
	errors.As(err, &problems)
	return problems
}

func TestUpstreamFailuresAreRefused(t *testing.T) {
	cases := os.DirFS(upstreamFolder(t, "TestCases"))
	names, _ := fs.Glob(cases, "ParseFailures/*.yarn")
	for _, name := range append(names, "DuplicateLineTags.yarn") {
		problems := loadErrors(t, cases, name)
		if len(problems) == 0 || slices.ContainsFunc(problems, func(d flow.Diagnostic) bool { return d.Pos.File != name || d.Pos.Column == 0 }) {
			t.Errorf("%s must be refused with a position, and gives %v", name, problems)
		}
		t.Log(problems)
	}
}

func TestUpstreamProjectLoads(t *testing.T) {
	if problems := loadErrors(t, os.DirFS(upstreamFolder(t, "Projects")), "Space"); problems != nil {
		t.Error(problems)
	}
}

// Each line of testdata/mistakes that has a mistake ends in a comment with its column and code. No other may be reported.
func TestEveryMistakeOfAProjectIsReportedInOneRun(t *testing.T) {
	const folder = "testdata/mistakes"
	text, err := os.ReadFile(folder + "/mistakes.yarn")
	if err != nil {
		t.Fatal(err)
	}
	var want, got []string
	for i, line := range strings.Split(string(text), "\n") {
		if _, wanted, found := strings.Cut(line, "// want "); found {
			want = append(want, fmt.Sprintf("%d:%s", i+1, strings.TrimSpace(wanted)))
		}
	}
	_, err = stagetest.New(stagetest.Config{FS: os.DirFS(folder), Root: "."})
	var problems flow.Diagnostics
	errors.As(err, &problems)
	for _, d := range problems {
		got = append(got, fmt.Sprintf("%d:%d %s", d.Pos.Line, d.Pos.Column, d.Code))
	}
	t.Log(problems)
	expect(t, got, want...)
}
