package bench

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/plugin"
)

// A shape is a project that is large in one way only. In its text, what stands between « and » is repeated, with # for
// the number of the round, ^ for the next and % for the count. A line "=== name" starts another file.
type shape struct{ name, text string }

const (
	hero    = "entities: {hero: {}}\nprefabs: {P: {}}\n"
	oneTree = "start: [T]\ntrees:\n T:\n  do:\n"
	states  = "start: [M]\nmachines:\n M:\n  states:\n"
	nodes   = "start: [G]\ngraphs:\n G:\n  nodes:\n   go: {on: Level.Loaded}\n"
	tracks  = "start: [S]\nsequences:\n S:\n  length: %\n  tracks:\n"
	tmx     = "start: [L]\nlevels: {L: {file: l.tmx}}\n=== l.tmx\n<map orientation=\"orthogonal\">"
)

var soundShapes = []shape{
	{"steps", oneTree + "«  - log: line #\n»"},
	{"names", hero + oneTree + "«  - {spawn: P, as: e#}\n  - tag: {entity: hero, tag: A}\n»"},
	{"branches", hero + oneTree + "  - parallel:\n«    - {spawn: P, as: e#}\n»"},
	{"races", oneTree + "«  - race: [{wait_for: E#}, {wait_for: F#}]\n»"},
	{"loops", "variables: {n: 0}\n" + oneTree + "«  - {repeat: 2, as: i#, do: {set: {n: i#}}}\n»"},
	{"ids", oneTree + "«  - {wait: 1s, id: w#}\n»"},
	{"nesting", "variables: {n: 0}\n" + oneTree + "  - " + strings.Repeat("{if: n < 1, then: ", 900) + "[«{log: a#}, »]" + strings.Repeat("}", 900)},
	{"selector", "variables: {n: 0}\n" + oneTree + "  - selector:\n«    - {log: a, when: n == #}\n»"},
	{"options", oneTree + "  - ask:\n     text: a\n     options:\n«     - {text: a#, do: {log: a}}\n»"},
	{"assignments", "variables:\n« v#: 0\n»" + oneTree + "  - set:\n«     v#: #\n»"},
	{"conditions", "variables:\n« v#: 0\n»" + oneTree + "  - log: a\n    when:\n«    - v# == 0\n»"},
	{"fills", "variables: {n: 0}\n" + oneTree + "  - log: a«${n} $${»"},
	{"inputs", oneTree + "  - run:\n     script: U\n     with:\n«      v#: 1\n» U:\n  do: {log: a}\n  inputs:\n«   v#: int\n»"},
	{"fields", "events:\n E:\n«  f#: int\n»" + oneTree + "  - emit:\n     event: E\n     data:\n«      f#: 1\n»"},
	{"heard", "events:\n« E#: {f#: int}\n»" + oneTree + "«  - wait_for: E#\n  - log: ${event.f#}\n»"},
	{"calls", "start: [T0]\ntrees:\n« T#: {do: [{wait: 1s}, {run: T^}]}\n» T%: {do: {log: a}}"},
	{"choosers", "variables: {n: 0}\nchoosers:\n C:\n« - {when: n == #, value: #}\n» - {value: 0}\n" + oneTree + "  - log: ${choose('C')}"},
	{"aliases", "x-step: &step {log: a}\n" + oneTree + "«  - *step\n»"},
	{"documents", "«---\nvariables: {v#: 0}\n»"},
	{"files", "«=== f#.yaml\ntrees: {T#: {do: {log: a}}}\n»"},
	{"states", states + "«   S#: {on: {E#: S^}}\n»   S%: {}"},
	{"transitions", states + "   A:\n    exit: {log: a}\n    on:\n«     E#: A\n»"},
	{"guards", "variables: {n: 0}\n" + states + "   A:\n    on:\n     E:\n«     - {when: n == #, to: A}\n»"},
	{"handlers", states + "   A:\n    defer: [«D#, »]\n    internal:\n«     E#: {log: a}\n»"},
	{"submachines", states + "«   S#: {machine: Sub, after: {time: 1s, to: S^}}\n»   S%: {}\n Sub:\n  states:\n«   S#: {on: {E#: S^}}\n»   S%: {}"},
	{"chain", nodes + "«   n#: {log: a}\n»   n%: {log: a}\n  wires:\n  - go -> n0\n«  - n# -> n^\n»"},
	{"fan", nodes + "«   n#: {log: a}\n»  wires:\n«  - go -> n#\n»"},
	{"emitters", nodes + "«   e#: {on: E#}\n»   n: {log: a}\n  wires:\n«  - e# -> n\n»"},
	{"queries", nodes + "   q: {query: 1}\n«   q#: {query: q.value + #}\n   n#: {log: '${q#.value}'}\n»  wires:\n«  - go -> n#\n»"},
	{"join", nodes + "   j: {join: [«p#, »]}\n  wires:\n«  - go -> j.p#\n»"},
	{"keys", "variables: {x: 0.0}\n" + tracks + "  - property: x\n    keys:\n«    - {at: #, value: #}\n»  - events:\n«    - {at: #, do: {log: a}}\n»"},
	{"tracks", "variables:\n« x#: 0.0\n»" + tracks + "«  - {property: x#, keys: [{at: 1, value: 1}]}\n»"},
	{"roles", hero + tracks + "  - events: []\n  roles:\n«   r#: hero\n»"},
	{"triggers", "sequences: {S: {length: 1s}}\ntriggers:\n«- {id: T#, kind: gameplay_event, event: E, sequence: S, priority: #}\n»"},
	{"entities", "entities:\n« e#: {at: [#, 0], tags: [A.T#], variables: {v#: 1}}\n»"},
	{"variables", "entities:\n e:\n  tags: [«T#, »]\n  variables:\n«   v#: 1\n»"},
	{"scripts", "entities: {e: {scripts: [«T#, »]}}\ntrees:\n« T#: {do: {wait: 1s}}\n»"},
	{"levels", "start: [«L#, »]\nlevels:\n« L#: {entities: {door: {}}}\n»"},
	{"maps", "levels:\n« L#: {file: l#.tmx}\n»«=== l#.tmx\n<map orientation=\"orthogonal\"><objectgroup><object id=\"1\" type=\"Interactable\"/></objectgroup></map>\n»"},
	{"layers", tmx + `«<objectgroup><object id="^" type="Volume" x="#" width="1" height="1"/></objectgroup>»</map>`},
	{"properties", tmx + `<objectgroup><object id="1" type="Interactable"><properties>«<property name="p#" value="a"/>»</properties></object></objectgroup></map>`},
}

