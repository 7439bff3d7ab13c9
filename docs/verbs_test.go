package docs_test

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

var update = flag.Bool("update", false, "write verbs.md from the table of verbs")

const verbsIntroduction = `<!-- "make verbs" writes this page from the tables in internal/verbs. Edit those. -->

# Verbs, nodes and tracks

This page lists everything that you can write as a [step](trees.md), as a [node of a graph](graphs.md), or as a
[track of a sequence](sequences.md). Every step also takes [a few common keys](trees.md#steps).

- A field in **bold** is required.
- A field marked * can be given alone, without its name: ` + "`emit: Coin` is short for `emit: {event: Coin}`" + `.
- Fields after "beside it" stand next to the verb, and not inside its value.
- A verb marked "waits" may take time. It cannot stand where waiting is not allowed, such as in a state's ` + "`enter`" + `.
`

// section is one heading of the reference, with its table.
type section struct {
	title, introduction string
	entries             []*verbs.Entry
	// slot is a script with a %s in the place where the examples belong.
	slot string
}

func sections() []section {
	var all []section
	scenarios := section{
		title:        "Scenarios",
		introduction: "Only a [scenario](testing.md) can use these steps.",
		slot:         "scenarios:\n  example:\n    - %s",
	}
	for _, entry := range verbs.Steps() {
		switch {
		case entry.Unwritten:
		case entry.ScenarioOnly:
			scenarios.entries = append(scenarios.entries, entry)
		default:
			at := slices.IndexFunc(all, func(s section) bool { return s.title == entry.Group })
			if at < 0 {
				at = len(all)
				all = append(all, section{title: entry.Group, slot: "  Example:\n    do:\n      - %s"})
			}
			all[at].entries = append(all[at].entries, entry)
		}
	}
	return append(all, scenarios, section{
		title:        "Nodes",
		introduction: "Any step can be a node too. [Graphs](graphs.md#nodes) lists the pins of each node.",
		entries:      verbs.Nodes(),
		slot:         "graphs:\n  Fuse: {nodes: {light: {input: light}}}\n  Example:\n    nodes:\n      example:\n        %s",
	}, section{
		title:        "Tracks",
		introduction: "A track is a list of keys, each at its own time.",
		entries:      verbs.Tracks(),
		slot:         "---\nsequences:\n  Example:\n    roles: {lead: hero}\n    tracks:\n      - %s",
	})
}

func verbsPage() string {
	var page strings.Builder
	page.WriteString(verbsIntroduction)
	for _, s := range sections() {
		fmt.Fprintf(&page, "\n## %s\n\n", s.title)
		if s.introduction != "" {
			fmt.Fprintf(&page, "%s\n\n", s.introduction)
		}
		page.WriteString("| name | what it does | fields |\n|---|---|---|\n")
		for _, entry := range s.entries {
			name := "`" + entry.Name + "`"
			if entry.NamedByGame {
				name = "any other"
			}
			if entry.Timing == verbs.Waits {
				name += " (waits)"
			}
			meaning := strings.TrimSpace(entry.Doc + " " + entry.Details)
			fmt.Fprintf(&page, "| %s | %s<br>`%s` | %s |\n", name, meaning, entry.Example, fieldsOf(entry))
		}
	}
	return page.String()
}

// fieldsOf lists the fields of an entry, apart from those that every step has.
func fieldsOf(entry *verbs.Entry) string {
	common := script.MembersOf(reflect.TypeFor[flow.Log]())
	_, isStep := reflect.New(entry.Spec).Interface().(flow.Step)
	var inside, beside, ofKeys []script.Member
	for _, member := range script.MembersOf(entry.Spec) {
		if member.Type.Kind() == reflect.Slice && slices.Contains(verbs.Tracks(), entry) {
			ofKeys = script.MembersOf(member.Type.Elem())
		}
		isCommon := isStep && slices.ContainsFunc(common, func(m script.Member) bool { return m.Name == member.Name })
		switch {
		case member.Whole:
		case member.Within != "":
			inside = append(inside, member)
		case !isCommon:
			beside = append(beside, member)
		}
	}
	lists := []string{fieldList("", inside), fieldList("beside it: ", beside), fieldList("of a key: ", ofKeys)}
	return strings.Join(slices.DeleteFunc(lists, func(list string) bool { return list == "" }), "; ")
}

func fieldList(label string, members []script.Member) string {
	if len(members) == 0 {
		return ""
	}
	var names []string
	for _, member := range members {
		name := "`" + member.Name + "`"
		if member.Required {
			name = "**" + name + "**"
		}
		if slices.Contains(member.Short, member.Name) {
			name += `\*`
		}
		names = append(names, name)
	}
	return label + strings.Join(names, ", ")
}

func TestTheReferenceOfVerbsIsCurrent(t *testing.T) {
	if *update {
		if err := os.WriteFile("verbs.md", []byte(verbsPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile("verbs.md")
	if err != nil || strings.ReplaceAll(string(page), "\r\n", "\n") != verbsPage() {
		t.Error("verbs.md differs from the table of verbs; run make verbs", err)
	}
}

// exampleNames declares all that the examples name. It ends within its trees, so that a slot can add one.
const exampleNames = `
variables: {gold: 0}
events: {Coin: {worth: int}}
actions: {shake: {fields: {strength: float}, waits: true}}
tracks: {rumble: {strength: float}}
prefabs: {Rat: {}}
entities: {hero: {}, guard: {}, gate: {}, hall: {volume: {circle: 9}}}
levels: {cellar: {entities: {barrel: {}}}}
sequences: {Welcome: {length: 1s}}
trees:
  Patrol: {do: {wait: 1s}}
`

func TestEveryVerbHasAnExampleThatLoads(t *testing.T) {
	for _, s := range sections() {
		for _, entry := range s.entries {
			if s.title == "" || entry.Example == "" {
				t.Errorf("%s needs a Group and an Example", entry.Name)
			} else if _, err := load(exampleNames + fmt.Sprintf(s.slot, entry.Example)); err != nil {
				t.Errorf("the example of %s: %v", entry.Name, err)
			}
		}
	}
}
