package steptext_test

import (
	"fmt"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/steptext"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestAnyTextIsReadBackAsItWasGiven(t *testing.T) {
	for _, text := range []string{
		"plain", "yes", "null", "007", "1,5", "2s", "a, b", "a: b", "a #1", "a#b", "it's \"so\"", `back\slash`, "${gold}", "$${gold}",
		"[1]", "{a}", " padded ", "two\nlines", "- x", "*x", "what?", "a // b", "+1", "\x01", "日本語",
	} {
		script := fmt.Sprintf("variables: {said: x}\ntrees: {T: [set: {said: %s}]}\nstart: [T]", steptext.Field(flow.Text(text)))
		script += "\nscenarios:\n  " + steptext.Word(text) + ":\n    - expect: " + steptext.Phrase("said == "+strconv.Quote(text)) + " # a comment"
		script += "\n    - press: " + steptext.Phrase(text)
		w, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"a.yaml": {Data: []byte(script)}}, Root: "."})
		if err == nil {
			err = w.Tick(1)
		}
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := w.Stage.Get("said").Text(); got != text {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}

func TestValuesAreWrittenAsTheirTypes(t *testing.T) {
	got := steptext.Fields("with", []flow.Arg{
		{Name: "n", Value: flow.Int(3)}, {Name: "wait", Value: flow.Seconds(1.5)}, {Name: "lit", Value: flow.Bool(true)}, {Name: "text", Value: flow.Text("3")},
	})
	if want := `, with: {n: 3, wait: 1.5s, lit: true, text: "3"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
