package view_test

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

func TestTheLineBeforeYarnsOptionsStaysOnScreenWithThem(t *testing.T) {
	r := newRig(t, "variables: {}", view.Options{})
	r.Theme.LettersPerSecond = 0
	err := r.Stage.Reload(fstest.MapFS{"de.po": {}, "inn.yarn": {Data: []byte(`title: Inn
---
Odo: What will it be?
-> Ale
<<wait 0>>
-> A menu of its own
Odo: Nothing is on offer.
-> Wine <<if false>>
<<wait 0.1>>
-> A later menu
Odo: Anything else, for {1 + 1} coins?
-> No
===`)}}, ".")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := r.Stage.Launch("Inn"); err != nil {
		t.Fatal(err)
	}
	expectQuestion := func(choice, want string) {
		t.Helper()
		r.wait(30)
		if d, _ := r.Dialogue(); len(d.Choices) != 1 || d.Choices[0] != choice || d.Question.Text != want {
			t.Fatalf("the choices %q have the question %q, want %q with %q", d.Choices, d.Question.Text, choice, want)
		}
	}
	confirm := func(times int) {
		for range times {
			r.wait(2)
			r.press(keys(ebiten.KeyE))
		}
	}
	confirm(1)
	expectQuestion("Ale", "What will it be?")
	confirm(1)
	expectQuestion("A menu of its own", "")
	confirm(2)
	expectQuestion("A later menu", "")
	confirm(2)
	expectQuestion("No", "Anything else, for 2 coins?")
	if err := r.Stage.SetLanguage("de"); err != nil {
		t.Fatal(err)
	}
	expectQuestion("No", "Anything else, for 2 coins?")
}

func TestTheQuestionIsBackAfterALoadAndInAnotherLanguage(t *testing.T) {
	start := func() *rig {
		r := newRig(t, "variables: {}", view.Options{})
		r.Theme.LettersPerSecond = 0
		err := r.Stage.Reload(fstest.MapFS{
			"inn.yarn": {Data: []byte("title: Inn\n---\nOdo: What will it be? #line:ask\n-> Ale\nOdo: Never said. <<if false>>\n-> Wine\n===")},
			"de.po":    {Data: []byte("msgctxt \"ask\"\nmsgid \"What will it be?\"\nmsgstr \"Was darf es sein?\"\n")},
		}, ".")
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	before, after := start(), start()
	expect := func(choice, who, question string) {
		t.Helper()
		after.wait(30)
		if d, _ := after.Dialogue(); !slices.Equal(d.Choices, []string{choice}) || d.Question.Who != who || d.Question.Text != question {
			t.Fatalf("the choices %q have the question %q by %q", d.Choices, d.Question.Text, d.Question.Who)
		}
	}
	if _, err := before.Stage.Launch("Inn"); err != nil {
		t.Fatal(err)
	}
	before.wait(2)
	before.press(keys(ebiten.KeyE))
	before.wait(2)
	var save bytes.Buffer
	if err := errors.Join(before.Stage.Save(&save), after.Stage.Restore(&save)); err != nil {
		t.Fatal(err)
	}
	expect("Ale", "Odo", "What will it be?")
	if err := after.Stage.SetLanguage("de"); err != nil {
		t.Fatal(err)
	}
	expect("Ale", "Odo", "Was darf es sein?")
	after.press(keys(ebiten.KeyE))
	expect("Wine", "", "")
}

func TestALongQuestionLeavesItsRoomToTheOptions(t *testing.T) {
	r := newRig(t, "start: [T]\ntrees: {T: [say: {text: "+strings.Repeat("word ", 300)+", tags: [lastline]}, ask: {options: [One, Two, Three]}]}", view.Options{})
	r.Theme.LettersPerSecond = 0
	r.wait(2)
	r.press(keys(ebiten.KeyE))
	r.wait(2)
	if d, _ := r.Dialogue(); d.Question.ID == 0 || len(d.Areas) != 3 || slices.ContainsFunc(d.Areas, image.Rectangle.Empty) {
		t.Errorf("the question is %d, and the options are at %v", d.Question.ID, d.Areas)
	}
}
