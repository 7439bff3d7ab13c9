package bench

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// A scene has ten lines, counting its two options. Its number fills %[1]d, and the next one's %[2]d.
const (
	linesInScene = 10
	sceneInYarn  = `title: Scene%[1]d
---
Odo: Good evening, and welcome to the inn of scene %[1]d. #line:a%[1]d
Ada: It is a cold night to be on the road. #line:b%[1]d #mood:tired
Odo: You have {$gold} coins, I see. #line:c%[1]d
<<if $gold > 3>>
    Odo: That is enough for a room. #line:d%[1]d
<<else>>
    Odo: That is not enough for a room. #line:e%[1]d
<<endif>>
-> I will take it. #line:f%[1]d
    <<set $gold += 1>>
    Odo: Top of the stairs. #line:g%[1]d
-> Not tonight. #line:h%[1]d
    Odo: As you wish. #line:i%[1]d
Ada: Good night. #line:j%[1]d
<<jump Scene%[2]d>>
===
`
	sceneInYAML = `  Scene%[1]d:
    - say: {who: Odo, text: "Good evening, and welcome to the inn of scene %[1]d.", id: a%[1]d}
    - say: {who: Ada, text: It is a cold night to be on the road., id: b%[1]d, tags: ["mood:tired"]}
    - say: {who: Odo, text: "You have ${gold} coins, I see.", id: c%[1]d}
    - if: gold > 3
      then: [{say: {who: Odo, text: That is enough for a room., id: d%[1]d}}]
      else: [{say: {who: Odo, text: That is not enough for a room., id: e%[1]d}}]
    - ask:
        options:
          - text: I will take it.
            id: f%[1]d
            do:
              - set: {gold: gold + 1}
              - say: {who: Odo, text: Top of the stairs., id: g%[1]d}
          - text: Not tonight.
            id: h%[1]d
            do: [{say: {who: Odo, text: As you wish., id: i%[1]d}}]
    - say: {who: Ada, text: Good night., id: j%[1]d}
    - jump: Scene%[2]d
`
)

// longStory returns the same conversation as a file of each kind.
func longStory(scenes int) fstest.MapFS {
	var yarn, yaml strings.Builder
	yaml.WriteString("variables: {gold: 0.0}\ntrees:\n")
	for i := range scenes {
		fmt.Fprintf(&yarn, sceneInYarn, i, i+1)
		fmt.Fprintf(&yaml, sceneInYAML, i, i+1)
	}
	fmt.Fprintf(&yarn, "title: Scene%d\n---\n<<declare $gold = 0>>\nThe end.\n===\n", scenes)
	fmt.Fprintf(&yaml, "  Scene%d: [{say: The end.}]\n", scenes)
	return fstest.MapFS{"story.yarn": {Data: []byte(yarn.String())}, "story.yaml": {Data: []byte(yaml.String())}}
}

// BenchmarkYarn loads a story, and plays through it, picking the first of each question's options.
func BenchmarkYarn(b *testing.B) {
	for _, lines := range []int{20_000, 200_000} {
		scenes := lines / linesInScene
		files := longStory(scenes)
		for _, side := range []struct{ impl, file string }{{"stagecraft", "story.yarn"}, {"yaml", "story.yaml"}} {
			load := func(b *testing.B) *plugin.Stage {
				world := ecs.NewWorld()
				stage := plugin.New(&world, plugin.Options{Quiet: true, Diagnostics: func(d flow.Diagnostic) { b.Fatal(d) }})
				check(b, stage.Load(files, side.file))
				return stage
			}
			b.Run(fmt.Sprintf("load/lines=%d/impl=%s", lines, side.impl), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					load(b)
				}
			})
			b.Run(fmt.Sprintf("play/lines=%d/impl=%s", lines, side.impl), func(b *testing.B) {
				stage := load(b)
				b.ReportAllocs()
				for b.Loop() {
					playStory(b, stage, scenes)
				}
			})
		}
	}
}

func playStory(b *testing.B, stage *plugin.Stage, scenes int) {
	const shownInScene = 7
	shown := 0
	stage.OnLine(func(line cinematics.Line) {
		if line.ID != 0 {
			shown++
			stage.Answer(0)
		}
	})
	check(b, stage.Set("gold", flow.Float(0)))
	run, err := stage.Launch("Scene0")
	check(b, err)
	for run.Status() == flow.Waiting {
		check(b, stage.Update())
	}
	if shown != shownInScene*scenes+1 || stage.Get("gold") != flow.Float(float64(scenes)) {
		b.Fatalf("%d lines were shown, and gold is %v", shown, stage.Get("gold"))
	}
}
