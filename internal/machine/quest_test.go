package machine_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const herbs = `
variables: {herbs: 0}
events: {Thanked: {}, Lost: {}}
machines:
  Errand:
    quest: An errand
    states: {Go: {}}
  Herbs:
    quest: Three herbs
    states:
      Find:
        journal: Pick herbs (${herbs} of 3)
        when: {if: herbs >= 3, to: Return}
      Return:
        journal: Go back to the elder
        on: {Thanked: end, Lost: {do: {set: {herbs: 1}}, to: Find}}
`

// questGame is a game in which the quest Herbs has been launched.
type questGame struct {
	*stagetest.World
	t *testing.T
}

func startHerbs(t *testing.T, config stagetest.Config) questGame {
	g := questGame{load(t, config), t}
	_, err := g.Stage.Launch("Herbs")
	check(t, err)
	check(t, g.Tick(1))
	return g
}

func (g questGame) pick(herbs int64) {
	check(g.t, g.Stage.Set("herbs", flow.Int(herbs)))
	check(g.t, g.Tick(1))
}

func (g questGame) emit(event string) {
	check(g.t, g.Stage.Emit(event))
	check(g.t, g.Tick(1))
}

// want compares the game's first quest.
func (g questGame) want(title string, status flow.QuestStatus, journal ...string) {
	g.t.Helper()
	want := flow.QuestInfo{Name: "Herbs", Title: title, Status: status, Journal: journal}
	if status == flow.QuestActive {
		want.Objective = journal[len(journal)-1]
	}
	if diff := cmp.Diff(want, g.Stage.Quests()[0]); diff != "" {
		g.t.Error(diff)
	}
	for _, d := range g.Diagnostics {
		if d.Severity != flow.Info {
			g.t.Error(d)
		}
	}
}

// saveAndLoad returns a new game of a project, with this one's state.
func (g questGame) saveAndLoad(script string) questGame {
	var file bytes.Buffer
	check(g.t, g.Stage.Save(&file))
	loaded := questGame{load(g.t, project(script)), g.t}
	check(g.t, loaded.Stage.Restore(&file))
	return loaded
}

func TestAJournalFollowsItsQuestAndOutlastsIt(t *testing.T) {
	if quests := load(t, project(herbs)).Stage.Quests(); len(quests) != 0 {
		t.Errorf("before any has started: %v", quests)
	}
	g := startHerbs(t, project(herbs))
	g.want("Three herbs", flow.QuestActive, "Pick herbs (0 of 3)")
	g.pick(2)
	g.want("Three herbs", flow.QuestActive, "Pick herbs (2 of 3)")
	g.pick(3)
	g.emit("Lost")
	g.want("Three herbs", flow.QuestActive, "Go back to the elder", "Pick herbs (1 of 3)")
	g = g.saveAndLoad(herbs)
	g.pick(3)
	g.pick(0)
	g.want("Three herbs", flow.QuestActive, "Pick herbs (3 of 3)", "Go back to the elder")
	g.emit("Thanked")
	g = g.saveAndLoad(strings.Replace(herbs, "Go back to", "Return to", 1))
	g.want("Three herbs", flow.QuestDone, "Pick herbs (3 of 3)", "Return to the elder")

	_, err := g.Stage.Launch("Errand")
	check(t, err)
	if quests := g.Stage.Quests(); len(quests) != 2 || quests[1].Name != "Errand" {
		t.Errorf("the later quest is not the last: %v", quests)
	}
	_, err = g.Stage.Launch("Herbs")
	check(t, err)
	if again := g.Stage.Quests()[1]; again.Name != "Herbs" || len(again.Journal) != 1 {
		t.Errorf("a quest that starts again keeps its old journal or its place: %v", again)
	}
}

func TestAJournalIsShownInTheCurrentLanguage(t *testing.T) {
	g := startHerbs(t, project(herbs))
	g.pick(3)
	german := map[string]string{
		"Three herbs": "Drei Kräuter", "Pick herbs (${herbs} of 3)": "Pflücke Kräuter (${herbs} von 3)", "Go back to the elder": "Geh zurück",
	}
	g.Stage.SetTranslator(func(text string) string { return german[text] })
	g.want("Drei Kräuter", flow.QuestActive, "Pflücke Kräuter (3 von 3)", "Geh zurück")
}

func TestAConditionThatAnEditAddsRemovesOrChangesAppliesToTheActiveState(t *testing.T) {
	const when = "        when: {if: herbs >= 3, to: Return}\n"
	without := strings.Replace(herbs, when, "", 1)

	g := startHerbs(t, project(without))
	g.pick(3)
	check(t, g.Stage.Reload(fstest.MapFS{"m.yaml": {Data: []byte(herbs)}}, "m.yaml"))
	check(t, g.Tick(1))
	g.want("Three herbs", flow.QuestActive, "Pick herbs (3 of 3)", "Go back to the elder")

	g = startHerbs(t, project(herbs)).saveAndLoad(without)
	g.pick(3)
	g.want("Three herbs", flow.QuestActive, "Pick herbs (3 of 3)")

	g = startHerbs(t, project(herbs))
	g.pick(2)
	g = g.saveAndLoad(strings.Replace(herbs, ">= 3", ">= 2", 1))
	check(t, g.Tick(1))
	g.want("Three herbs", flow.QuestActive, "Pick herbs (2 of 3)", "Go back to the elder")
}

func TestAQuestCanBeAGoValue(t *testing.T) {
	config := project("variables: {herbs: 0}\nevents: {Lost: {}}")
	config.Specs = []flow.Spec{flow.Machine{
		Header: flow.Header{Name: "Herbs"}, Quest: "Three herbs",
		On: []flow.Transition{{Event: "Lost", To: []flow.Target{{State: "fail"}}}},
		States: []flow.State{
			{Name: "Find", Journal: "Pick", When: []flow.ConditionTransition{{If: "herbs >= 3", To: []flow.Target{{State: "Return"}}}}},
			{Name: "Return", Journal: "Go back"},
		},
	}}
	g := startHerbs(t, config)
	g.pick(3)
	g.emit("Lost")
	g.want("Three herbs", flow.QuestFailed, "Pick", "Go back")
}

func TestAWaitingQuestCostsNothing(t *testing.T) {
	g := startHerbs(t, project(herbs))
	g.pick(3)
	quests := g.Stage.Quests()
	if allocs := testing.AllocsPerRun(20, func() {
		check(t, g.Stage.Update())
		quests = g.Stage.AppendQuests(quests[:0])
	}); allocs != 0 {
		t.Errorf("a frame allocates %v times", allocs)
	}
}

func TestAJournalFollowsARenamedState(t *testing.T) {
	g := startHerbs(t, project(herbs))
	g.pick(3)
	g.emit("Thanked")
	renamed := strings.NewReplacer("      Find:\n", "      Search:\n        was: Find\n", "to: Find", "to: Search")
	g = g.saveAndLoad(renamed.Replace(herbs))
	g.want("Three herbs", flow.QuestDone, "Pick herbs (3 of 3)", "Go back to the elder")
}
