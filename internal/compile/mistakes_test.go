package compile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

// load reads and compiles files, given as names and texts in turn.
func load(game compile.Game, namesAndTexts ...string) (*compile.Linked, flow.Diagnostics) {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	project, problems := script.Read(files, ".")
	return compile.Load(project, problems, &game)
}

func loadText(text string) flow.Diagnostics {
	_, problems := load(compile.Game{Absent: true}, "a.yaml", text)
	return problems
}

// Each line that has a mistake says "# error <code>", and no other line may get a message.
func TestAllMistakesComeInOneRunAndNothingFollowsFromThem(t *testing.T) {
	const text = `variables:
  gold: 1,5 # error type-mismatch
  spot: [1, 2 # error syntax
prefbs: # error unknown-key
  Rat: {variables: {hp: 1}}
entities:
  hero: {at: [0, 0]}
trees:
  A:
    - say: "Hello # error syntax
    - set: {gold: gold + 1, spot: [0, 0], hero.hp: 2}
    - wait_fro: Bell # error unknown-key
      as: bell
    - log: ${bell.other} ${event.other}
    - spawn: Rat
    - log: Note: this # error syntax
    - rol_dice: {} # error unknown-name
      as: roll
    - if: roll > 1
      then: {run: Missing} # error unknown-name
    - if: !open # error yaml-tag
      then: {log: "fine"}
    - {log: Hello, world} # error syntax
    - say: You are my #1 fan # error ambiguous
    - run: B
  B:
    - wait: true # error type-mismatch
    - teleport: {entity: heor, to: spot} # error unknown-name
`
	var want, got []string
	for i, line := range strings.Split(text, "\n") {
		if _, code, marked := strings.Cut(line, "# error "); marked {
			want = append(want, fmt.Sprint("a.yaml:", i+1, " ", code))
		}
	}
	want = append(want, "b.yaml:2 unknown-name")
	_, problems := load(compile.Game{Absent: true}, "a.yaml", text, "b.yaml", "trees:\n  C: [{run: A}, {set: {gold: 2}}, {load: nowhere}]")
	for _, problem := range problems {
		got = append(got, fmt.Sprint(problem.Pos.File, ":", problem.Pos.Line, " ", problem.Code))
	}
	if !slices.Equal(got, want) {
		t.Errorf("want %q, got:\n%v", want, problems)
	}
}

func TestAFileThatCannotBeReadHidesOnlyUnknownNames(t *testing.T) {
	_, problems := load(compile.Game{}, "a.yaml", "variables: {caf\xe9: 1, gold: 2}", "b.yaml", "trees: {A: [{set: {gold: 1}}, {wait: true}]}")
	if len(problems) != 2 || problems[0].Code != flow.CodeSyntax || problems[1].Code != flow.CodeTypeMismatch {
		t.Error(problems)
	}
}

// A line of the demo is cut off at a random place, as it is while it is typed.
func TestAHalfTypedLineSeldomGetsASecondMessage(t *testing.T) {
	assets := os.DirFS("../../assets")
	files, _ := script.ReadFiles(assets, "council")
	random := rand.New(rand.NewPCG(1, 2))
	const tries = 60
	var repeated []string
	for done := 0; done < tries; {
		changed, i := slices.Clone(files), random.IntN(len(files))
		line := files[i].Line(1 + random.IntN(files[i].LineCount()))
		cut := line.Start + random.IntN(line.End-line.Start+1)
		changed[i] = script.ReadFile(files[i].Name, []byte(strings.ToValidUTF8(files[i].Text[:cut], "")+files[i].Text[line.End:]))
		if len(changed[i].Broken) == 0 || strings.Trim(files[i].Text[line.Start:cut], " -") == "" {
			continue
		}
		done++
		project, problems := script.Assemble(assets, changed)
		if _, problems = compile.Load(project, problems, &compile.Game{Absent: true}); len(problems) != 1 {
			repeated = append(repeated, problems.Error())
		}
	}
	if len(repeated) > tries/10 {
		t.Error(strings.Join(repeated, "\n\n"))
	}
}

func TestAnErrorPointsIntoAnExpressionHoweverItIsWritten(t *testing.T) {
	for _, step := range []string{
		"wait_until: true and\n        nobody", "wait_until: |\n        true\n        and nobody", `log: "\t\"é\" ${1 + nobody}"`,
		"log: 'it''s ${nobody}'", "wait_until: &a true and nobody", "push: {velocity: [1  ,  nobody]}", "log: e\u0301 ${nobody}",
	} {
		text := "trees:\n  A:\n    - " + step
		before := text[:strings.Index(text, "nobody")]
		want := flow.Pos{File: "a.yaml", Line: 1 + strings.Count(before, "\n"), Column: len([]rune(before[strings.LastIndex(before, "\n"):]))}
		if problems := loadText(text); len(problems) != 1 || problems[0].Pos != want {
			t.Errorf("%q: want %v, got %v", step, want, problems)
		}
	}
}
