package index_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

func build(files ...*script.File) (*index.Index, flow.Diagnostics) {
	project, problems := script.Assemble(fstest.MapFS{}, files)
	return index.BuildForEditing(project, problems, compile.Game{})
}

func describe(use index.Use) string {
	return fmt.Sprintf("%s %s %s", use.Kind, strings.TrimPrefix(use.Owner+"/"+use.Text, "/"), use.Access)
}

// Each line of the file lists the names on it after "# :", in order. The spans must hold those names however the
// file is saved.
func TestEveryNameIsFoundWithItsSpan(t *testing.T) {
	data, err := os.ReadFile("testdata/names.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"as written":    string(data),
		"CRLF and BOM":  "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n"),
		"tabs":          strings.ReplaceAll(string(data), "  ", "\t"),
		"loose accents": norm.NFD.String(string(data)),
	} {
		t.Run(name, func(t *testing.T) {
			file := script.ReadFile("a.yaml", []byte(text))
			ix, problems := build(file)
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			got, want := map[int]string{}, map[int]string{}
			for i, line := range strings.Split(string(data), "\n") {
				if _, names, marked := strings.Cut(line, " # : "); marked {
					want[i+1] = names
				}
			}
			for _, use := range ix.Uses {
				if written := norm.NFC.String(file.Slice(use.Span)); written == use.Text {
					got[use.Pos.Line] = strings.TrimPrefix(got[use.Pos.Line]+", "+describe(use), ", ")
				} else if written != "" {
					t.Errorf("%v: the span of %s holds %q", use.Pos, use.Text, written)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestNamesThatAreOnlyImpliedOrComputed(t *testing.T) {
	ix, _ := build(script.ReadFile("a.yaml", []byte(`
variables: {n: 1}
entities: {hall: {volume: {circle: 1}}}
graphs:
  G:
    nodes:
      walk_in: {trigger: hall}
      send: {emit: {event: "Wave.${n}", to: self}}
      kill: {despawn: event.other}
`)))
	if heard := ix.Of(symbol.Name{Kind: symbol.Event, Text: "Volume.Enter"}, symbol.Hear); len(heard) != 1 ||
		heard[0].At != (index.Target{Kind: index.AtNamed, Entity: "hall"}) || heard[0].Place.Name != "walk_in" {
		t.Errorf("Volume.Enter is heard at %+v", heard)
	}
	if sent := ix.Of(symbol.Name{Kind: symbol.Event, Text: "Wave.${n}"}); len(sent) != 1 || !sent[0].Computed() || sent[0].At.Kind != index.AtSelf {
		t.Errorf("the wave is sent at %+v", sent)
	}
	if !slices.ContainsFunc(ix.Uses, func(u index.Use) bool {
		return u.Kind == symbol.Entity && u.Access == symbol.Stop && u.Computed() && u.Place.Kind == "despawn"
	}) {
		t.Error("nothing says that some entity is removed")
	}
	if got := ix.Names(symbol.Event, ""); !slices.Equal(got, []string{"Volume.Enter", "Volume.Exit"}) {
		t.Error(got)
	}
}

// An editor reads only the file that changed, and a half-typed line in it hides no other name.
func TestOneFileIsReadAgain(t *testing.T) {
	gold := symbol.Name{Kind: symbol.Variable, Text: "gold"}
	kept := script.ReadFile("a.yaml", []byte("variables: {gold: 0}\ntrees:\n  A: [{wait_until: gold > 1}]\n"))
	for _, step := range []string{"log: a", `say: "😀 Hel`, "set: {gol", "wait_until: gold >", "wa"} {
		text := "trees:\n  B:\n    - " + step + "\n    - set: {gold: 2}\n"
		ix, problems := build(kept, script.ReadFile("b.yaml", []byte(text)))
		use := ix.At("b.yaml", strings.LastIndex(text, "gold")+len("gold"))
		if use == nil || use.Name != gold || use.Access != symbol.Set || len(ix.Of(gold, symbol.Define, symbol.Read)) != 2 {
			t.Errorf("%s: the cursor is on %+v", step, use)
		}
		if (len(problems) == 1) == (step == "log: a") {
			t.Errorf("%s:\n%v", step, problems)
		}
	}
}

func TestNamesInYarn(t *testing.T) {
	file := script.ReadFile("a.yarn", []byte("title: Start\n---\n<<declare $gold = 0>>\n<<if $gold > 1>>\n  Odo: {$gold} coins\n<<endif>>\n"+
		"<<set $gold to $gold + 1>>\n<<jump Start>>\n===\n"))
	ix, problems := build(file)
	var got []string
	for _, use := range ix.Uses {
		if use.Text == "gold" || use.Text == "Start" {
			got = append(got, fmt.Sprintf("%d:%d %s %s", use.Pos.Line, use.Pos.Column, file.Slice(use.Span), use.Access))
		}
	}
	want := []string{"1:8 Start defined", "3:12 gold defined", "4:7 gold read", "5:10 gold read", "7:8 gold set", "7:17 gold read", "8:8 Start started"}
	if diff := cmp.Diff(want, got); diff != "" || len(problems) > 0 {
		t.Errorf("(-want +got)\n%s%v", diff, problems)
	}
}

// In a real game, every name that a script file spells has its span, and a definition unless it needs none.
func TestTheDemoIsIndexed(t *testing.T) {
	project, problems := script.Read(os.DirFS("../../assets"), "council")
	ix, problems := index.BuildForEditing(project, problems, compile.Game{})
	if len(problems) > 0 || len(ix.Uses) < 500 {
		t.Fatal(len(ix.Uses), problems)
	}
	undeclared := []symbol.Kind{symbol.Event, symbol.EventField, symbol.Tag, symbol.Function}
	implied := []string{"Volume.Enter", "Volume.Exit", "Interact", "Animation.Marker", "Player", "instigator"}
	for _, use := range ix.Uses {
		if use.Computed() || slices.Contains(implied, use.Text) {
			continue
		}
		byPosition := use.Kind == symbol.ActionField && script.IsYarn(use.Pos.File) // a command does not name its fields
		if file := project.File(use.Pos.File); file != nil && !byPosition && file.Slice(use.Span) != use.Text {
			t.Errorf("%v: %s has no span", use.Pos, describe(use))
		}
		if !slices.Contains(undeclared, use.Kind) && use.Owner != "QuestStatus" && len(ix.Of(use.Name, symbol.Define)) == 0 {
			t.Errorf("%v: %s has no definition", use.Pos, describe(use))
		}
	}
}
