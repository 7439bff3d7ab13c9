package yarn_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

const inn = `#version:3
title: Inn // the way in
when: once if $gold > 2
---
/// What the player owns.
<<declare $gold = 5 as Number>>
<<enum Drink>>
    <<case Ale = "ale">>
<<endenum>>
Odo: 🍺 costs {price(.Ale) * -2} coins. <<if not $broke>> #mood:dry // he lies
-> Pay #line:pay
    <<set $gold -= 2>>

    <<give ale {$gold}>> #loud
-> Leave <<once>>
    <<jump {"Str" + "eet"}>>

-> Another question
=> One
=> Two
    <<detour Cellar>>
<<if $gold is 0>><<stop>>
<<elseif true>>
<<once>>
<<call ring(1, 2)>>
<<else>>
<<return>>
<<endonce>>
<<endif>>
===
`

func node(body string) []byte { return []byte("title: A\n---\n" + body + "\n===\n") }

func TestEverythingKnowsItsStartAndEnd(t *testing.T) {
	file := yarn.Parse("inn.yarn", []byte(inn))
	if len(file.Problems) > 0 {
		t.Fatal(file.Problems)
	}
	text := func(s yarn.Span) string { return file.Text[s.Start.Offset:s.End.Offset] }
	var got []string
	yarn.Walk(file.Nodes[0].Body, func(s yarn.Statement) {
		lines := strings.Split(text(s.Extent()), "\n")
		got = append(got, fmt.Sprintf("%T %d %s", s, len(lines), strings.TrimSpace(lines[len(lines)-1]))[len("*yarn."):])
	})
	want := []string{
		"Declare 1 <<declare $gold = 5 as Number>>", "Enum 3 <<endenum>>",
		"Line 1 Odo: 🍺 costs {price(.Ale) * -2} coins. <<if not $broke>> #mood:dry",
		`Options 6 <<jump {"Str" + "eet"}>>`, "Line 1 Pay #line:pay", "Set 1 <<set $gold -= 2>>", "Command 1 <<give ale {$gold}>>",
		"Line 1 Leave <<once>>", `Jump 1 <<jump {"Str" + "eet"}>>`, "Options 1 -> Another question", "Line 1 Another question",
		"Group 3 <<detour Cellar>>", "Line 1 One", "Line 1 Two", "Jump 1 <<detour Cellar>>",
		"If 8 <<endif>>", "Return 1 <<stop>>", "Once 5 <<endonce>>", "Call 1 <<call ring(1, 2)>>", "Return 1 <<return>>",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	body := file.Nodes[0].Body
	product := body[2].(*yarn.Line).Parts[1].Expr
	if call := product.Operands[0]; text(product.Span) != "price(.Ale) * -2" || text(call.Word.Span) != "price" || call.Start.Column != 15 {
		t.Errorf("the product is %q, and its call is at column %d", text(product.Span), call.Start.Column)
	}
	if doc := body[0].(*yarn.Declare).Doc; doc != "What the player owns." {
		t.Errorf("the declaration's comment is %q", doc)
	}
}

func TestEveryMistakeIsReportedWhereItIs(t *testing.T) {
	src := `title: First Node
---
<<set gold = 1>>
Fine.
Room #3 is open.
<<if $a = 1>>
  {$b +}
<<else if $c>>
<<endif>>
<<endif>>
C:\new
-> <<if true>>
Hello <<wave>>
<<jump>>
{'a'} {b}
<<once>>
title: Second
when:
---
<<give
===
stray words
`
	var got []string
	file := yarn.Parse("a.yarn", []byte(src))
	for _, d := range file.Problems {
		got = append(got, fmt.Sprintf("%d:%d", d.Pos.Line, d.Pos.Column))
	}
	want := strings.Fields("1:8 3:7 5:9 6:9 7:8 8:1 10:1 11:3 12:4 13:7 14:7 15:2 16:1 1:1 18:6 20:7 22:1")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\n%v", diff, file.Problems)
	}
	if file.Nodes[1].Title.Text != "Second" {
		t.Error("the node after one that never ends was lost")
	}
}

func TestLimits(t *testing.T) {
	for name, src := range map[string][]byte{
		"blocks":   node(strings.Repeat("<<if true>>\n", 5000)),
		"brackets": node("{" + strings.Repeat("(", 5000) + "}"),
		"operands": node("{1" + strings.Repeat("+1", 5000) + "}"),
		"a line":   node(strings.Repeat("a", 100_001)),
		"lines":    node(strings.Repeat("\n", 1_000_000)),
	} {
		if problems := yarn.Parse("a.yarn", src).Problems; len(problems) == 0 || problems[0].Code != flow.CodeTooLarge {
			t.Errorf("%s: %.200v", name, problems)
		}
	}
}

func checkSpans(t *testing.T, src []byte) {
	file := yarn.Parse("a.yarn", src)
	for _, d := range file.Problems {
		if d.Pos.Line < 1 || d.Pos.Column < 1 {
			t.Fatalf("in %q, %v has no position", src, d)
		}
	}
	for _, n := range file.Nodes {
		yarn.Walk(n.Body, func(s yarn.Statement) {
			start, end := s.Extent().Start, s.Extent().End
			before := file.Text[:start.Offset]
			column := utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:]) + 1
			if end.Offset < start.Offset || int(end.Offset) > len(file.Text) || int(start.Column) != column {
				t.Fatalf("in %q, a %T spans %v", src, s, s.Extent())
			}
		})
	}
}

func TestHalfTypedFiles(t *testing.T) {
	for end := range len(inn) {
		checkSpans(t, []byte(inn[:end]))
		checkSpans(t, []byte(inn[:end]+inn[end+1:]))
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(inn))
	f.Fuzz(checkSpans)
}
