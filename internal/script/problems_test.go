package script_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
)

func step(text string) string { return "trees:\n  A:\n    do:\n      - " + text + "\n" }

func TestEachMistakeGetsOneMessageThatNamesIt(t *testing.T) {
	for _, c := range []struct{ src, where, says string }{
		{"tress: {}", "1:1: error unknown-key", `did you mean "trees"?`},
		{"- a", "1:1: error type-mismatch", "a mapping"},
		{"start: a\nstart: b", "2:1: error duplicate-name", "line 1"},
		{step("wiat: 1s"), "4:9: error unknown-key", `did you mean "wait"?`},
		{step("{whlie: a, do: {log: a}}"), "4:10: error unknown-key", `did you mean "while"?`},
		{step("{iff: a, then: {log: a}}"), "4:10: error unknown-key", `did you mean "if"?`},
		{step("{if: a, thne: {log: a}}"), "4:17: error unknown-key", `did you mean "then"?`},
		{step("else: {log: a}"), "4:9: error unknown-key", `belongs beside "if"`},
		{step("{log: a, wait: 1s}"), "4:18: error unknown-key", "one verb"},
		{step("{emit: Hit, to: hero}"), "4:21: error unknown-key", "put it inside"},
		{step("tick: 1"), "4:9: error unknown-key", "scenarios only"},
		{step("when: a"), "4:9: error missing-key", "no verb"},
		{step("while: a"), "4:9: error missing-key", `needs "do"`},
		{step("if: a"), "4:9: error missing-key", `"then" or "else"`},
		{step("log: #1 fan"), "4:9: error missing-key", "starts with #"},
		{step("open_gate"), "4:9: error type-mismatch", "a step"},
		{step("{if: inside(a, b), then: {log: a}}"), "4:14: error syntax", "quote"},
		{step("{ if: clamp(a, b, c) > 1, then: {log: a} }"), "4:15: error syntax", "quote"},
		{step("{log: Hello, world}"), "4:15: error syntax", "quote"},
		{step("{log: a, when: [inside(a, b), c]}"), "4:25: error syntax", "quote"},
		{step("{wait: 1,5}"), "4:16: error syntax", "decimal point"},
		{step("{log: ${gold}}"), "4:16: error syntax", "quotes"},
		{step("log: Note: this"), "4:18: error syntax", "quotes"},
		{step(`log: "open`), "4:14: error syntax", "close the quote"},
		{step(`log: "C:\dir"`), "4:17: error syntax", "single quotes"},
		{step("wait_until: !open"), "4:21: error yaml-tag", "quotes"},
		{step("wait_until: ! open"), "4:21: error yaml-tag", "quotes"},
		{step("wait_until: !a || b"), "4:21: error yaml-tag", "quotes"},
		{step("wait_until: !(a && b)"), "4:21: error yaml-tag", "quotes"},
		{step("wait_until: !tagged('A')"), "4:21: error yaml-tag", "quotes"},
		{step("{log: a, when: !open}"), "4:24: error yaml-tag", "quotes"},
		{"trees:\n  A:\n\tdo: []", "3:1: error syntax", "tabs"},
		{"settings:\n  tick_rate:\u00a060\n  max_event_depth: 1", "3:18: error syntax", "no-break space"},
		{"{\n // why\n \"start\": \"a\"}", "2:2: error unknown-key", "starts with #"},
		{"```yaml\nstart: a\n```", "1:1: error syntax", "fence"},
		{"trees:\n\tA:\n\t\tdo:\n\t\t\t- wiat: 1s", "4:6: error unknown-key", "wait"},
		{"start: a\nvariables: {a: caf\xe9 x}", "2:20: error syntax", "UTF-8"},
		{"variables:\n  a: 1,5", "2:6: error type-mismatch", "decimal point"},
		{"variables:\n  a: .nan", "2:6: error type-mismatch", "finite"},
		{"variables:\n  a: 99999999999999999999", "2:6: error type-mismatch", "64 bits"},
		{"variables:\n  a:", "2:3: error missing-key", "{type: int}"},
		{"variables: {a: {value: 1.5, type: int}}", "1:24: error type-mismatch", "whole number"},
		{"settings: {tick_rate: 0}", "1:23: error type-mismatch", "above 0"},
		{"entities: {a: {at: [1,5, 2]}}", "1:20: error type-mismatch", "point for decimals"},
		{"entities: {a: {shape: {circle: 1, box: [1, 1]}}}", "1:35: error unknown-key", "one of them"},
		{"machines: {A: {start: {when: a, to: B}}}", "1:24: error unknown-key", "do, to"},
		{"graphs: {A: {nodes: {a: {brnach: a}}}}", "1:26: error unknown-key", `did you mean "branch"?`},
		{"graphs: {A: {wires: [a > b]}}", "1:22: error type-mismatch", "->"},
		{"sequences: {A: {tracks: [{proprety: a, keys: []}]}}", "1:27: error unknown-key", `did you mean "property"?`},
		{"x-a: &a [*a]", "1:10: error too-large", "its own anchor"},
	} {
		_, problems := read(c.src)
		if len(problems) != 1 || !strings.HasPrefix(problems.Error(), "a.yaml:"+c.where+": ") || !strings.Contains(problems[0].Message, c.says) {
			t.Errorf("%q: want %s that says %s, got:\n%v", c.src, c.where, c.says, problems)
		}
	}
}

