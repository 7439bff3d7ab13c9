package inspector_test

import (
	"testing"

	"github.com/stagecraft/stagecraft/plugin/inspector"
)

const shrineScript = `variables: {gifts: 0, sermons: 0, visits: 0}
events: {Pray: {}}
entities:
  shrine: {at: [0, 0], variables: {lit: 0}, scripts: [Gift]}
levels:
  Crypt: {start: [Visit]}
trees:
  Gift:
    do:
      - set: {gifts: gifts + 1, self.lit: self.lit + 1}
  Visit:
    do:
      - set: {visits: visits + 1}
      - wait: 999s
triggers:
  - {id: Sermon, kind: gameplay_event, event: Pray, sequence: Sermon, consume: true}
sequences:
  Sermon:
    tracks:
      - events: [{at: 0s, do: {set: {sermons: sermons + 1}}}]
`

func (d *designer) counts(variable string, want int64) {
	d.t.Helper()
	if got := d.Stage.Get(variable).Int(); got != want {
		d.t.Fatalf("%s is %d, want %d", variable, got, want)
	}
}

func TestAScriptThatHasEndedRunsAgainOnItsEntity(t *testing.T) {
	d := newDesigner(t, shrineScript)
	d.click("Gift", "Add a step")
	d.search("wait")
	d.click("Run it")
	d.counts("gifts", 2)
	d.sees("on shrine", "waiting")
	d.click("Restart")
	d.counts("gifts", 3)
	shrine, _ := d.Stage.Named("shrine")
	if on := d.Stage.On(shrine); len(on.Runs()) != 1 || on.Get("lit").Int() != 3 {
		t.Errorf("the shrine has the runs %v, and was lit %v times", on.Runs(), on.Get("lit"))
	}
}

func TestASpentTriggerFiresAgainOnceItIsRearmed(t *testing.T) {
	d := newDesigner(t, shrineScript)
	pray := func() {
		d.must(d.Stage.Emit("Pray"))
		d.wait(90)
	}
	d.click("Triggers")
	d.misses("Re-arm")
	pray()
	pray()
	d.counts("sermons", 1)
	d.click("Re-arm")
	pray()
	d.counts("sermons", 2)
}

func TestALevelRestartsWithTheEditedScripts(t *testing.T) {
	d := newDesigner(t, shrineScript)
	d.must(d.Stage.LoadLevel("Crypt"))
	d.UpdateWith(inspector.Input{})
	d.wait(2)
	d.editOutside("visits + 1", "visits + 10", "Visit")
	d.click("Visit")
	d.editOutside("999s", "998s", "visits + 10")
	d.counts("visits", 1)
	d.click("Restart the level")
	d.wait(1)
	d.counts("visits", 10)
	d.counts("gifts", 1)
}
