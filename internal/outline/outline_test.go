package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/internal/digest"
)

func step(label string, inside ...Outline) Outline {
	kind, words, _ := strings.Cut(label, " ")
	below := slices.Concat(inside...)
	node := Node{Kind: kind, Below: len(below)}
	if words != "" {
		node.Words = digest.Sum(0).Text(label)
		node.Meaning, node.Numberless, node.Sketch = fingerprints(words)
		node.Pairs = letterPairs(kind, label)
	}
	return append(Outline{node}, below...)
}

func script(labels ...string) Outline {
	var steps []Outline
	for _, label := range labels {
		steps = append(steps, step(label))
	}
	return step("tree", steps...)
}

func TestSpellingIsNoPartOfTheMeaning(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"10s", "10", true}, {"1500ms", "1.50s", true}, {"gold >= 5 && !has(key)", "gold>=5 and not has(key)", true},
		{`a = "x", b = 2`, "b = 2, a = 'x'", true}, {"10s", "10m", false}, {"a != b", "a = b", false}, {"guard1", "guard01", false},
	} {
		a, _, _ := fingerprints(c.a)
		b, _, _ := fingerprints(c.b)
		if (a == b) != c.same {
			t.Errorf("%q and %q: want same = %v", c.a, c.b, c.same)
		}
	}
}

func TestAMendedLineIsToldFromNewOnesBesideIt(t *testing.T) {
	old := script("say Wellcome to the old mill, traveller.")
	edited := script("say It is raining again.", "say Welcome to the old mill, traveller.", "say What brings you here?")
	if m := Match(old, edited, false); m.Forward[1] != 2 || !m.Reworded(1) || m.Moved(1) {
		t.Error(m.Forward)
	}
}

func TestAShortLineWithATypoIsToldFromANewOneBesideIt(t *testing.T) {
	lines := []string{
		"Thanks.", "Hello.", "Goodbye.", "Not now.", "Really?", "Come in.", "I see.", "Who's there?", "Of course!", "Wait here.",
		"That will be three coins.", "You will find the mill beyond the river, past the old bridge and the willows.",
	}
	for _, speaker := range []string{"say ", "say Odo, text "} {
		for _, line := range lines {
			swapped, dropped := line[:2]+line[3:4]+line[2:3]+line[4:], line[:2]+line[3:]
			for _, typo := range []string{swapped, dropped} {
				for _, other := range lines {
					if other == line {
						continue
					}
					before := Match(script(speaker+typo), script(speaker+other, speaker+line), false)
					after := Match(script(speaker+typo), script(speaker+line, speaker+other), false)
					if before.Forward[1] != 2 || after.Forward[1] != 1 {
						t.Errorf("%q is taken for %q", speaker+typo, other)
					}
				}
			}
		}
	}
}

func TestALongScriptIsMatchedThoughEveryLineIsEditedOrATwin(t *testing.T) {
	const lines = 5000
	var old, edited []string
	for i := range lines {
		old = append(old, fmt.Sprint("say line ", i), "wait 1s")
		edited = append(edited, fmt.Sprint("say line ", i, "!"), "wait 1s")
	}
	m := Match(script(old...), script(append([]string{"log new"}, edited...)...), false)
	for i := 1; i <= 2*lines; i++ {
		if m.Forward[i] != i+1 {
			t.Fatalf("step %d has become %d", i, m.Forward[i])
		}
	}
}

func TestProgressTellsWhatIsPassedAndWhatIsAhead(t *testing.T) {
	tree := NewTree(step("tree",
		step("log a"),
		step("if x", step("then", step("parallel", step("log b"), step("wait 1s")), step("log c")), step("else", step("log d"))),
		step("log e")))
	progress := NewProgress(tree, 0)
	progress.Add(6, Undecided)
	var passed, ahead []int
	for i := range tree.Outline {
		if progress.Passed(i) {
			passed = append(passed, i)
		}
		if progress.Ahead(i) {
			ahead = append(ahead, i)
		}
	}
	if !slices.Equal(passed, []int{1, 5}) || !slices.Equal(ahead, []int{7, 10}) {
		t.Error(passed, ahead)
	}
}

func TestAnOutlineThatIsNoTreeIsNotValid(t *testing.T) {
	for _, o := range []Outline{nil, {{Below: 1}}, {{}, {}}, {{Below: 1}, {Below: -1}}, {{Below: 2}, {Below: 2}, {}}} {
		if o.Valid() {
			t.Error(o)
		}
	}
}
