package inspector_test

import (
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector"
)

func TestTheVariablesShowWhatDialogueRemembers(t *testing.T) {
	u := newUser(t, "variables: {gold: 1}", inspector.Options{})
	u.press(ebiten.KeyF1)
	u.files["inn.yarn"] = &fstest.MapFile{Data: []byte(`title: Inn
---
<<detour Yard>>
<<detour Yard>>
<<once>>
<<endonce>>
-> Any news? <<once>>
    <<wait 100>>
-> A room <<once>>
===
title: Yard
---
===`)}
	u.must(u.Stage.Reload(u.files, "."))
	u.click("Variables")
	u.misses("Dialogue so far")
	_, err := u.Stage.Launch("Inn")
	u.must(err)
	u.wait(2)
	u.Stage.Answer(0)
	u.wait(2)
	u.sees("Dialogue so far", "Yard visits 2", "Inn, line 5 seen: once", "Inn, line 7 picked: option Any news?")
	u.misses("A room")
}