var brokenShapes = []shape{
	{"unknown-keys", "trees:\n« T#: {do: {log: a}, varaibles: {}}\n»"},
	{"unknown-verbs", oneTree + "«  - wiat: #\n»"},
	{"unknown-names", "variables:\n« treasure_#: 0\n»" + oneTree + "«  - log: ${traesure_#}\n»"},
	{"unknown-results", hero + oneTree + "«  - {spawn: P, as: guard#}\n  - despawn: gaurd#\n»"},
	{"unknown-states", states + "«   State#: {on: {E: Staet#}}\n»"},
	{"unknown-pins", nodes + "   j: {join: [«p#, »]}\n  wires:\n«  - go -> j.q#\n»"},
	{"unknown-classes", "prefabs:\n« Prefab#: {}\n»levels:\n L:\n  classes:\n«   c#: Perfab#\n»" + "  file: l.tmx\n=== l.tmx\n<map orientation=\"orthogonal\"/>"},
	{"cycles", "trees:\n« T#: {do: [{run: T^}, {run: T#}]}\n» T%: {do: {log: a}}"},
	{"syntax", "«=== f#.yaml\ntrees: {T#: [\n»"},
}

var repeated = regexp.MustCompile(`(?s)«.*?»`)

func (s shape) project(count int) fstest.MapFS {
	text := repeated.ReplaceAllStringFunc(strings.ReplaceAll(s.text, "%", strconv.Itoa(count)), func(part string) string {
		var rounds strings.Builder
		for i := range count {
			rounds.WriteString(strings.ReplaceAll(strings.ReplaceAll(strings.Trim(part, "«»"), "#", strconv.Itoa(i)), "^", strconv.Itoa(i+1)))
		}
		return rounds.String()
	})
	files := fstest.MapFS{}
	for file := range strings.SplitSeq("main.yaml\n"+text, "=== ") {
		name, content, _ := strings.Cut(file, "\n")
		files["game/"+name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

// onShapes runs do on each shape at two sizes. Where time grows in step with the input, ns/item is the same for both.
func onShapes(b *testing.B, shapes []shape, do func(b *testing.B, stage *plugin.Stage, project fstest.MapFS)) {
	for _, s := range shapes {
		for _, count := range []int{2000, 20_000} {
			b.Run(fmt.Sprintf("%s/items=%d", s.name, count), func(b *testing.B) {
				project := s.project(count)
				for b.Loop() {
					world := ecs.NewWorld()
					do(b, plugin.New(&world, plugin.Options{Space: cp.NewSpace(), Quiet: true, Log: func(string) {}}), project)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/item")
			})
		}
	}
}

// BenchmarkShapes checks a project, loads it, and starts its scripts.
func BenchmarkShapes(b *testing.B) {
	onShapes(b, soundShapes, func(b *testing.B, stage *plugin.Stage, project fstest.MapFS) {
		if err := stage.Check(project, "game").Err(); err != nil {
			b.Fatalf("%.500v", err)
		}
		check(b, stage.Load(project, "game"))
		check(b, stage.Update())
	})
}

// BenchmarkMistakes loads a project with a mistake in each item.
func BenchmarkMistakes(b *testing.B) {
	onShapes(b, brokenShapes, func(b *testing.B, stage *plugin.Stage, project fstest.MapFS) {
		if stage.Load(project, "game") == nil {
			b.Fatal("the mistakes were not found")
		}
	})
}
