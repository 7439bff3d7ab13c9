package cinematics_test

import (
	"fmt"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

func ExampleEvaluate() {
	facts := &cinematics.Facts{Tags: []string{"Player"}}
	request := cinematics.Request{Kind: cinematics.Interact, Subject: "Interactable.CouncilDoor", State: facts}

	result := cinematics.Evaluate(cinematics.CouncilTriggers(), request)
	for _, loser := range result.Losers {
		fmt.Println(result.Why(loser))
	}

	facts.GameTags = []string{"Cinematic.Council.AccessGranted"}
	if result = cinematics.Evaluate(cinematics.CouncilTriggers(), request); result.Won() {
		fmt.Println(result.Winner.Sequence)
	}
	// Output:
	// missing tag: neither the instigator nor the game holds Cinematic.Council.AccessGranted
	// Seq.Composition.CouncilTrial
}

func ExampleCurve_Easing() {
	ease, err := cinematics.Curve{Ease: "in_out_cubic"}.Easing()
	if err != nil {
		panic(err)
	}
	fmt.Println(cinematics.Lerp(100, 260, ease.At(0.25)))
	// Output: 110
}

func ExampleShot_Over() {
	shot := cinematics.Shot{Look: flow.Vec{X: 100}, Weight: 0.5, Zoom: 1.5}
	fmt.Println(shot.Over(flow.Vec{X: 20, Y: 40}, 2))
	// Output: {60 20} 3
}