func TestAllProblemsAreReportedAndTheRestIsRead(t *testing.T) {
	project, problems := read(step("wiat: 1s") + "      - log: kept\nentities: {a: {att: 1}}\n---\nstart: [\n")
	var lines []int
	for _, d := range problems {
		lines = append(lines, d.Pos.Line)
	}
	same(t, lines, []int{4, 6, 8})
	same(t, project.Trees[0].Do, flow.Steps{flow.Sequence{}, flow.Log{Text: "kept"}})
}

func TestOrdinaryFilesGiveTheSameProject(t *testing.T) {
	const clean = "variables:\n  clé: true\n  delay: 2s\n  n: 10\ntrees:\n  A:\n    do:\n      log: Voilà 😀\n"
	wide := func(high, low int) string {
		var bytes []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
			bytes = append(bytes, byte(unit>>high), byte(unit>>low))
		}
		return string(bytes)
	}
	for name, src := range map[string]string{
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":            "\ufeff" + clean,
		"UTF-16LE":       wide(0, 8),
		"UTF-16BE":       wide(8, 0),
		"tabs":           strings.ReplaceAll(clean, "  ", "\t"),
		"documents":      "---\n" + strings.Replace(clean, "trees:", "---\n---\ntrees:", 1) + "...\n",
		"empty sections": clean + "events:\nstart:\nsettings:\ntriggers: {}\nentities: []\nscenarios: ~\n",
		"spelling":       strings.NewReplacer("true", "Yes", "2s", "2 s", "10", "010").Replace(clean),
		"loose accents":  strings.NewReplacer("é", "e\u0301", "à", "a\u0300").Replace(clean),
		"anchors":        "x-base: &base {clé: true, delay: 2s, n: 0}\n" + strings.Replace(clean, "clé: true\n  delay: 2s", "<<: *base", 1),
	} {
		t.Run(name, func(t *testing.T) { same(t, mustRead(t, src), mustRead(t, clean)) })
	}
	for _, empty := range []string{"", "\ufeff", "# only a comment", "---\n"} {
		same(t, mustRead(t, empty).Trees, nil)
	}
}

func TestTabsInLists(t *testing.T) {
	for _, item := range []string{
		"\t- if: a\n\t\tthen:\n\t\t\t- set:\n\t\t\t\t\tb: 1",
		"\t- if: a\n\t  then:\n\t  \t- set:\n\t  \t\t\tb: 1",
		"\t-\tif:\ta\n\t\tthen:\n\t\t-\tset:\n\t\t\t\tb: 1",
	} {
		steps, problems := script.ReadSteps("a", []byte("sequence:\n"+item))
		same(t, problems, nil)
		same(t, steps, flow.Steps{flow.Sequence{Steps: flow.Steps{
			flow.If{Cond: "a", Then: flow.Steps{flow.Set{Values: []flow.Assign{{Name: "b", Value: "1"}}}}}}}})
	}
}

func TestJSONEscapes(t *testing.T) {
	steps, problems := script.ReadSteps("a.json", []byte("{\n\t"+`"log": "\u00e0 \ud83d\ude00 \\ud83d\\ude00 \/"}`))
	same(t, problems, nil)
	same(t, steps, logs(`à 😀 \ud83d\ude00 /`))
}

func TestTooLargeIsRefusedInLittleMemory(t *testing.T) {
	laughs, merges := "x-0: &a0 {log: a}\n", "x-0: &a0 {log: a}\n"
	tower := laughs
	for i := 1; i <= 80; i++ {
		laughs += fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		merges += fmt.Sprintf("x-%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i, i-1)
		tower += fmt.Sprintf("x-%d: &a%[1]d %s*a%d%s\n", i, strings.Repeat("[", 20), i-1, strings.Repeat("]", 20))
	}
	for name, src := range map[string]string{
		"aliases":       laughs + step("*a80"),
		"merges":        merges + step("*a80"),
		"alias nesting": tower + step("*a80"),
		"long aliases":  "x-a: &a " + strings.Repeat("a", 100_000) + "\nstart: [" + strings.Repeat("*a, ", 1000) + "]",
		"brackets":      step(strings.Repeat("[", 100_000)),
		"dashes":        step(strings.Repeat("- ", 100_000)),
		"values":        step("[" + strings.Repeat("0,", 2_000_000) + "]"),
		"size":          strings.Repeat("#", 32<<20+1),
	} {
		var before, after runtime.MemStats
		files := fstest.MapFS{"a.yaml": {Data: []byte(src)}}
		runtime.ReadMemStats(&before)
		_, problems := script.Read(files, "a.yaml")
		runtime.ReadMemStats(&after)
		if len(problems) != 1 || problems[0].Code != flow.CodeTooLarge {
			t.Errorf("%s: got %.300v", name, problems)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 8<<20 {
			t.Errorf("%s: allocated %d bytes", name, spent)
		}
	}
}

func FuzzRead(f *testing.F) {
	src, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		f.Fatal(err)
	}
	for _, line := range strings.Split(string(src), "\n") {
		if text, ok := strings.CutPrefix(line, "      - "); ok {
			f.Add(step(text))
		}
	}
	f.Add(string(src))
	f.Fuzz(func(t *testing.T, src string) {
		project, problems := read(src)
		for _, d := range problems {
			if d.Pos.File == "" || d.Code == "" || strings.Contains(d.Message, "\n") {
				t.Errorf("a malformed diagnostic: %#v", d)
			}
		}
		for _, tree := range project.Trees {
			for _, step := range tree.Do {
				if step == nil || step.Common().Source == nil {
					t.Errorf("a step without a source: %#v", step)
				}
			}
		}
	})
}
